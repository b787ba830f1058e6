extends "../case.gd"

const TOKYO := {"world_file": "", "latitude": 35.68, "longitude": 139.69, "utc_offset": "+9"}
const UNIX := 1799613000


func test_one_setting_makes_the_sky_the_real_one():
	var sky := add_director(TOKYO.merged({"real_time": true}))
	await frames(1)
	sky.advance(0.0)
	var now := Time.get_unix_time_from_system()
	near(sky.get_unix_time(), now, 2.0)
	var local := Time.get_datetime_dict_from_unix_time(int(sky.get_unix_time()) + 9 * 3600)
	var date := sky.get_date()
	same(
		[date.year, date.month, date.day, int(sky.get_time_of_day())], [local.year, local.month, local.day, local.hour]
	)
	near(sky.get_render_payload().sun_altitude, SkyAlmanac.observe(int(now), 35.68, 139.69).sun_altitude, 0.05)
	same([sky.real_time, sky.utc_offset, sky.day_length_minutes], [true, "+09:00", 0.0])


func test_a_unix_time_is_a_jump_and_reads_back():
	var sky := add_director(TOKYO)
	sky.set_unix_time(UNIX)
	same([sky.get_date().day, sky.get_time_of_day(), sky.get_elapsed()], [11, 5.5, 0.0])
	near(sky.get_unix_time(), float(UNIX), 1e-3)
	expect_log("give seconds, not milliseconds")
	sky.set_unix_time(UNIX * 1000.0)
	expect_log('utc_offset: "Asia/Tokyo" is not a UTC offset')
	sky.utc_offset = "Asia/Tokyo"
	same([sky.get_time_of_day(), sky.utc_offset], [5.5, "+09:00"])


func test_sun_times_are_by_the_zones_clock():
	var zoned := SkyAlmanac.sun_times(UNIX, 35.68, 139.69, "+09:00")
	var solar := SkyAlmanac.sun_times(UNIX, 35.68, 139.69)
	same(zoned.sunrise, solar.sunrise)
	near(zoned.sunrise_hour, fposmod(zoned.sunrise / 3600.0 + 9.0, 24.0), 1e-6)
	expect_log("is not a UTC offset")
	same(SkyAlmanac.sun_times(UNIX, 35.68, 139.69, "soon"), {})


func test_an_hourly_schedule_keeps_to_the_clock_through_a_short_night():
	var sky := add_director({"world_file": write_world("earth", {"clock": {"nightShare": 0.2}})})
	var hours := []
	var schedule: SkySchedule = add(SkySchedule.new(), {"mode": 2, "every": 1.0})
	schedule.due.connect(func(count): hours.append([count, sky.get_time_of_day()]))
	for second in 3600:
		sky.advance(1.0)
	same(hours, range(10, 34).map(func(hour): return [1, float(hour % 24)]))
