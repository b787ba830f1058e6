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
## What the mirror has loaded: the world, the climate, and the areas' own climates.
var _files := []


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and mirror:
		mirror.free()


func _has_capture(prefix: String) -> bool:
	return prefix == "sky_director"


func _capture(_message: String, report: Array, session: int) -> bool:
	var state: Dictionary = report[2]
	# Of several games that run at once, one that may command is preferred.
	if state and (session == _session or not mirror or (problem and not report[3])):
		var files := [report[0], report[1], state.area_climates]
		if not mirror:
			mirror = SkyDirector.new()
			_files = ["", "", {}]
		_session = session
		_heard_msec = Time.get_ticks_msec()
		problem = report[3]
		if files != _files:
			_load_files(files)
		mirror.load_state(state.save)
	return true


func _load_files(files: Array) -> void:
	for area: String in _files[2].keys() + [""]:
		mirror.load_climate("", area)
	# As properties, since each may need the other.
	mirror.world_file = files[0]
	mirror.climate_file = files[1]
	for area: String in files[2]:
		mirror.load_climate(files[2][area], area)
	_files = files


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
