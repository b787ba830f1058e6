extends Node
## Runs the tests in an exported game: `game -- FOLDER FILTER [ARGUMENTS]`.

const Suite := preload("../suite.gd")


func _ready():
	var arguments := OS.get_cmdline_user_args()
	await get_tree().process_frame
	# Tests change scenes, which would free this one.
	get_tree().current_scene = null
	get_tree().quit(await Suite.new().run(get_tree().root, "res://tests".path_join(arguments[0]), arguments[1]))
