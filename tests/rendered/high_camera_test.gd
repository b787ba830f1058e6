extends "case.gd"
## A strategy camera over ground that has no collider and is not at height 0.

const GROUND := 400.0
const RED_RAIN := {"look": {"particles": {"kinds": {"rain": {"color": "#f00", "alpha": 1}}}}}


func add_land(world_file: String, weather: String) -> SkyDirector:
	keep_shadows_off()
	camera.near = 1.0
	camera.far = 20000.0
	var grass := {"albedo_color": Color(0.3, 0.45, 0.2)}
	add_mesh(PlaneMesh.new(), grass, {"scale": Vector3.ONE * 9000.0, "position": Vector3.UP * GROUND})
	var properties := {"world_file": world_file, "process_callback": SkyDirector.PROCESS_IDLE, "paused": true}
	return add_director(properties.merged({"start_time": 12.0, "start_weather": weather, "drive_sound": false}), view)


## Looks at the origin from this height, 45° down.
func rise_to(metres: float):
	camera.look_at_from_position(Vector3(0, GROUND + metres, metres), Vector3.UP * GROUND)


## How much of a black card at the focus the fog hides.
func fog_at_focus(card: MeshInstance3D, frame_count := 8) -> float:
	var image := await picture(frame_count)
	var fog := environment_of(SkyDirector.find(card)).fog_light_color.srgb_to_linear()
	return mean(image).g / fog.g


func add_card() -> MeshInstance3D:
	var black := {"albedo_color": Color.BLACK, "shading_mode": 0}
	return add_mesh(PlaneMesh.new(), black, {"position": Vector3.UP * (GROUND + 0.5), "scale": Vector3.ONE * 600.0})


func test_the_city_shows_through_its_weather_from_any_height_and_eye_level_keeps_its_fog():
	var director := add_land(write_world("city", {}), "fog")
	director.drive_particles = false
	var card := add_card()
	for weather in ["fog", "rain", "snow"]:
		director.send_command("weather " + weather)
		for metres in [150.0, 500.0, 2000.0]:
			rise_to(metres)
			var hidden := await fog_at_focus(card)
			check(hidden > 0.03 and hidden < 0.33, "%s hides %.2f from %d m" % [weather, hidden, metres])
	camera.position = Vector3.UP * (GROUND + 2.0)
	aim(Vector3.FORWARD)
	await picture(8)
	hold_up(card, 100.0)
	card.rotate_x(PI / 2.0)
	# The city's snow has a density of 0.0108.
	near(await fog_at_focus(card, 2), 1.0 - exp(-1.08 * 1.08), 0.06, "100 m off, at eye level on the plateau")


func test_zooming_from_the_street_to_the_whole_town_has_no_pop():
	view.size = Vector2i(64, 64)
	add_land(write_world("earth", {}), "fog")
	add_card()
	rise_to(2.0)
	var last := mean(await picture(10), Vector2i(32, 32), 3).linear_to_srgb().g
	var worst := 0.0
	for step in 90:
		rise_to(2.0 * pow(1.07, step))
		var now := mean(await picture(1), Vector2i(32, 32), 3).linear_to_srgb().g
		worst = maxf(worst, absf(now - last))
		last = now
	check(worst < 0.04 and last < 0.8, "the worst step is %.3f, and it ends at %.2f" % [worst, last])


func test_rain_fills_the_picture_of_a_high_or_orthographic_camera():
	view.size = Vector2i(384, 216)
	add_land(write_world("earth", RED_RAIN), "rain")
	for case in [[10.0, 0.0], [150.0, 0.0], [2000.0, 0.0], [50.0, 12.0], [50.0, 60.0], [1000.0, 600.0]]:
		rise_to(case[0])
		camera.projection = Camera3D.PROJECTION_ORTHOGONAL if case[1] else Camera3D.PROJECTION_PERSPECTIVE
		camera.size = maxf(case[1], 1.0)
		await picture(8)
		var counts := [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
		for frame in 3:
			var image := await picture(1)
			for cell in 12:
				counts[cell] += reds(image.get_region(Rect2i(cell % 4 * 96, cell / 4 * 72, 96, 72)))
		check(counts.min() > 10 and counts.max() < 96 * 72, "height and size %s: %s" % [case, counts])


func test_an_orthographic_camera_has_the_sky_of_a_lens():
	var director := add_land(write_world("earth", {}), "wind")
	camera.cull_mask = 0
	aim(Vector3(0, 0.2, 1), 60.0)
	var through_a_lens := await picture(4)
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 20.0
	check(differences(through_a_lens, await picture(3), 0.05).size() < 200, "the two skies")
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	await picture()
	same(environment_of(director).sky_custom_fov, 0.0, "the game's own value afterwards")


func test_the_area_is_the_one_looked_at_and_a_house_there_is_not_entered():
	var director := add_land(CARAVAN, "clear")
	var at_the_focus := {"size": Vector3(60, 20, 60), "position": Vector3.UP * GROUND}
	add(AreaWeather.new(), at_the_focus.merged({"area": &"clay_cut"}), view)
	rise_to(300.0)
	var light := mean(await picture(8))
	same(director.get_viewer_area(), &"clay_cut")
	add(SkyInterior.new(), at_the_focus.merged({"darkness": 1.0}), view)
	near(mean(await picture(3)), light, 0.01, "with an interior at the focus")

	var player: Node3D = add(Node3D.new(), {"position": Vector3(200, GROUND, 0)}, view)
	add(SkyView.new(), {"focus": player}, camera)
	await picture()
	same(director.get_viewer_area(), &"", "with a chosen focus")


func test_roads_show_through_snow_and_a_far_roof_keeps_it_off():
	add_land(write_world("city", {}), "snow").drive_particles = false
	add(SkySurfaces.new(), {}, view)
	var asphalt := {"albedo_color": Color(0.25, 0.25, 0.27)}
	add_mesh(PlaneMesh.new(), asphalt, {"position": Vector3.UP * (GROUND + 0.1), "scale": Vector3(12, 1, 400)})
	var glass := {"albedo_color": Color(1, 1, 1, 0.01), "transparency": 1}
	var roof := add_mesh(PlaneMesh.new(), glass, {"position": Vector3(100, GROUND + 8, 0), "scale": Vector3.ONE * 30.0})
	roof.material_overlay = material({"albedo_color": Color.TRANSPARENT, "transparency": 1})
	rise_to(150.0)
	var image := await picture(10)
	var light_at := func(x): return mean(image, camera.unproject_position(Vector3(x, GROUND, 0)), 3).get_luminance()
	check(
		light_at.call(0) < light_at.call(-60) * 0.65, "road %.2f, field %.2f" % [light_at.call(0), light_at.call(-60)]
	)
	check(light_at.call(100) < light_at.call(-100) * 0.7, "under glass %.2f" % light_at.call(100))


func test_the_ground_is_found_for_a_level_that_is_added_just_after_a_frame_is_drawn():
	rise_to(150.0)
	await picture()
	var director := add_land(write_world("city", {}), "fog")
	await picture(8)
	near(environment_of(director).fog_depth_begin, 150.0 * sqrt(2.0) / 2.0, 3.0, "where the fog starts")
