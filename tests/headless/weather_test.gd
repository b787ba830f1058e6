extends "../case.gd"
## Lanterns and lightning, as a dedicated server has them.

const EARTH := "res://addons/sky_director/data/worlds/earth.json"


func add_lamp(material: Material) -> Array:
	var prop: Node3D = add(Node3D.new())
	var lamp: OmniLight3D = add(OmniLight3D.new(), {"light_energy": 3.0}, prop)
	var pane: MeshInstance3D = add(MeshInstance3D.new(), {"mesh": BoxMesh.new()}, prop)
	pane.mesh.material = material
	return [add(SkyLantern.new(), {}, prop), lamp, pane]


func glowing() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.emission_enabled = true
	material.emission_energy_multiplier = 2.0
	return material


func test_the_signal_the_getter_and_the_lanterns_change_on_the_same_frame_once():
	for world in [CARAVAN, EARTH]:
		var director := add_director({"world_file": world, "speed": 20.0})
		director.set_time_of_day(17.0)
		var lamp: OmniLight3D = add_lamp(glowing())[1]
		var phases := record(director.phase_changed)
		var states := {}
		while director.get_time_of_day() < 19.6:
			director.advance(1.0 / 60.0)
			states[[phases.size() > 0, director.get_phase() != &"day", lamp.light_energy > 0.0]] = true
		same(states.keys(), [[false, false, false], [true, true, true]], world)
		same([phases.count([&"dusk"]), lamp.light_energy], [1, 3.0])
		director.free()


func test_lanterns_follow_what_is_shown_go_out_at_dawn_and_leave_things_as_they_were():
	var shared := glowing()
	var parts := add_lamp(shared)
	var glow := func(): return [parts[1].light_energy, parts[2].get_active_material(0).emission_energy_multiplier]
	same(glow.call(), [3.0, 2.0], "without a director")
	var director := add_director()
	same([glow.call(), shared.emission_energy_multiplier], [[0.0, 0.0], 2.0], "by day")
	director.preview_time = 23.0
	director.advance(0.0)
	director.advance(0.75)
	near(parts[0].get_level(), 0.5, 0.02, "half way through the fade")
	director.preview_time = 5.1
	director.advance(2.0)
	same(glow.call(), [0.0, 0.0], "at dawn")
	parts[0].free()
	same([glow.call(), parts[2].get_active_material(0)], [[3.0, 2.0], shared])


func test_each_strike_is_signalled_once_and_a_preview_signals_none():
	var director := add_director({"world_file": EARTH, "preview_weather": &"thunder"})
	var strikes := record(director.lightning_struck)
	director.send_command("weather clear")
	director.strike_lightning(Vector3(1, 2, 3))
	for second in 600:
		director.advance(1.0)
	same(strikes, [[Vector3(1, 2, 3)]])
	director.send_command("weather thunder")
	for second in 1200:
		director.advance(1.0)
	near(strikes.size() / 20.0, 7.0, 1.5, "strikes a minute")
	expect_log("is not a place")
	director.strike_lightning(Vector3.INF)


func test_a_60_second_blend_into_rain_raises_the_count_with_no_restart():
	var director := add_director()
	director.send_command("weather clear")
	var particles := director.get_driven_particles()
	director.force_weather(&"rain", &"", 60.0)
	var last := 0
	for step in 620:
		director.advance(0.1)
		var live := live_particles(director)
		check(live >= last and live <= mini(last + 2, 500) and particles.amount == 500, "%d after %d" % [live, last])
		last = live
	same([last, director.get_driven_particles()], [500, particles])
	check(director.get_ground().wetness > 0.0, "the ground is getting wet")


func test_only_sway_reads_the_time_that_rolls_over():
	var folder := "res://addons/sky_director/shaders"
	var code := RegEx.create_from_string("(?m)^[^/\\n]*\\bTIME\\b")
	check(code.search("x = TIME;") != null, "the search works")
	for file in DirAccess.get_files_at(folder):
		# Sway needs it for motion vectors. Its rates are multiples of 0.01 Hz, so the default hour rolls over unseen.
		var allowed := 1 if file == "weathered.gdshaderinc" else 0
		same(code.search_all(FileAccess.get_file_as_string(folder.path_join(file))).size(), allowed, file)


func test_a_nameplate_shows_markup_as_text():
	add(Camera3D.new())
	var plate: SkyNameplate = add(SkyNameplate.new(), {"text": "[b]<i>%s", "position": Vector3.FORWARD * 5.0})
	await frames(2)
	var label: Label = plate.get_child(0, true)
	same([label.text, label.visible], ["[b]<i>%s", true])
	plate.position.z = 5.0
	await frames(2)
	same(label.visible, false, "behind the camera")


func test_a_prop_that_is_duplicated_by_day_lights_at_night_and_is_marked_once():
	var director := add_director()
	var shared := glowing()
	var parts := add_lamp(shared)
	add(SkyMarker.new(), {}, parts[2])
	var copy: Node = add(parts[0].get_parent().duplicate())
	var pane: MeshInstance3D = copy.get_child(1)
	parts[0].get_parent().free()
	director.send_command("time 23:00")
	director.advance(2.0)
	same([copy.get_child(0).light_energy, pane.get_active_material(0).emission_energy_multiplier], [3.0, 2.0])
	same(pane.material_overlay.next_pass.next_pass, null)
	copy.get_child(2).free()
	same([pane.get_active_material(0), copy.get_child(0).get_meta_list()], [shared, []])


func test_a_helper_outlives_the_director_that_it_names():
	var director := add_director()
	var helpers := [SkyLantern, SkySurfaces, SkyNameplate].map(func(it): return add(it.new(), {"director": director}))
	same(helpers[0].director, director)
	director.free()
	same(helpers.map(func(helper): return helper.director), [null, null, null])


func test_earths_forecast_has_the_temperature_and_an_area_may_have_another_climate():
	var sky := add_director({"world_file": write_world("earth", {"areas": {"north": {}}}), "latitude": 5.0})
	same(sky.load_climate("res://addons/sky_director/data/climates/tundra.json", &"north"), PackedStringArray())
	same([sky.get_heaviest_weather(), sky.get_heaviest_weather(&"north")], [&"thunder", &"blizzard"])
	for slot in sky.get_forecast(&"north", 60):
		sky.skip(slot.starts_at - sky.get_elapsed())
		same([sky.get_weather(&"north"), sky.get_temperature(&"north")], [slot.weather, slot.temperature])
	check(sky.get_temperature(&"north") < 3.0 and sky.get_temperature() > 18.0, "each has its own warmth")
	same([sky.get_ground(&"north").snow_depth > 0.9, sky.get_ground().snow_depth], [true, 0.0])
