extends SceneTree
## Renders the docs' pictures. `cargo xtask gallery` passes it a folder and a filter for their names.

const Arena := preload("main.gd")
const Modes := preload("modes/modes.gd")
const StrategyCamera := preload("modes/strategy_camera.gd")
const SETTLING_FRAMES := 18
## A high camera has first to find the ground, and the sky to follow a change of tonemapper.
const LONG_SETTLING_FRAMES := 30
## `look` is a compass bearing and degrees up. `wait` is the seconds that the clouds have drifted,
## and `after` is the weather that has just ended. `town` is the strategy camera's distance in metres.
const SHOTS: Array[Dictionary] = [
	{"name": "arena", "time": "17:58", "wait": 620, "overlay": true, "look": Vector2(286, 11)},
	{"name": "dawn", "time": "06:02", "wait": 1500, "view": "Lake", "look": Vector2(72, 14)},
	{"name": "noon", "time": "12:00", "wait": 800, "look": Vector2(305, 13)},
	{"name": "golden_hour", "time": "17:45", "wait": 1100, "view": "Lake", "look": Vector2(58, 13)},
	{"name": "sunset", "time": "18:16", "wait": 2300, "look": Vector2(288, 13)},
	{"name": "blue_hour", "time": "18:46", "wait": 300, "look": Vector2(288, 13)},
	{"name": "moonlit_night", "time": "02:00", "wait": 1900, "date": "2026-03-29", "look": Vector2(288, 13)},
	{
		"name": "moonless_night",
		"time": "22:10",
		"date": "2026-06-14",
		"cover": -0.24,
		"view": "Lake",
		"look": Vector2(96, 19)
	},
	{"name": "overcast", "time": "14:00", "weather": "overcast"},
	{"name": "porch", "time": "21:30", "weather": "rain", "view": "Porch", "date": "2026-03-29"},
	{"name": "rain", "time": "16:30", "weather": "rain", "from": Vector3(9, 3.9, 14), "look": Vector2(318, 0)},
	{
		"name": "thunderstorm",
		"time": "18:05",
		"weather": "thunder",
		"look": Vector2(290, 15),
		"strike": Vector3(-330, 0, -25)
	},
	{"name": "drizzle", "time": "09:30", "weather": "drizzle", "from": Vector3(9, 3.9, 14), "look": Vector2(318, 0)},
	{"name": "downpour", "time": "15:00", "weather": "downpour", "from": Vector3(9, 3.9, 14), "look": Vector2(318, 0)},
	{"name": "hail", "time": "16:00", "weather": "hail", "from": Vector3(9, 3.9, 14), "look": Vector2(318, 0)},
	{
		"name": "blizzard",
		"time": "13:00",
		"weather": "blizzard",
		"date": "2026-01-20",
		"from": Vector3(9, 3.9, 14),
		"look": Vector2(318, 0)
	},
	{"name": "rainbow", "time": "16:50", "after": "rain", "view": "Lake", "look": Vector2(60, 14)},
	{
		"name": "snowy_morning",
		"time": "08:15",
		"cover": -0.08,
		"after": "snow",
		"date": "2026-01-20",
		"look": Vector2(303, 5)
	},
	{"name": "snowfall", "time": "16:40", "weather": "snow", "date": "2026-01-20", "look": Vector2(303, 5)},
	{
		"name": "sandstorm",
		"time": "15:00",
		"weather": "sandstorm",
		"from": Vector3(120, 8.2, 30),
		"look": Vector2(356, -4)
	},
	{"name": "spring", "time": "10:00", "date": "2026-05-05", "wait": 500, "look": Vector2(325, 6)},
	{"name": "summer", "time": "10:00", "date": "2026-08-05", "wait": 900, "look": Vector2(325, 6)},
	{"name": "autumn", "time": "10:00", "date": "2026-11-03", "wait": 1300, "look": Vector2(325, 6)},
	{"name": "winter", "time": "11:00", "date": "2026-02-04", "after": "snow", "wait": 480, "look": Vector2(325, 6)},
	{"name": "aurora", "world": "two_moons", "time": "21:00", "cover": -0.2, "view": "Lake", "look": Vector2(20, 18)},
	{"name": "mars_noon", "world": "mars", "time": "12:00", "view": "Dunes", "look": Vector2(95, 8)},
	{"name": "mars_sunset", "world": "mars", "time": "17:52", "look": Vector2(288, 12)},
	{"name": "airless_day", "world": "airless", "time": "10:00", "look": Vector2(286, 14)},
	{"name": "two_moons", "world": "two_moons", "time": "01:20", "cover": -0.18, "look": Vector2(288, 14)},
	{"name": "city", "world": "city", "time": "19:55", "wait": 300, "look": Vector2(283, 13)},
	{"name": "caravan", "world": "caravan", "time": "day"},
	{"name": "town_rain", "town": 170.0, "time": "15:30", "weather": "rain"},
	{"name": "town_snow", "town": 170.0, "time": "11:00", "weather": "snow", "date": "2026-01-20"},
	{"name": "town_night", "town": 170.0, "time": "22:30", "date": "2026-03-29"},
	{"name": "sunset_agx", "time": "18:13", "wait": 2300, "look": Vector2(288, 13), "agx": true},
]


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	for shot in SHOTS:
		if arguments.size() < 2 or RegEx.create_from_string(arguments[1]).search(shot.name):
			var path := arguments[0].path_join(shot.name + ".jpg")
			(await take(shot, root)).save_jpg(path, 0.9)
			print("Wrote ", path)
	quit()


