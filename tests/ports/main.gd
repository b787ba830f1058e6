extends Node
## Runs the tests in an exported game: `game -- FOLDER FILTER [ARGUMENTS]`.

const Suite := preload("../suite.gd")
## Enough for a browser to have made the textures, which tests of pixels take for granted.
const FRAMES_TO_PREPARE := 300


func _ready():
	var arguments := OS.get_cmdline_user_args()
	await get_tree().process_frame
	# Tests change scenes, which would free this one.
	get_tree().current_scene = null
	for frame in FRAMES_TO_PREPARE if OS.has_feature("web") and arguments[1] != "adding:" else 0:
		await get_tree().process_frame
	get_tree().quit(await Suite.new().run(get_tree().root, "res://tests".path_join(arguments[0]), arguments[1]))
