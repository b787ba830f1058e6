extends "case.gd"
## The game's own tonemapper, volumetric fog and antialiasing.

const TONEMAPPERS := ["linear", "Reinhard", "Filmic", "ACES", "AgX"]
const RED_RAIN := {"look": {"particles": {"kinds": {"rain": {"color": "#f00"}}}}}


func add_sky(commands: Array, patch := {}) -> SkyDirector:
	var properties := {"world_file": write_world("earth", patch), "process_callback": SkyDirector.PROCESS_IDLE}
	var director := add_director(properties.merged({"paused": true, "drive_sound": false}), view)
	gm(director, commands)
	camera.position.y = 1.7
	return director


func add_ground(albedo := 0.6):
	add_mesh(
		PlaneMesh.new(),
		{"albedo_color": Color(albedo, albedo, albedo), "metallic_specular": 0.0},
		{"scale": Vector3.ONE * 4000.0}
	)


func test_every_tonemapper_shows_the_sky_as_the_linear_one_does():
	var director := add_sky(["weather clear"])
	var environment := environment_of(director)
	environment.tonemap_white = 6.0
	var presets := director.get_photo_presets()
	for hour in [12.0, presets.golden_hour.time, presets.blue_hour.time, 0.0]:
		director.preview_time = hour
		aim(Vector3(-1, 0.3, -1))
		var spots := [Vector2i(128, 30), Vector2i(128, 120), Vector2i(128, 165)]
		var linear := []
		for mode in TONEMAPPERS.size():
			environment.tonemap_mode = mode
			var image := await picture(25 if mode == 0 else 2)
			for spot in spots.size():
				var color := mean(image, spots[spot]).linear_to_srgb()
				linear.append(color)
				near(color, linear[spot], 0.07, "%s at %.1f h, spot %d" % [TONEMAPPERS[mode], hour, spot])


func test_under_agx_the_sun_is_white_and_blooms_and_fog_meets_the_sky():
	var director := add_sky(["weather clear", "time 10:00"])
	director.cloud_cover_offset = -1.0
	environment_of(director).tonemap_mode = Environment.TONE_MAPPER_AGX
	aim(director.get_driven_light().global_basis.z, 30.0)
	var bare := await picture(3)
	check(mean(bare, Vector2i(128, 128), 2).b > 0.97, "the disc is %s" % mean(bare, Vector2i(128, 128), 2))
	environment_of(director).glow_enabled = true
	var beside := Vector2i(146, 128)
	var gain := mean(await picture(3), beside, 2).r - mean(bare, beside, 2).r
	# Mobile holds no light above 2.
	check(
		gain > (0.002 if RenderingServer.get_current_rendering_method() == "mobile" else 0.01),
		"glow adds %.3f beside the sun" % gain
	)

	environment_of(director).glow_enabled = false
	director.send_command("weather fog")
	add_ground()
	aim(Vector3.FORWARD, 10.0)
	var image := await picture(25)
	near(mean(image, Vector2i(128, 133), 2), mean(image, Vector2i(128, 120), 2), 0.01, "below and above the horizon")


func test_a_tonemapper_does_not_crush_the_night():
	keep_shadows_off()
	var director := add_sky(["weather overcast", "time 00:00"])
	add_ground(0.55)
	aim(Vector3.DOWN)
	var linear := mean(await picture(3)).get_luminance()
	for mode in [Environment.TONE_MAPPER_ACES, Environment.TONE_MAPPER_AGX]:
		environment_of(director).tonemap_mode = mode
		near(mean(await picture()).get_luminance() / linear, 1.0, 0.2, TONEMAPPERS[mode])


func test_hazy_ground_is_no_brighter_under_a_light_with_shadows():
	var director := add_sky(["weather dust_haze", "time 12:00"])
	director.drive_particles = false
	add_ground()
	aim(Vector3.FORWARD, 20.0)
	var images := []
	for has_shadows in [false, true]:
		director.get_driven_light().shadow_enabled = has_shadows
		images.append(await picture(18))
	var gaps := range(128, 256).map(
		func(y): return absi(images[1].get_pixel(128, y).g8 - images[0].get_pixel(128, y).g8)
	)
	check(gaps.max() <= 8, "the ground differs by up to %d of 255" % gaps.max())


