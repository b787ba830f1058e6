extends "../case.gd"
## What games stored with a release. The expected values are the files' own, or what that release gave.

const FIRST := "res://tests/release/e30facc/"


func test_a_save_of_the_first_release_loads_whole():
	var sky := add_director({"world_file": FIRST + "valley.json"})
	same(sky.load_state(FileAccess.get_file_as_string(FIRST + "save.json")), PackedStringArray())
	same([sky.get_day(), sky.get_time_of_day(), sky.get_elapsed()], [44, 11.25, 6045.0])
	same([sky.weather_seed, sky.speed, sky.latitude], [-9007199254740993, 2.5, -33.5])
	same([sky.get_date().month, sky.get_date().day], [5, 13])
	same([sky.get_weather(&"marsh"), sky.get_weather(&"dunes"), sky.is_weather_forced()], [&"snow", &"thunder", false])
	sky.skip(854.0)
	check(sky.is_weather_forced(&"dunes"), "the timed force holds until its end")
	sky.skip(1.0)
	check(not sky.is_weather_forced(&"dunes"), "and no longer")


func test_a_scene_of_the_first_release_keeps_every_property():
	var scene: PackedScene = load(FIRST + "level.tscn")
	var level := scene.instantiate()
	var state := scene.get_state()
	var compared := 0
	for index in state.get_node_count():
		var node := level.get_node(state.get_node_path(index))
		for property in state.get_node_property_count(index):
			var property_name := state.get_node_property_name(index, property)
			var stored = state.get_node_property_value(index, property)
			same(node.get(property_name), node.get_node(stored) if stored is NodePath else stored, property_name)
			compared += 1
	same(compared, 64)

	var sky: SkyDirector = add(level).get_node("SkyDirector")
	same([sky.get_time_of_day(), sky.get_weather(), sky.get_viewer_area()], [21.5, &"fog", &"marsh"])
	same([sky.get_shown_time_of_day(), sky.get_driven_light()], [1.0, level.get_node("Sun")])
	var paid := [record(level.get_node("Wages").due), record(level.get_node("Rent").due)]
	sky.skip_hours(12.0)
	same(paid, [[[1]], [[2]]])


func test_a_world_that_extends_earth_keeps_its_values():
	var sky := add_director({"world_file": FIRST + "valley.json"})
	same([sky.get_file_problems(), sky.get_areas()], [PackedStringArray(), [&"dunes", &"marsh"]])
	sky.advance(150.0)
	same([sky.get_time_of_day(), sky.get_curve(&"market")], [9.0, 0.5])
	var forecast := sky.get_forecast(&"marsh", 200)
	same(forecast[0].starts_at, 240.0)
	check(forecast.all(func(slot): return slot.weather in [&"fog", &"rain"]), "the marsh keeps to its list")
	sky.force_weather(&"rain")
	near(sky.get_modifiers().traffic_speed, 0.7, 1e-6)
	near(sky.get_temperature(&"marsh") - sky.get_temperature(), -2.0, 1e-4)


func test_worlds_that_replace_the_weather_list_keep_just_their_states():
	var of_earth := [&"clear", &"wind", &"overcast", &"fog", &"rain", &"thunder", &"snow", &"dust_haze", &"sandstorm"]
	for case in [["harbour", [&"clear", &"rain", &"smog"], 0.9], ["moor", of_earth + [&"gloom"], 0.8]]:
		var sky := add_director({"world_file": FIRST + case[0] + ".json"})
		same([sky.get_file_problems(), sky.get_weather_states()], [PackedStringArray(), case[1]])
		var own: StringName = case[1][-1]
		check(sky.get_forecast(&"", 500).any(func(slot): return slot.weather == own), "%s happens" % own)
		sky.force_weather(own)
		near(sky.get_modifiers().traffic_speed, case[2], 1e-6)
		sky.free()
