@tool
extends Logger
## Runs each `test_` method of each `_test.gd` file in a folder, on a fresh node.
## A test fails on a failed check, on making no check, and on any log entry that it did not expect.

## The tests that cannot run in each kind of place, by how their titles start, and why. The log names each one.
const LEFT_OUT := {
	"display": {"no_display:": "there is a display"},
	"template":
	{
		"manual:": "an export has no docs folder",
		"editing:": "SkyWorld is for the editor",
		"review:": "it is run from the editor, and needs a JPEG module",
		"openness: the_engine_is": "an export uses whichever physics engine its template has",
	},
	"mobile": {"render_settings: forward_plus": "only Forward+ has the feature"},
	"gl_compatibility": {"render_settings: forward_plus": "only Forward+ has the feature"},
	"web": {"photo_mode: on_a_client": "a browser cannot host"},
	"nothreads":
	{
		"threads: every_node": "the engine has none",
		"threads: a_worker": "the engine has none",
		"threads: workers": "the engine has none",
	},
}

var _logged: Array[String] = []


## Returns the exit code.
func run(parent: Node, folder: String, filter: String) -> int:
	OS.add_logger(self)
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at(folder):
		if not file.ends_with("_test.gd") or _is_left_out(file.trim_suffix("_test.gd") + ":"):
			continue
		var script: GDScript = load(folder.path_join(file))
		for method in script.get_script_method_list():
			var title := "%s: %s" % [file.trim_suffix("_test.gd"), method.name.trim_prefix("test_")]
			if method.name.begins_with("test_") and (filter.is_empty() or filter in title) and not _is_left_out(title):
				var faults := await _run_one(parent, script, method.name)
				print("ok " + title if faults.is_empty() else "FAILED %s\n  %s" % [title, "\n  ".join(faults)])
				passed += int(faults.is_empty())
				failed += int(not faults.is_empty())
	OS.remove_logger(self)
	print("%d passed, %d failed" % [passed, failed])
	return mini(failed, 1)


func _is_left_out(title: String) -> bool:
	for place in LEFT_OUT.keys().filter(_is_in):
		for start in LEFT_OUT[place]:
			if title.begins_with(start):
				print("left out %s (%s)" % [title, LEFT_OUT[place][start]])
				return true
	return false


func _is_in(place: String) -> bool:
	if place in ["mobile", "gl_compatibility"]:
		return RenderingServer.get_current_rendering_method() == place
	return DisplayServer.get_name() != "headless" if place == "display" else OS.has_feature(place)


func _run_one(parent: Node, script: GDScript, method: String) -> Array:
	var case = script.new()
	_logged.clear()
	parent.add_child(case)
	await case.call(method)
	var faults: Array = case.failures
	if case.checks == 0:
		faults.append("it checked nothing")
	var expected: Array = case.expected_logs
	case.free()
	await parent.get_tree().process_frame

	for part in expected:
		var index := _logged.find_custom(func(entry): return part in entry)
		if index < 0:
			faults.append("the log never said: " + part)
		else:
			print("expected: ", _logged.pop_at(index).get_slice("\n", 0))
	return faults + _logged.map(func(entry): return "the log said: " + entry)


func _log_error(_function, _file, _line, code, rationale, _editor_notify, _error_type, _backtraces):
	_logged.append(rationale if rationale else code)
