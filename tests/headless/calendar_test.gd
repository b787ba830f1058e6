extends "../case.gd"

const CITY := "res://addons/sky_director/data/worlds/city.json"
const MILD := "res://addons/sky_director/data/climates/mild.json"


func add_schedule(properties: Dictionary, parent: Node = self) -> Array:
	return record(add(SkySchedule.new(), properties, parent).due)


func total(heard: Array) -> int:
	return heard.reduce(func(sum, arguments): return sum + arguments[0], 0)


func test_the_date_the_season_and_their_signal():
	var director := add_director({"world_file": CITY})
	var seasons := record(director.season_changed)
	director.skip_hours(24.0 * 9.0)
	var date := director.get_date()
	same(
		[date.year, date.month, date.day, date.display_day, date.month_name, date.season],
		[1, 2, 4, 16, "Highsun", &"summer"]
	)
	director.send_command("/gm season winter")
	same([seasons, director.get_season_blend().to], [[[&"summer"], [&"winter"]], &"winter"])
	check(director.get_modifiers().heating_demand > 0.2 and director.get_temperature() < 12.0, "winter is cold")
	near(director.get_curve(&"commute"), 0.65, 1e-9)
	var wind := director.get_wind()
	director.north = 90.0
	near(director.get_wind(), wind.rotated(Vector3.UP, -PI / 2.0), 1e-4)


func test_a_climate_file_loads_on_the_built_in_world_and_a_bad_one_changes_nothing():
	var director := add_director({"world_file": "", "climate_file": MILD})
	director.skip(150.0 * 7.0)
	same([director.get_day(), director.get_time_of_day(), director.get_season()], [7, 9.0, &"core:summer"])
	var broken := write_file("climate.json", FileAccess.get_file_as_string(MILD).replace("core:snow", "core:sleet"))
	var errors := director.load_climate(broken)
	check("user://climate.json: seasons[3].weather_weights[3].weather: missing_reference" in errors[0], errors[0])
	check("missing_reference" in director.load_world(CITY)[0], "a world that lacks the climate's weather")
	check('there is no area "moon"' in director.load_climate(MILD, &"moon")[0], "an unknown area")
	same([director.climate_file, director.get_season()], [MILD, &"core:summer"])
	same(director.load_climate(""), PackedStringArray())
	same([director.get_day(), director.get_season()], [7, &"spring"])


func test_schedules_keep_count_at_any_frame_rate_and_fire_once_after_a_skip():
	var early := add_schedule({"mode": SkySchedule.EVERY_MINUTES, "every": 10.0})
	var director := add_director({"world_file": CITY, "speed": 3.0})
	var morning := add_schedule({"hour": 6.0})
	var weekly := add_schedule({"mode": SkySchedule.EVERY_DAYS, "every": 3.0})
	await frames(1)
	for frame in [1.0 / 128.0, 0.25, 16.0]:
		for step in 480.0 / frame:
			director.advance(frame)
	same([total(early), morning, weekly], [3 * 144, [[1], [1], [1]], [[1]]])
	director.skip_hours(240.0)
	same([early[-1], morning[-1], weekly[-1]], [[1440], [10], [3]])
	director.send_command("time 05:00")
	director.skip_hours(2.0)
	same(morning.size(), 4, "a jump back pays no day twice")


func test_a_schedule_may_be_changed_or_freed_by_a_handler_and_outlives_its_director():
	var director := add_director({"world_file": CITY})
	var first: SkySchedule = add(SkySchedule.new(), {"mode": SkySchedule.EVERY_HOURS})
	var second: SkySchedule = add(SkySchedule.new(), {"mode": SkySchedule.EVERY_HOURS})
	var heard := record(first.due)
	var meddle := func(_count):
		second.free()
		first.every = 2.0
	first.due.connect(meddle, CONNECT_ONE_SHOT)
	director.skip_hours(1.0)
	director.skip_hours(3.0)
	director.free()
	director = add_director({"world_file": CITY})
	await frames(1)
	director.skip_hours(2.0)
	same(heard, [[1], [2], [1]])
	expect_log("every: NaN is out of range")
	first.every = NAN


func test_a_game_follows_the_speed_by_a_signal_and_a_delta():
	var director := add_director()
	var speeds := record(director.speed_changed)
	director.speed = 3.0
	director.skip(100.0)
	director.advance(0.5)
	same(director.get_simulation_delta(), 1.5)
	director.paused = true
	director.speed = 2.0
	director.advance(0.5)
	same([director.get_simulation_delta(), speeds], [0.0, [[3.0], [0.0]]])


func test_a_save_comes_back_through_godots_json_and_pays_no_schedule():
	var director := add_director({"weather_seed": -9223372036854775807, "speed": 2.0})
	director.force_weather(&"rain", &"clay_cut")
	director.skip_hours(100.0)
	var save := JSON.stringify(JSON.parse_string(director.save_state()))
	var loaded := add_director({"world_file": CITY})
	var hourly := add_schedule({"mode": SkySchedule.EVERY_HOURS, "director": loaded})
	same(
		loaded.load_state(save),
		PackedStringArray(['note: "rain" is no longer forced on the area "clay_cut", as the world has no such area'])
	)
	same(
		[loaded.weather_seed, loaded.speed, loaded.get_day(), loaded.get_time_of_day()],
		[director.weather_seed, 2.0, 4, 13.0]
	)
	same(hourly, [])
	check("the save is damaged" in loaded.load_state(save.replace('"2"', '"9"'))[0], "a changed digit")
	same(loaded.speed, 2.0)


func test_a_schedule_that_is_moved_does_not_pay_a_day_again():
	var director := add_director()
	var schedule: SkySchedule = add(SkySchedule.new(), {"hour": 12.0})
	var due := record(schedule.due)
	gm(director, ["time 13:00", "time 10:00"])
	schedule.reparent(director)
	gm(director, ["time 13:00"])
	same(due, [[1]])


func test_speed_changed_includes_the_time_scale_offline():
	var director := add_director({"process_callback": SkyDirector.PROCESS_IDLE, "speed": 2.0})
	var speeds := record(director.speed_changed)
	Engine.time_scale = 3.0
	await frames(2)
	Engine.time_scale = 1.0
	await frames(2)
	same(speeds, [[6.0], [2.0]])


func test_a_schedule_follows_the_next_director_when_its_own_is_only_taken_out_of_the_tree():
	var first := add_director({"world_file": CITY})
	var heard := add_schedule({"mode": SkySchedule.EVERY_HOURS})
	remove_child(first)
	var second := add_director({"world_file": CITY})
	await frames(1)
	second.skip_hours(2.0)
	same(heard, [[2]])
	first.free()


func test_a_climate_that_failed_for_want_of_its_world_loads_once_that_is_named():
	expect_log('no weather state "core:snow"')
	var climate = JSON.parse_string(FileAccess.get_file_as_string(MILD))
	climate.seasons = [{"season": "core:spring", "days": 7, "weather_weights": [{"weather": "core:snow", "weight": 1}]}]
	var director := SkyDirector.new()
	director.world_file = CARAVAN
	director.climate_file = write_file("climate.json", JSON.stringify(climate))
	director.world_file = ""
	same([add(director).get_season(), director.get_file_problems()], [&"core:spring", PackedStringArray()])
