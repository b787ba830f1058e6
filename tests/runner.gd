extends SceneTree
## Runs the tests in one folder: `godot --script res://tests/runner.gd -- FOLDER [FILTER]`.

const Suite := preload("suite.gd")


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	await process_frame
	var filter := arguments[1] if arguments.size() > 1 else ""
	quit(await Suite.new().run(root, "res://tests".path_join(arguments[0]), filter))
