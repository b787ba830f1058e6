extends "../case.gd"
## Files as a game uses them. The core's tests have each form that they may take.


func test_a_season_that_only_the_climate_has_loads():
	for season in ["core:monsoon", "monsoon"]:
		var world := write_world("earth", {"seasons": {season: {"temperature": 30}}, "dailyTemperatureSwing": 0})
		var sky := add_director({"world_file": world, "climate_file": monsoon("core:clear")})
		same([sky.get_file_problems(), sky.get_season()], [PackedStringArray(), &"core:monsoon"])
		near(sky.get_temperature(), 30.0, 1e-4)
		sky.free()


func test_such_a_season_is_reported_at_ready_if_no_climate_comes():
	expect_log('seasons.monsoon: missing_reference: there is no season "monsoon"')
	same(add_director({"world_file": write_world("earth", {"seasons": {"monsoon": {}}})}).get_file_problems().size(), 1)


func test_a_world_and_a_climate_that_each_need_the_other_load():
	var patch := {
		"seasons": {"monsoon": {}}, "weather": [{"id": "clear"}, {"id": "fog"}, {"id": "rain"}, {"id": "snow"}]
	}
	patch.weather.append({"id": "deluge"})
	var sky := add_director({"world_file": write_world("city", patch), "climate_file": monsoon("core:deluge")})
	same([sky.get_file_problems(), sky.get_weather()], [PackedStringArray(), &"deluge"])


func test_a_catalogue_over_the_size_of_a_world_is_read_to_its_end():
	var note := "#" + "x".repeat(1000) + "\n"
	var path := write_file("stars.txt", "ra_deg,dec_deg,mag\n" + note.repeat(17000) + "10,200,1\n")
	expect_log("line 17002")
	same(add_director({"star_catalogue": path}).get_file_problems().size(), 1)
	DirAccess.remove_absolute(path)


func test_a_forecast_has_a_limit():
	var sky := add_director()
	expect_log("100001 is not a number of slots; give 0 to 100000")
	same([sky.get_forecast(&"", 100000).size(), sky.get_forecast(&"", 100001)], [100000, []])
