extends SceneTree
## Renders the docs' pictures. `cargo xtask gallery` passes it a folder and a filter for their names.

const SETTLING_FRAMES := 14
const SHOTS: Array[Dictionary] = [
	{"name": "arena", "time": "dusk", "overlay": true},
	{"name": "t_day", "time": "day"},
	{"name": "t_rain", "time": "day", "weather": "rain"},
	{"name": "t_night", "time": "night", "view": "Lake"},
	{"name": "t_sand", "time": "day", "weather": "sandstorm", "view": "Dunes"},
	{"name": "t_dust", "time": "dawn", "weather": "dust_haze", "view": "Dunes"},
]


func _initialize() -> void:
	var arena: Node3D = (load("res://main.tscn") as PackedScene).instantiate()
	root.add_child(arena)
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	for shot in SHOTS:
		if arguments.size() < 2 or arguments[1].is_empty() or arguments[1] in shot.name:
			await _render(arena, shot, arguments[0].path_join(shot.name + ".jpg"))
	quit()


func _render(arena: Node3D, shot: Dictionary, path: String) -> void:
	var director: SkyDirector = arena.get_node(^"SkyDirector")
	var view: Node3D = arena.get_node("Views/" + shot.get("view", "Meadow"))
	(arena.get_node(^"Camera") as Node3D).global_transform = view.global_transform
	(arena.get_node(^"Overlay") as CanvasLayer).visible = shot.get("overlay", false)
	director.send_command("weather " + shot.get("weather", "clear"))
	director.send_command("time " + shot.time)
	for frame in SETTLING_FRAMES:
		await process_frame
	root.get_texture().get_image().save_jpg(path, 0.9)
	print("Wrote ", path)