static func take(shot: Dictionary, viewport: Viewport) -> Image:
	var arena: Arena = (load("res://main.tscn") as PackedScene).instantiate()
	_stage(arena, shot, viewport)
	await _settle(arena, shot, viewport)
	var picture := viewport.get_texture().get_image()
	arena.free()
	return picture


static func _stage(arena: Arena, shot: Dictionary, viewport: Viewport) -> void:
	var director: SkyDirector = arena.get_node(^"SkyDirector")
	director.drive_sound = false
	director.date = shot.get("date", director.date)
	viewport.add_child(arena)
	var camera: Camera3D = arena.get_node(^"Camera")
	camera.global_transform = (arena.get_node("Views/" + shot.get("view", "Meadow")) as Node3D).global_transform
	camera.position = shot.get("from", camera.position)
	if "look" in shot:
		camera.rotation_degrees = Vector3(shot.look.y, -shot.look.x, 0.0)
	(arena.get_node(^"Overlay") as CanvasLayer).visible = shot.get("overlay", false)
	if "town" in shot:
		_look_at_town(arena.get_node(^"Modes") as Modes, shot.town)

	arena.choose_world(shot.get("world", "earth"))
	director.cloud_cover_offset = shot.get("cover", 0.0)
	director.send_command("weather " + shot.get("after", shot.get("weather", "clear")))
	director.skip(10.0)
	director.send_command("weather " + shot.get("weather", "clear"))
	director.skip(shot.get("wait", 0))
	director.send_command("time " + shot.time)
	director.advance(2.0)
	if "agx" in shot:
		var environment := director.get_driven_environment().environment
		environment.tonemap_mode = Environment.TONE_MAPPER_AGX
		environment.glow_enabled = true


static func _look_at_town(modes: Modes, metres: float) -> void:
	modes.choose(Modes.Mode.TOWN)
	var camera: StrategyCamera = modes.rig
	camera.metres = metres
	camera.finish_zoom()


## Reflections and lanterns settle at a low resolution and without plants, which is quicker without a GPU.
static func _settle(arena: Node, shot: Dictionary, viewport: Viewport) -> void:
	var frames := LONG_SETTLING_FRAMES if "town" in shot or "agx" in shot else SETTLING_FRAMES
	for frame in frames:
		var last := frame == frames - 1
		viewport.scaling_3d_scale = 1.0 if last else 0.25
		(arena.get_node(^"Plants") as Node3D).visible = last
		if last and "strike" in shot:
			(arena.get_node(^"SkyDirector") as SkyDirector).strike_lightning(shot.strike)
		await RenderingServer.frame_post_draw
