extends SceneTree
## The demo in a process of its own, which evaluates what the test sends it over a control socket.


class Complaints:
	extends Logger
	var heard := []

	func _log_error(_function, _file, _line, code, rationale, _editor_notify, _error_type, _backtraces):
		heard.append(code + rationale)


var complaints := Complaints.new()
var control := StreamPeerTCP.new()
var sky: SkyDirector
var other := SkyDirector.new()
var arena: Node


func _initialize():
	Engine.max_fps = 30
	OS.add_logger(complaints)
	arena = load("res://main.tscn").instantiate()
	arena.get_node("Plants").free()
	root.add_child(arena)
	sky = arena.get_node("SkyDirector")
	other.channel = &"other"
	root.add_child(other)
	control.connect_to_host("127.0.0.1", OS.get_cmdline_user_args()[0].to_int())


func _process(_delta):
	control.poll()
	if control.get_status() == StreamPeerTCP.STATUS_CONNECTED and control.get_available_bytes() > 0:
		var expression := Expression.new()
		expression.parse(control.get_var())
		control.put_var(expression.execute([], self))
	return not control.get_status() in [StreamPeerTCP.STATUS_CONNECTING, StreamPeerTCP.STATUS_CONNECTED]


## With the system's time, so that readings from different frames can be compared.
func reading(director: SkyDirector) -> Dictionary:
	director.advance(0.0)
	return {
		"started": Time.get_unix_time_from_system() - director.get_elapsed() / director.speed,
		"hours": director.get_time_of_day(),
		"shown":
		[director.is_synced(), director.get_status().role != &"offline", director.get_phase(), director.get_weather()],
	}


func press(path: String):
	arena.get_node("Overlay/GmPanel").get_node("%" + path).pressed.emit()


func freeze(msec: int):
	OS.delay_msec(msec)


## Without the arena's areas, so that the viewer is outside them all.
func load_from(path: String) -> PackedStringArray:
	arena.get_node("Areas").free()
	return sky.load_state(FileAccess.get_file_as_string(path))
