extends "../case.gd"
## Files as a game and the dock use them. The core's tests have each form that they may take.

const EARTH := '{"extends": "earth"}'


func monsoon(weather: String) -> String:
	var season := {"season": "core:monsoon", "days": 3, "weather_weights": [{"weather": weather, "weight": 1}]}
	var climate := {"kind": "climate", "id": "a:b", "day_ticks": 9000, "weather_period_ticks": 900, "seasons": [season]}
	return write_file("monsoon.json", JSON.stringify(climate))


func edit(path: String) -> PackedStringArray:
	var world := SkyWorld.open(path)
	world.set("clock/dayLengthMinutes", 30)
	return world.save()


func test_a_season_that_only_the_climate_has_loads_and_saves():
	for season in ["core:monsoon", "monsoon"]:
		var world := write_world("earth", {"seasons": {season: {"temperature": 30}}, "dailyTemperatureSwing": 0})
		var sky := add_director({"world_file": world, "climate_file": monsoon("core:clear")})
		same([sky.get_file_problems(), sky.get_season()], [PackedStringArray(), &"core:monsoon"])
		near(sky.get_temperature(), 30.0, 1e-4)
		same([edit(world), SkyWorld.is_sky_file(world)], [PackedStringArray(), true])
		sky.free()


func test_such_a_season_is_reported_at_ready_if_no_climate_comes():
	expect_log('seasons.monsoon: missing_reference: there is no season "monsoon"')
	same(add_director({"world_file": write_world("earth", {"seasons": {"monsoon": {}}})}).get_file_problems().size(), 1)


func test_a_world_and_a_climate_that_each_need_the_other_load():
	var patch := {"seasons": {"monsoon": {}}, "weather": [{"id": "clear"}, {"id": "fog"}, {"id": "rain"}, {"id": "snow"}]}
	patch.weather.append({"id": "deluge"})
	var sky := add_director({"world_file": write_world("city", patch), "climate_file": monsoon("core:deluge")})
	same([sky.get_file_problems(), sky.get_weather()], [PackedStringArray(), &"deluge"])


func test_a_save_goes_through_a_link_keeps_the_files_mode_and_leaves_nothing_beside_it():
	var folder := OS.get_user_data_dir().path_join("linked")
	DirAccess.make_dir_absolute(folder)
	var files := DirAccess.open(folder)
	files.include_hidden = true
	Array(files.get_files()).map(files.remove)
	var shared := write_file("linked/shared.json", EARTH)
	same(files.create_link(folder.path_join("shared.json"), "link.json"), OK)
	var has_modes := OS.get_name() != "Windows"
	if has_modes:
		FileAccess.set_unix_permissions(shared, 0b110_110_000)
	same(edit(folder.path_join("link.json")), PackedStringArray())
	check(files.is_link("link.json") and "30" in FileAccess.get_file_as_string(shared), "the link's target is written")
	same(files.get_files(), PackedStringArray(["link.json", "shared.json"]))
	if has_modes:
		same(FileAccess.get_unix_permissions(shared), 0b110_110_000)


func test_a_read_only_world_is_refused_and_left_as_it_is():
	var path := write_file("locked_%d.json" % OS.get_process_id(), EARTH)
	var lock := func(on: bool):
		if OS.get_name() == "Windows":
			FileAccess.set_read_only_attribute(path, on)
		else:
			FileAccess.set_unix_permissions(path, 0b100_100_100 if on else 0b110_100_100)
	lock.call(true)
	check("it is read-only" in edit(path)[0], "the cause is named")
	same(FileAccess.get_file_as_string(path), EARTH)
	lock.call(false)
	DirAccess.remove_absolute(path)


func test_set_area_takes_away_only_an_area_that_was_added():
	var path := write_world("earth", {"areas": {"marsh": {"temperatureOffset": -2}}})
	var world := SkyWorld.open(path)
	for id in ["marsh", "dunes"]:
		world.set_area(id, true)
		world.set_area(id, false)
	same([world.is_edited(), world.get("areas/marsh/temperatureOffset")], [false, -2.0])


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
