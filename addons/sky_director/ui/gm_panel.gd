@tool
extends "panel.gd"
## Steers a [SkyDirector] by sending it GM commands, in a game or as an editor dock.

signal command_sent(command: String)

const CommandLine := preload("command_line.gd")
const Words := preload("words.gd")
const DAY_STEPS: Array[int] = [-7, -1, 1, 7]
const SPEEDS: Array[int] = [1, 10, 60, 600]
const REFRESH_SECONDS := 0.1
const SCRUB_MSEC := 50

## The director to steer. Empty finds the one that drives this panel's world.
@export var director: SkyDirector

var _steered: SkyDirector
var _seconds_to_refresh := 0.0
## The scrubber's latest minute, which is held back so that a drag does not flood a server.
var _scrubbed := -1
var _next_scrub_msec := 0

@onready var _status: Label = %Status
@onready var _notice: Label = %Notice
@onready var _controls: Control = %Controls
@onready var _scrubber: HSlider = %Scrubber
@onready var _phases: Container = %Phases
@onready var _cycle: Container = %Cycle
@onready var _dates: Container = %Dates
@onready var _seasons: Container = %Seasons
@onready var _areas: OptionButton = %Areas
@onready var _weather: Container = %Weather
@onready var _command_line: CommandLine = %CommandLine
@onready var _answer: RichTextLabel = %Answer


func _ready() -> void:
	# Placed in a scene that is being edited, it is only something to lay out.
	if is_part_of_edited_scene():
		set_process(false)
		return
	for side: String in ["left", "top", "right", "bottom"]:
		$Margin.add_theme_constant_override("margin_" + side, roundi(8.0 * get_theme_default_base_scale()))
	_answer.custom_minimum_size.y *= get_theme_default_base_scale()
	_scrubber.value_changed.connect(_on_scrubbed)
	_areas.item_selected.connect(_refresh.unbind(1))
	_command_line.command_entered.connect(send)
	_command_line.command_entered.connect((%Scroller as ScrollContainer).ensure_control_visible.bind(_answer).unbind(1))
	_add_button(_cycle, "Run", "Run", send.bind("/gm cycle run"))
	_add_button(_cycle, "Pause", "Pause", send.bind("/gm cycle pause"))
	for speed in SPEEDS:
		_add_button(_cycle, "%dx" % speed, "%dx" % speed, send.bind("/gm cycle %d" % speed))
	for days in DAY_STEPS:
		_add_button(_dates, "%+d" % days, "%+d d" % days, send.bind("/gm date %+d" % days))
	_refresh()


func _process(delta: float) -> void:
	_send_scrub()
	_seconds_to_refresh -= delta / Engine.time_scale if Engine.time_scale > 0.0 else REFRESH_SECONDS
	if _seconds_to_refresh <= 0.0 and is_visible_in_tree():
		_refresh()


## Sends a command to the director. Its answer shows in the panel.
func send(command: String) -> void:
	_follow_director()
	if is_instance_valid(_steered):
		_steered.send_command(command)
		command_sent.emit(command)
	_refresh()


func _follow_director() -> void:
	var found := director if is_instance_valid(director) else SkyDirector.find(self)
	if not is_instance_valid(_steered):
		_steered = null
	if found == _steered:
		return
	if _steered:
		_steered.command_answered.disconnect(_on_answered)
		_steered.world_changed.disconnect(_list_world)
	_steered = found
	_answer.clear()
	if _steered:
		_steered.command_answered.connect(_on_answered)
		_steered.world_changed.connect(_list_world)
		_list_world()


