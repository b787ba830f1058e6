extends "case.gd"

const EARTH := "res://addons/sky_director/data/worlds/earth.json"
const CELLS := 4


## WCAG's count: the most pairs of opposing changes of 0.1, the darker under 0.8, in any second of 30 frames.
func most_flashes(luminances: Array) -> int:
	var most := 0
	for start in luminances.size():
		var low: float = luminances[start]
		var high := low
		var heading := 0
		var changes := 0
		for value in luminances.slice(start, start + 31):
			low = minf(low, value)
			high = maxf(high, value)
			var rose: bool = heading <= 0 and value - low >= 0.1 and low < 0.8
			if rose or (heading >= 0 and high - value >= 0.1 and value < 0.8):
				heading = 1 if rose else -1
				changes += 1
				low = value
				high = value
		most = maxi(most, changes / 2)
	return most


## Watches sixteen parts of the picture for three seconds.
func flashes_on_screen(director: SkyDirector, each_frame := func(_frame): pass) -> int:
	var series := {}
	for frame in 90:
		each_frame.call(frame)
		director.advance(1.0 / 30.0)
		var image := await picture(1)
		for cell in CELLS * CELLS:
			var centre := Vector2i(cell % CELLS, cell / CELLS) * 16 + Vector2i(8, 8)
			series.get_or_add(cell, []).append(mean(image, centre, 4).get_luminance())
	return series.values().map(most_flashes).max()


func add_landscape(reduced: bool) -> SkyDirector:
	view.size = Vector2i(64, 64)
	camera.position.y = 2.0
	add_mesh(PlaneMesh.new(), {}, {"scale": Vector3.ONE * 2000.0})
	return add_director({"world_file": EARTH, "reduce_flashing": reduced, "quality": SkyDirector.QUALITY_LOW}, view)


func test_the_count_sees_a_strobe():
	same(most_flashes(range(60).map(func(frame): return 0.3 * (frame / 3 % 2))), 5)


func test_lightning_at_60x_a_one_second_day_and_a_flurry_of_jumps_keep_to_the_limit():
	for reduced in [false, true]:
		var director := add_landscape(reduced)
		var strikes := record(director.lightning_struck)
		gm(director, ["weather thunder", "time 23:00", "cycle 60"])
		var counts := [await flashes_on_screen(director)]
		check(strikes.size() > 10, "strikes are still signalled")
		gm(director, ["weather clear", "cycle 3600"])
		counts.append(await flashes_on_screen(director))
		gm(director, ["cycle 1"])
		counts.append(await flashes_on_screen(director, func(frame): director.set_time_of_day(frame % 2 * 12.0)))
		print("measured flashes in a second (storm, one-second day, jumps), reduced %s: %s" % [reduced, counts])
		check(counts.max() == 0 if reduced else (counts.max() <= 3 and counts.min() >= 1), str(counts))
		director.free()


func test_sheets_of_sand_snow_and_rain_keep_to_the_limit():
	# Particles move by the engine's frames, which here count for a thirtieth of a second.
	Engine.time_scale = 2.0
	for reduced in [false, true]:
		var director := add_landscape(reduced)
		director.quality = SkyDirector.QUALITY_ULTRA
		for weather in ["sandstorm", "blizzard", "downpour"]:
			gm(director, ["weather " + weather, "time 12:00"])
			# With reduced flashing, a change waits up to two seconds to show.
			director.advance(3.0)
			await picture(10)
			var count := await flashes_on_screen(director)
			print("measured flashes in a second of %s, reduced %s: %d" % [weather, reduced, count])
			check(count <= (0 if reduced else 3), "%s: %d" % [weather, count])
		director.free()
	Engine.time_scale = 1.0


func test_a_called_bolt_ends_at_its_place_and_lights_the_clouds():
	var director := add_director({"world_file": EARTH, "drive_particles": false}, view)
	gm(director, ["weather rain", "time 23:00"])
	camera.far = 100.0
	var before := await picture()
	var place := Vector3(60, -20, -300)
	director.strike_lightning(place)
	var lit := await picture()
	var foot := Vector2i(camera.unproject_position(place))
	var white := differences(before, lit, 0.6)
	check(white.any(func(at): return at.distance_to(foot) < 4.0), "it reaches its place, beyond the far plane")
	check(white.all(func(at): return at.y < foot.y + 4.0), "and goes no lower")
	check(mean(lit, Vector2i(90, 20)).b > mean(before, Vector2i(90, 20)).b + 0.1, "the clouds")
	director.advance(1.0)
	check(differences(before, await picture(), 0.1).is_empty(), "it is over in a second")


func counted(info: int) -> int:
	return view.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, info)


func test_the_caps_hold_with_splashes_and_a_bolt():
	var director := add_director({"process_callback": SkyDirector.PROCESS_IDLE}, view)
	add_mesh(PlaneMesh.new(), {}, {"scale": Vector3.ONE * 50.0, "position": Vector3.DOWN * 2.0})
	await picture(10)
	for tier in 4:
		director.quality = tier
		director.send_command("weather clear")
		director.advance(2.0)
		await picture(3)
		var calls := counted(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
		var triangles := counted(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
		director.send_command("weather rain")
		await picture(3)
		var particles := (counted(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME) - triangles) / 2
		same(particles, Contract.PARTICLE_CAPS[tier], "particles, splashes among them")
		director.strike_lightning(Vector3.FORWARD * 200.0)
		await picture(3)
		same(counted(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME) - calls, 2 if tier else 1, "extra draw calls")
	same(
		director.get_shelter_refreshes(),
		5,
		"two at the start, and one for each tier that has particles, in a viewport of its own"
	)


func test_a_rainbow_is_red_at_42_degrees_from_the_point_opposite_the_sun():
	var director := add_director({"world_file": EARTH, "cloud_cover_offset": -1.0}, view)
	gm(director, ["weather rain"])
	director.skip(10.0)
	gm(director, ["weather clear", "time 17:00"])
	var away := -director.get_driven_light().global_basis.z
	var redness := {}
	for degrees in [40.3, 42.3, 45.0]:
		aim(away.rotated(away.cross(Vector3.UP).normalized(), deg_to_rad(degrees)), 4.0)
		var color := mean(await picture())
		redness[degrees] = color.r / color.b
	check(redness[42.3] > 1.4 * maxf(redness[40.3], redness[45.0]), str(redness))


func test_aurora_hangs_in_the_north():
	var director := add_director({"world_file": write_world("caravan", {"look": {"aurora": {}}})}, view)
	gm(director, ["weather clear", "time night"])
	var greens := []
	for toward in [Vector3(0, 0.3, -1), Vector3(0, 0.3, 1)]:
		aim(toward)
		greens.append(mean(await picture(), Vector2i(128, 128), 40).g)
	check(greens[0] > greens[1] * 4.0, str(greens))
