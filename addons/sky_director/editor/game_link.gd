@tool
extends EditorDebuggerPlugin
## Mirrors the sky of a game that the editor started, and passes commands to it.

const SILENT_MSEC := 2000

## A copy of the game's director that is in no tree. Null while no game answers.
var mirror: SkyDirector
## Why the game would refuse a command, if it would.
var problem := ""

var _session := -1
var _heard_msec := 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and mirror:
		mirror.free()


func _has_capture(prefix: String) -> bool:
	return prefix == "sky_director"


func _capture(_message: String, report: Array, session: int) -> bool:
	# Of several games that run at once, one that may command is preferred.
	if session == _session or not mirror or (problem and not report[3]):
		if not mirror:
			mirror = SkyDirector.new()
		_session = session
		_heard_msec = Time.get_ticks_msec()
		problem = report[3]
		if [mirror.world_file, mirror.climate_file] != report.slice(0, 2):
			mirror.load_climate("")
			mirror.load_world(report[0])
			mirror.load_climate(report[1])
		mirror.load_state(report[2])
	return true


func ask() -> void:
	if mirror and (Time.get_ticks_msec() - _heard_msec > SILENT_MSEC or not get_session(_session).is_active()):
		mirror.free()
		mirror = null
	for session: EditorDebuggerSession in get_sessions():
		if session.is_active() and not session.is_breaked():
			session.send_message("sky_director:ask", [])


func send(command: String) -> void:
	if mirror and get_session(_session).is_active():
		get_session(_session).send_message("sky_director:ask", [command])