func _list_world() -> void:
	for button: Node in _phases.get_children() + _seasons.get_children() + _weather.get_children():
		button.get_parent().remove_child(button)
		button.queue_free()
	for phase: String in _steered.get_phases():
		_add_button(_phases, phase, Words.title(phase), send.bind("/gm time " + phase))
	for season: String in _steered.get_seasons():
		_add_button(_seasons, season, Words.title(season), send.bind("/gm season " + season))
	var states := _steered.get_weather_states()
	if not states.is_empty():
		for state: String in [&"auto"] + states:
			_add_button(_weather, state, Words.title(state), _send_weather.bind(state))

	var picked := _picked_area()
	_areas.clear()
	_areas.add_item("All areas")
	_areas.set_item_metadata(0, "")
	for area: String in _steered.get_areas():
		_areas.add_item(Words.title(area))
		_areas.set_item_metadata(-1, area)
		if area == picked:
			_areas.select(_areas.item_count - 1)
	_areas.visible = _areas.item_count > 1


func _add_button(row: Container, id: String, text: String, action: Callable) -> void:
	var button := Button.new()
	button.name = id.validate_node_name()
	button.text = text
	button.toggle_mode = true
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.set_meta(&"id", id)
	button.pressed.connect(action)
	row.add_child(button)
	Fit.wrap_button(button)


func _refresh() -> void:
	_seconds_to_refresh = REFRESH_SECONDS
	_follow_director()
	_controls.visible = _steered != null
	if _notice.text != _standing():
		_notice.text = _standing()
		_notice.add_theme_color_override(&"font_color", _color(&"warning_color"))
	_notice.visible = not _notice.text.is_empty()
	if not _steered:
		_status.text = tr("Add a SkyDirector to the scene to steer its sky.")
		return

	var clock := _steered.get_status()
	var area := _picked_area()
	var weather := String(_steered.get_weather(area))
	var forced := _steered.is_weather_forced(area)
	var speed := String.num(clock.speed).trim_suffix(".0") + "x"
	var pace := tr("Paused") if clock.paused else speed
	var here: Array[String] = [_steered.get_viewer_area(), _steered.get_shown_weather()]
	var place := here.filter(func(id: String) -> bool: return id != "")
	_status.text = "  ·  ".join([Words.date(_steered.get_date()), clock.time, Words.title(clock.phase), pace])
	if not place.is_empty():
		_status.text += "\n" + "  ·  ".join(place.map(Words.title))

	_controls.modulate.a = 1.0 if _steered.get_command_problem().is_empty() else 0.55
	if _scrubbed < 0:
		_scrubber.set_value_no_signal(floorf(clock.hours * 60.0 + 0.001))
	_mark(_phases, [clock.phase])
	_mark(_dates, [])
	_mark(_seasons, [_steered.get_season()])
	_mark(_cycle, ["Pause" if clock.paused else "Run", speed])
	_mark(_weather, [weather if forced else "auto"])


## Whether this machine may command, and will see the result, when that is in any doubt.
func _standing() -> String:
	if not _steered:
		return ""
	if not _steered.is_synced():
		return "%s: %s." % [tr("Not synced"), tr(_steered.get_sync_problem())]
	if not _steered.get_command_problem().is_empty():
		return "%s: %s." % [tr("View only"), tr(_steered.get_command_problem())]
	if not _steered.get_time_lock().is_empty():
		return "%s: %s." % [tr("The sky does not show the clock"), tr(_steered.get_time_lock())]
	return tr("You are a GM.") if _steered.get_status().role == &"client" else ""


func _mark(row: Container, ids: Array[String]) -> void:
	for button: Button in row.get_children():
		button.set_pressed_no_signal(button.get_meta(&"id") in ids)


func _picked_area() -> String:
	return _areas.get_selected_metadata() if _areas.selected > 0 else ""


func _send_weather(state: String) -> void:
	send("/gm weather %s %s" % [state, _picked_area()])


func _on_scrubbed(minutes: float) -> void:
	_scrubbed = int(minutes)
	_send_scrub()


func _send_scrub() -> void:
	if _scrubbed < 0 or Time.get_ticks_msec() < _next_scrub_msec:
		return
	_next_scrub_msec = Time.get_ticks_msec() + SCRUB_MSEC
	send("/gm time " + Words.time(_scrubbed))
	_scrubbed = -1


func _on_answered(ok: bool, message: String) -> void:
	_answer.clear()
	if not ok:
		_answer.push_color(_color(&"error_color"))
	_answer.add_text(message)
