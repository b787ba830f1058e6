extends "../case.gd"
## Files as the dock edits them.

const EARTH := '{"extends": "earth"}'


func edit(path: String) -> PackedStringArray:
	var world := SkyWorld.open(path)
	world.set("clock/dayLengthMinutes", 30)
	return world.save()


func test_a_world_with_a_season_that_only_its_climate_has_is_saved():
	for season in ["core:monsoon", "monsoon"]:
		var world := write_world("earth", {"seasons": {season: {"temperature": 30}}})
		var sky := add_director({"world_file": world, "climate_file": monsoon("core:clear")})
		same([edit(world), SkyWorld.is_sky_file(world)], [PackedStringArray(), true])
		check("dayLengthMinutes" in FileAccess.get_file_as_string(world), "the edit is written")
		sky.free()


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
