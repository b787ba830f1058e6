extends "../case.gd"

const Contract := preload("../contract.gd")
const WORLDS := "res://addons/sky_director/data/worlds/%s.json"


func test_the_almanac_gives_the_real_sky_and_explains_bad_arguments():
	var seen := SkyAlmanac.observe(Time.get_unix_time_from_datetime_string("1950-07-19T06:51:49"), -30.2363, 89.8477)
	near(Vector2(seen.sun_altitude, seen.sun_azimuth), Vector2(37.678, 346.6693), 0.01)
	near(Vector2(seen.moon_altitude, seen.moon_azimuth), Vector2(37.3069, 50.6577), 0.03)
	near(seen.moon_illumination, 0.1756, 0.005)
	var june := Time.get_unix_time_from_datetime_string("2026-06-21T12:00:00")
	same(SkyAlmanac.sun_times(june, 80.0, 0.0), {"state": "always_up", "sunrise": null, "sunset": null})
	same(SkyAlmanac.sun_times(june, -80.0, 0.0).state, "always_down")
	near(SkyAlmanac.sun_times(june, 51.48, 0.0).sunset - june, 8.35 * 3600.0, 60.0)
	expect_log("latitude: NaN is out of range")
	same(SkyAlmanac.observe(0, NAN, 0.0), {})


func test_the_built_in_worlds_light_stands_where_the_almanac_says_turned_by_north():
	var director := add_director({"world_file": "", "latitude": -34.0, "longitude": 150.0, "date": "2031-06-21"})
	director.north = 90.0
	director.set_time_of_day(14.0)
	var seen := SkyAlmanac.observe(Time.get_unix_time_from_datetime_string("2031-06-21T04:00:00"), -34.0, 150.0)
	near(
		director.get_driven_light().global_basis.z, Contract.toward(seen.sun_altitude, seen.sun_azimuth + 90.0), 0.0002
	)
	near(director.get_render_payload().sun_azimuth, seen.sun_azimuth, 0.01)


func test_a_bad_place_is_refused():
	var director := add_director({"world_file": ""})
	for bad in [
		["latitude", 91.0], ["longitude", NAN], ["date", "21/06/2026"], ["north", INF], ["cloud_cover_offset", 2]
	]:
		var before = director.get(bad[0])
		expect_log(bad[0] + ": ")
		director.set(bad[0], bad[1])
		same(director.get(bad[0]), before)
	expect_log("line 1: invalid_type")
	director.star_catalogue = write_file("stars.csv", "x,y\n")
	same(director.star_catalogue, "")


func test_every_shipped_world_runs_a_day_and_gives_a_whole_payload():
	var fields := "sky_colour sun_altitude sun_azimuth horizon_colour total_ambient_light moon_contributions"
	for world in ["earth", "caravan", "city", "mars", "airless", "two_moons"]:
		var director := add_director({"world_file": WORLDS % world})
		for hour in 24:
			director.skip_hours(1.0)
			check(is_finite(director.get_driven_light().light_energy), world)
		var payload := director.get_render_payload()
		check(payload.has_all(Array((fields + " fog_density rayleigh_tint textures").split(" "))), str(payload))
		same(payload.has("weather"), world != "airless")
		director.free()


func test_overrides_reach_the_payload_and_never_the_modifiers():
	var director := add_director(
		{"world_file": write_world("earth", {"planet": {"textures": {"night": "res://nil.png"}}})}
	)
	director.set_time_of_day(12.0)
	var noon := director.get_modifiers()
	same([noon.stealth_bonus, noon.visibility_range_metres, noon.npc_sleep_probability], [0.0, 10000.0, 0.0])
	director.fixed_time = 0
	director.preview_weather = &"fog"
	director.quality = SkyDirector.QUALITY_LOW
	var payload := director.get_render_payload()
	check(payload.sun_altitude < -40.0 and payload.total_ambient_light < 0.15, str(payload))
	same([payload.weather.id, payload.textures], [&"fog", {"night": "res://nil.png"}])
	same(director.get_modifiers(), noon)
