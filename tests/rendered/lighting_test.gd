extends "case.gd"

const EARTH := "res://addons/sky_director/data/worlds/earth.json"
const GREY := {"albedo_color": Color(0.54, 0.54, 0.54), "metallic_specular": 0.0}


func add_earth(properties := {}) -> SkyDirector:
	var director := add_director({"world_file": EARTH, "drive_particles": false}.merged(properties), view)
	director.send_command("weather clear")
	return director


func add_ground() -> MeshInstance3D:
	camera.position.y = 4.0
	aim(Vector3.DOWN)
	return add_mesh(PlaneMesh.new(), GREY, {"scale": Vector3.ONE * 20.0})


func test_after_a_jump_to_midnight_reflections_darken_within_15_frames():
	var director := add_earth({"drive_light": false, "drive_ambient": false, "date": "2026-04-17"})
	environment_of(director).ambient_light_source = Environment.AMBIENT_SOURCE_SKY
	add_mesh(SphereMesh.new(), {"metallic": 1.0, "roughness": 0.0}, {"position": Vector3(-0.6, 0.0, -2.0)})
	add_mesh(SphereMesh.new(), {}, {"position": Vector3(0.6, 0.0, -2.0)})
	var balls := func(image): return [mean(image, Vector2i(75, 110)).g, mean(image, Vector2i(181, 110)).g]
	director.send_command("time 12:00")
	var noon: Array = balls.call(await picture(20))
	director.send_command("time 00:00")
	var midnight: Array = balls.call(await picture(15))
	check(noon.min() > 0.1 and midnight.max() < 0.02, "%s at noon, then %s" % [noon, midnight])


func test_a_paused_clock_writes_no_uniform_and_a_running_one_few():
	view.size = Vector2i(16, 16)
	var director := add_earth({"paused": true, "process_callback": SkyDirector.PROCESS_IDLE})
	var material: ShaderMaterial = environment_of(director).sky.sky_material
	var uniforms := func():
		return material.shader.get_shader_uniform_list().map(func(it): return material.get_shader_parameter(it.name))
	await frames(3)
	# A write of the same value costs as much, and would undo these.
	for uniform in ["shoulder", "cloud_steps", "refreshes"]:
		material.set_shader_parameter(uniform, -1)
	var before: Array = uniforms.call()
	await frames(300)
	same(uniforms.call(), before)
	director.paused = false
	director.advance(10.0)
	var refreshes: int = material.get_shader_parameter(&"refreshes")
	for second in 60:
		director.advance(1.0)
	near(material.get_shader_parameter(&"refreshes") - refreshes, 10, 6, "refreshes in a minute")
	var mentions := RegEx.create_from_string("(?m)^[^/\\n]*\\b(TIME|POSITION|LIGHT\\d)")
	var includes := RegEx.create_from_string('#include "(.*)"').search_all(material.shader.code)
	check(includes.size() > 5, "the sky's includes")
	for file in ["sky.gdshader"] + includes.map(func(it): return it.strings[1]):
		same(mentions.search(FileAccess.get_file_as_string("res://addons/sky_director/shaders/" + file)), null, file)


func test_a_fences_shadow_holds_still_between_the_lights_steps():
	var director := add_earth()
	add_ground()
	for post in 5:
		add_mesh(
			BoxMesh.new(), GREY, {"scale": Vector3(0.1, 3.0, 0.1), "position": Vector3(1.5, 0.0, post * 0.6 - 0.5)}
		)
	view.size = Vector2i(96, 96)
	var last := await picture(20)
	var moving_frames := 0
	for frame in 90:
		director.advance(1.0 / 60.0)
		var image := await picture(1)
		moving_frames += int(not differences(last, image, 0.01).is_empty())
		last = image
	check(moving_frames in [1, 2], "the shadow moved in %d of 90 frames" % moving_frames)


func test_a_shadow_casting_sun_lights_the_ground_as_one_without_shadows_does():
	var director := add_earth()
	add_ground()
	var worst := 0.0
	for state in [
		["clear", "12:00"], ["clear", "16:00"], ["clear", "17:40"], ["clear", "23:00"], ["overcast", "12:00"]
	]:
		var grounds := []
		for shadows in [false, true]:
			director.get_driven_light().shadow_enabled = shadows
			gm(director, ["weather " + state[0], "time 00:00", "time " + state[1]])
			grounds.append(mean(await picture(10)).linear_to_srgb())
		worst = maxf(worst, gap(grounds[0], grounds[1]) * 255.0)
	print("measured shadowed light: at most %.1f/255 from unshadowed" % worst)
	check(worst <= 14.0, "%.1f/255" % worst)


func test_the_ground_never_pops_from_clear_to_overcast_or_from_sun_to_moon_even_under_a_probe():
	allow_probes()
	var director := add_earth({"day_length_minutes": 1.0})
	add_ground()
	add(ReflectionProbe.new(), {"ambient_mode": ReflectionProbe.AMBIENT_DISABLED}, view)
	view.size = Vector2i(32, 32)
	for change in [["time 17:00", &"clear"], ["time 11:00", &"overcast"]]:
		director.send_command(change[0])
		director.force_weather(change[1], &"", 5.0)
		var first := mean(await picture(20), Vector2i(16, 16)).linear_to_srgb()
		var last := first
		var steepest := 0.0
		for frame in 130:
			director.advance(1.0 / 20.0)
			var ground := mean(await picture(1), Vector2i(16, 16)).linear_to_srgb()
			steepest = maxf(steepest, gap(ground, last))
			last = ground
		check(gap(first, last) > 0.1 and steepest < 0.025, "%s: %.3f in one frame" % [change, steepest])


func test_the_engines_time_rollover_changes_nothing_in_rain_clouds_or_stars():
	var setting := "rendering/limits/time/time_rollover_secs"
	aim(Vector3(0.0, 0.6, -1.0))
	var pictures := []
	for seconds in [0.07, 3600.0]:
		ProjectSettings.set_setting(setting, seconds)
		var director := add_earth({"drive_particles": true, "process_callback": SkyDirector.PROCESS_IDLE})
		gm(director, ["time 23:00", "weather rain"])
		director.cloud_cover_offset = -0.6
		director.exposure = 4.0
		pictures.append([await picture(12), await picture(1)])
		director.free()
		await picture()
	check(differences(pictures[0][0], pictures[0][1], 0.005).size() > 20, "something moves")
	same(differences(pictures[0][1], pictures[1][1], 0.005).size(), 0)
