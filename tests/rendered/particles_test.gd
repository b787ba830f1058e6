extends "case.gd"

## Red dots in still air against a black sky, so that each can be counted.
const DOTS := {
	"look":
	{
		"phases":
		{"day": {"sky": "#000", "fog": "#000", "fogDensity": 0, "ambient": "#fff", "intensity": 0, "elevation": -80}},
		"weather": {"rain": {"fogDensityAdd": 0}, "sandstorm": {"fogDensityAdd": 0}},
		"particles":
		{
			"spawnBox": [10, 10, 0.01],
			"nearFade": 0,
			"kinds":
			{
				"rain": {"size": 0.03, "stretch": 1, "alpha": 1, "color": "#f00", "splashes": 0},
				"sheets": {"size": 0.03, "stretch": 1, "alpha": 1, "color": "#0f0"},
			},
		},
	},
}


## A director whose particles fill a thin sheet, in full view of the camera.
func add_sheet(patch := {}) -> SkyDirector:
	var world := DOTS.duplicate(true)
	world.look.particles.kinds.rain.merge(patch.get("rain", {}), true)
	world.look.particles.nearFade = patch.get("nearFade", 0)
	view.size = Vector2i(768, 768)
	var centre: Node3D = add(Node3D.new(), {"position": Vector3.FORWARD * 9.0}, view)
	camera.fov = 60.0
	return add_director({"world_file": write_world("caravan", world), "viewer": centre}, view)


## The bounds of each separate patch in which `channel` is lit.
func blobs(image: Image, channel := 0) -> Array[Rect2]:
	image.convert(Image.FORMAT_RGB8)
	var bytes := image.get_data()
	var mask := BitMap.new()
	mask.create(image.get_size())
	for index in range(channel, bytes.size(), 3):
		if bytes[index] > 40:
			mask.set_bit(index / 3 % image.get_width(), index / 3 / image.get_width(), true)
	var found: Array[Rect2] = []
	for outline in mask.opaque_to_polygons(Rect2i(Vector2i.ZERO, image.get_size()), 0.1):
		found.append(Array(outline).reduce(func(box, point): return box.expand(point), Rect2(outline[0], Vector2.ZERO)))
	return found


func test_the_particles_drawn_keep_to_each_tiers_cap():
	var director := add_sheet()
	director.send_command("weather rain")
	for tier in 4:
		director.quality = tier
		director.advance(0.0)
		var drawn := blobs(await picture(4)).size()
		var cap: int = Contract.PARTICLE_CAPS[tier]
		# Some are fading in or out, or hide behind another.
		check(drawn <= cap and drawn >= cap * 0.6, "tier %d draws %d" % [tier, drawn])


func test_a_blend_shows_both_kinds_within_the_cap_in_one_draw_call():
	var director := add_sheet()
	await picture(10)
	director.send_command("weather clear")
	await picture()
	var calls := func():
		return view.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
	var calls_without: int = calls.call()
	director.send_command("weather rain")
	director.force_weather(&"sandstorm", &"", 60.0)
	director.advance(15.0)
	var image := await picture(4)
	var counts := [blobs(image, 0).size(), blobs(image, 1).size()]
	check(counts[0] <= 375 and counts[0] > 225 and counts[1] <= 125 and counts[1] > 75, str(counts))
	same(calls.call() - calls_without, 1, "extra draw calls")


func test_a_streak_has_its_size_and_lies_along_its_velocity():
	for case in [[0, 16, Vector2(0.08, 0.64)], [11, 0, Vector2(0.64, 0.08)]]:
		var director := add_sheet({"rain": {"speed": case[0], "fall": case[1], "gust": 0, "size": 0.08, "stretch": 8}})
		director.quality = SkyDirector.QUALITY_MID
		director.send_command("weather rain")
		var sizes := blobs(await picture(4)).map(func(box): return box.size)
		sizes.sort_custom(func(a, b): return a.length() < b.length())
		var pixels_per_metre := 768.0 / (2.0 * 9.0 * tan(deg_to_rad(30.0)))
		near(sizes[sizes.size() / 2] / pixels_per_metre, case[2], 0.1, "the median streak")
		director.free()


func test_particles_fall_at_their_speed_and_hold_still_as_the_box_moves():
	var director := add_sheet({"rain": {"speed": 0, "fall": 3, "gust": 0, "lifetime": 100}})
	director.quality = SkyDirector.QUALITY_MID
	director.send_command("weather rain")
	var before := blobs(await picture(4))
	director.viewer.position.x += 1.0
	director.advance(0.0)
	var after := blobs(await picture(20))
	var drop := Vector2(0.0, 768.0 / (2.0 * 9.0 * tan(deg_to_rad(30.0))))
	var followed := before.filter(
		func(old): return after.any(func(new): return gap(old.get_center() + drop, new.get_center()) < 2.0)
	)
	check(followed.size() > before.size() * 0.6, "%d of %d fell one metre" % [followed.size(), before.size()])


func test_particles_fade_near_the_camera():
	var director := add_sheet({"nearFade": 300})
	director.send_command("weather rain")
	same(blobs(await picture(4)).size(), 0)


func test_rain_that_is_chosen_while_the_game_is_paused_shows():
	var director := add_sheet()
	director.send_command("weather clear")
	await picture(6)
	director.process_mode = Node.PROCESS_MODE_PAUSABLE
	get_tree().paused = true
	await picture()
	director.send_command("weather rain")
	var drawn := blobs(await picture(4)).size()
	get_tree().paused = false
	check(drawn >= 300, "%d are drawn" % drawn)


func test_drops_and_flakes_lean_and_stretch_with_the_cameras_speed():
	var director := add_sheet({"rain": {"speed": 0, "fall": 1, "gust": 0, "size": 0.08}})
	director.quality = SkyDirector.QUALITY_MID
	director.send_command("weather rain")
	for speed in [0.0, 30.0, 80.0]:
		for step in 40:
			camera.position.x += speed / 60.0
			director.viewer.position.x = camera.position.x
			director.advance(1.0 / 60.0)
		var sizes := blobs(await picture(3)).map(func(box): return box.size)
		sizes.sort_custom(func(a, b): return a.length() < b.length())
		var metres: Vector2 = sizes[sizes.size() / 2] / (768.0 / (2.0 * 9.0 * tan(deg_to_rad(30.0))))
		near(metres, Vector2(0.08 + speed / 60.0, 0.08), 0.07 + speed * 0.004, "the median flake at %d m/s" % speed)
