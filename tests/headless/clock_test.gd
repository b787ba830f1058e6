extends "../case.gd"


func after_frames(director: SkyDirector, count: int) -> float:
	await frames(1)
	var before := director.get_elapsed()
	await frames(count)
	return director.get_elapsed() - before


func test_each_process_callback_runs_the_clock_or_leaves_it():
	var director := add_director()
	same(await after_frames(director, 30), 0.0, "manual")
	for callback in [SkyDirector.PROCESS_IDLE, SkyDirector.PROCESS_PHYSICS]:
		director.process_callback = callback
		near(await after_frames(director, 30), 0.5, 0.02, "callback %d" % callback)


func test_offline_the_clock_follows_the_time_scale_and_stops_with_the_tree():
	keep_shadows_off()
	var director := add_director({"process_callback": SkyDirector.PROCESS_IDLE})
	Engine.time_scale = 3.0
	near(await after_frames(director, 20), 1.0, 0.001)
	Engine.time_scale = 1.0
	get_tree().paused = true
	same(await after_frames(director, 3600), 0.0, "paused for a minute")
	director.light_scale = 0.5
	await frames(2)
	near(director.get_driven_light().light_energy, 0.65, 1e-5, "a pause menu's trim shows")
	get_tree().paused = false
	near(await after_frames(director, 60), 1.0, 0.001)


func test_properties_set_before_ready_are_starting_values():
	var late_start := write_world("caravan", {"clock": {"startsAt": "22:00"}})
	var director := add_director({"day_length_minutes": 24.0, "world_file": late_start, "speed": 2.0, "paused": true})
	director.advance(100.0)
	same(director.get_time_of_day(), 22.0)
	director.paused = false
	director.advance(90.0)
	same([director.get_day(), director.get_time_of_day(), director.is_night()], [1, 1.0, true])


func test_typed_setters_and_skips():
	var director := add_director()
	director.set_time_of_day(7.4)
	same(director.get_phase(), &"day")
	director.skip(300.0)
	director.skip_hours(1.6)
	near(director.get_time_of_day(), 10.0, 1e-9)
	director.skip_to(6.0)
	same([director.get_day(), director.get_time_of_day()], [1, 6.0])
	director.force_weather(&"rain", &"amber_gate", 0.0, 10.0)
	same(director.get_weather(&"amber_gate"), &"rain")
	director.skip(10.0)
	check(director.get_weather(&"amber_gate") != &"rain", "the force expires")


func test_the_forecast_is_what_then_happens():
	var director := add_director({"weather_seed": 9007199254740993})
	same(director.weather_seed, 9007199254740993)
	var forecast := director.get_forecast(&"saltway_flats", 50)
	same(forecast.size(), 50)
	for slot in forecast:
		director.skip(slot.starts_at - director.get_elapsed())
		same(director.get_weather(&"saltway_flats"), slot.weather)


func test_through_dusk_the_signal_and_the_getter_change_on_one_frame_once():
	var director := add_director()
	director.send_command("time 19:23")
	var heard := record(director.phase_changed)
	for frame in 600:
		director.advance(1.0 / 60.0)
		same(heard.size(), int(director.get_phase() == &"dusk"))
	same(heard, [[&"dusk"]])


func test_after_a_skip_each_signal_fires_once():
	var director := add_director()
	var days := record(director.day_changed)
	var phases := record(director.phase_changed)
	var weather := record(director.weather_changed)
	director.skip_hours(24.0 * 3.0 + 14.0)
	same([days, phases], [[[3]], [[&"night"]]])
	weather.clear()
	director.send_command("weather rain clay_cut")
	same(weather, [[&"clay_cut", &"rain"]])


func test_overrides_change_what_is_shown_and_not_the_clock():
	keep_shadows_off()
	var director := add_director()
	same(director.get_shown_time_of_day(), 9.0, "no fixed time follows the clock")
	director.preview_time = 20.5
	director.preview_weather = &"rain"
	same([director.get_shown_time_of_day(), director.get_shown_weather()], [20.5, &"rain"])
	director.fixed_time = 0
	director.advance(0.0)
	same(director.get_shown_time_of_day(), 0.0, "a fixed time of 0 is midnight, and outranks the player")
	near(director.get_driven_light().light_energy, 0.3 * 0.4, 1e-5)
	same([director.get_time_of_day(), director.get_phase(), director.get_weather()], [9.0, &"day", &"clear"])
