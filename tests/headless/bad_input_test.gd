extends "../case.gd"


func snapshot(director: SkyDirector) -> Array:
	var light := director.get_driven_light()
	return [
		director.get_status(), director.get_elapsed(), director.get_weather(), director.world_file, light.light_energy
	]


func test_a_bad_command_is_answered_before_it_returns_and_changes_nothing():
	var director := add_director()
	var before := snapshot(director)
	var heard := record(director.command_answered)
	director.send_command("/gm weather hail")
	same(heard.size(), 1)
	same(heard[0][0], false)
	check('"hail"; choose from clear, dust_haze, overcast, rain, sandstorm' in heard[0][1], heard[0][1])
	same(snapshot(director), before)


func test_a_bad_file_is_explained_and_leaves_the_running_world():
	var director := add_director()
	var before := snapshot(director)
	var errors := director.load_world(write_world("caravan", {"clock": {"dayLengthMinutes": -1, "pace": 2}}))
	same(errors.size(), 2)
	check("user://world.json: clock.dayLengthMinutes: out_of_range: found -1" in errors[0], errors[0])
	check("unreadable: there is no such file" in director.load_world("res://nowhere.json")[0], "a missing file")
	check("unreadable" in director.load_world("res://tests")[0], "a folder")
	expect_log("user://broken.json: (file): syntax:")
	director.world_file = write_file("broken.json", "{")
	same(snapshot(director), before)


func test_a_world_that_passed_through_godots_json_loads_and_keeps_the_time():
	keep_shadows_off()
	var director := add_director()
	director.send_command("time 13:00")
	var world: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(CARAVAN))
	world.look.phases.day.intensity = 2.0
	same(director.load_world(write_file("resaved.json", JSON.stringify(world))), PackedStringArray())
	same([director.get_time_of_day(), director.get_driven_light().light_energy], [13.0, 2.0])


func test_nan_infinity_and_the_negative_are_refused_everywhere():
	var director := add_director()
	var area: AreaWeather = add(AreaWeather.new())
	var before := snapshot(director)
	for bad in [NAN, INF, -INF, -5.0]:
		for method in ["advance", "set_time_of_day", "skip", "skip_hours", "skip_to"]:
			expect_log(method + ": ")
			director.call(method, bad)
		for property in [
			"speed", "day_length_minutes", "preview_time", "light_scale", "ambient_scale", "fog_scale", "exposure"
		]:
			expect_log(property + ": ")
			director.set(property, bad)
		expect_log("force_weather: duration: ")
		director.force_weather(&"rain", &"", 0.0, bad)
		expect_log("blend_distance: ")
		area.blend_distance = bad
		director.get_area_at(Vector3.ONE * bad)
	director.advance(0.0)
	same(snapshot(director), before)


func test_integers_and_ids_out_of_range_are_refused():
	var director := add_director()
	for bad in [-2, 1 << 40]:
		for property in ["quality", "process_callback", "fixed_time"]:
			expect_log(property + ": %d is out of range" % bad)
			director.set(property, bad)
		expect_log("is not a number of slots")
		same(director.get_forecast(&"", bad), [])
	expect_log('get_weather: there is no area "moon"; choose from amber_gate')
	same(director.get_weather(&"moon"), &"")
	same([director.quality, director.fixed_time], [SkyDirector.QUALITY_HIGH, -1])


func test_a_handler_may_call_straight_back():
	var director := add_director()
	var other := write_world("caravan", {"areas": {"a_new_area": {}}})
	var phases := record(director.phase_changed)
	var wake := func(phase):
		if phase == &"night":
			director.force_weather(&"rain")
			director.load_world(other)
			director.skip_to(6.0)
			director.advance(0.0)
	director.phase_changed.connect(wake)
	director.weather_changed.connect(func(area, weather): same(director.get_weather(area), weather))
	director.command_answered.connect(func(_ok, _message): director.quality = SkyDirector.QUALITY_MID)
	director.child_entered_tree.connect(func(_node): director.send_command("status"))
	director.get_driven_light().free()
	director.send_command("time night")
	director.advance(0.0)
	same([phases, director.get_time_of_day(), live_particles(director)], [[[&"night"], [&"dawn"]], 6.0, 200])
