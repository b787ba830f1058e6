@tool
extends EditorPlugin

const Suite := preload("../suite.gd")


func _enter_tree():
	var arguments := OS.get_cmdline_user_args()
	if not "--run-tests" in arguments:
		return
	OS.low_processor_usage_mode = false
	for frame in 10:
		await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	get_tree().quit(
		await Suite.new().run(self, "res://tests/" + arguments[1], arguments[2] if arguments.size() > 2 else "")
	)