func test_forward_plus_volumetric_fog_is_lit_by_the_sky_and_follows_the_weather():
	var director := add_sky(["time 12:00"])
	director.drive_particles = false
	var environment := environment_of(director)
	environment.volumetric_fog_temporal_reprojection_enabled = false
	var card := add_mesh(QuadMesh.new(), {"albedo_color": Color.BLACK, "shading_mode": 0})
	hold_up(card, 40.0)
	var densities := []
	for weather in ["clear", "rain", "fog"]:
		director.send_command("weather " + weather)
		environment.volumetric_fog_enabled = false
		var without := await picture(18)
		environment.volumetric_fog_enabled = true
		var image := await picture(18)
		densities.append(environment.volumetric_fog_density)
		var sky := mean(without, Vector2i(128, 30)).g
		near(mean(image, Vector2i(128, 30)).g / sky, 1.0, 0.2, "the sky in " + weather)
		var added := (mean(image).g - mean(without).g) / sky
		check(added > 0.02 and added < 0.2, "in %s it adds %.2f of the sky's light to a black card" % [weather, added])
	check(densities[1] > densities[0] * 1.5 and densities[2] > densities[1] * 2.0, str(densities))
	director.drive_fog = false
	near(environment.volumetric_fog_density, 0.05, 0.0001, "the game's own density afterwards")


func test_forward_plus_rain_holds_up_under_taa_and_fsr2():
	view.size = Vector2i(480, 480)
	add_sky(["weather rain", "time 12:00"], RED_RAIN)
	add_ground(0.3)
	var counts := []
	for settings in [[false, 0], [true, 0], [false, Viewport.SCALING_3D_MODE_FSR2]]:
		view.use_taa = false
		view.scaling_3d_mode = settings[1]
		view.use_taa = settings[0]
		counts.append(reds(await picture(24)) + reds(await picture(1)))
	check(
		counts.min() > counts[0] * 0.6 and counts.max() < counts[0] * 3.0,
		"red pixels plain, with TAA, with FSR2: %s" % [counts]
	)


func test_forward_plus_swaying_plants_have_motion_vectors():
	add_sky(["weather sandstorm", "time 12:00"]).drive_particles = false
	view.use_taa = true
	view.debug_draw = Viewport.DEBUG_DRAW_MOTION_VECTORS
	var leaf := add_mesh(QuadMesh.new())
	hold_up(leaf, 2.0)
	leaf.material_override = load("res://addons/sky_director/materials/plant.tres").duplicate()
	var images := []
	leaf.material_override.set_shader_parameter("bend", 0.0)
	for metres in [0.0, 0.5]:
		leaf.material_override.set_shader_parameter("flutter", metres)
		images.append(await picture(8))
	var arrows := differences(images[0], images[1], 0.2).size()
	check(arrows > 500, "%d pixels of the engine's view of motion" % arrows)


func test_a_reflection_probe_that_was_drawn_at_noon_follows_the_night_and_keeps_its_floor():
	allow_probes()
	keep_shadows_off()
	view.size = Vector2i(32, 32)
	var director := add_sky(["weather overcast", "time 12:00"])
	var probe: ReflectionProbe = add(ReflectionProbe.new(), {"position": Vector3.UP * 2.0}, view)
	var ground := add_mesh(PlaneMesh.new(), {"metallic": 1.0, "roughness": 0.0}, {"scale": Vector3.ONE * 5.0})
	aim(Vector3.DOWN)
	var noon := mean(await picture(135), Vector2i(16, 16)).g
	director.send_command("time 00:00")
	var night := mean(await picture(45), Vector2i(16, 16)).g
	check(night < noon * 0.15, "a mirror goes from %.3f to %.3f" % [noon, night])

	ground.mesh.material = material({})
	var with_probe := mean(await picture(), Vector2i(16, 16)).g
	probe.hide()
	near(with_probe / mean(await picture(), Vector2i(16, 16)).g, 1.0, 0.1, "white ground, over that without a probe")
	director.drive_ambient = false
	same(probe.ambient_mode, ReflectionProbe.AMBIENT_ENVIRONMENT, "the game's own mode afterwards")
