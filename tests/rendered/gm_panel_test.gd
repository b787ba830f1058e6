extends "case.gd"


func add_panel(director: SkyDirector) -> Control:
	return add(load(GM_PANEL).instantiate(), {"director": director})


func test_its_buttons_change_the_light_the_fog_and_the_particles():
	var director := add_director({}, view)
	var panel := add_panel(director)
	var day := mean(await picture())
	await click(button(panel, "Phases/night"))
	near(director.get_driven_light().light_color, Contract.phase("night").light, 1e-4)
	check(mean(await picture()).g < day.g * 0.1, "the picture darkens")

	var clear_fog := environment_of(director).fog_depth_end
	await click(button(panel, "Weather/sandstorm"))
	near(environment_of(director).fog_depth_end / clear_fog, 0.009 / 0.054, 1e-4)
	same(live_particles(director), 500)
	await click(button(panel, "Weather/auto"))
	same(director.is_weather_forced(), false)

	await click(button(panel, "Cycle/60x"))
	await click(button(panel, "Cycle/Pause"))
	same([director.speed, director.paused], [60.0, true])
	check(
		"01:24" in panel.get_node("%Status").text and button(panel, "Cycle/Pause").button_pressed, "it shows the state"
	)
	await click(panel.get_node("%Scrubber"), 0.5)
	near(director.get_time_of_day(), 12.0, 0.1)


func test_the_area_picker_limits_the_weather_buttons():
	var director := add_director()
	var panel := add_panel(null)
	panel.get_node("%Areas").select(1)
	await click(button(panel, "Weather/rain"))
	same([director.get_weather(&"amber_gate"), director.get_weather()], [&"rain", &"clear"])


func test_its_buttons_come_from_the_loaded_world():
	var director := add_director()
	var panel := add_panel(director)
	var world := {
		"phases": [{"id": "gloom", "share": 1}], "weather": [{"id": "ash"}], "look": {"phases": {"gloom": {}}}
	}
	director.load_world(write_file("gloom.json", JSON.stringify(world)))
	var names := func(row): return panel.get_node(row).get_children().map(func(child): return child.text)
	same([names.call("%Phases"), names.call("%Weather")], [["Gloom"], ["Auto", "Ash"]])
	director.free()
	await frames(8)
	check("Add a SkyDirector" in panel.get_node("%Status").text, "it says what is missing")


func test_the_command_line_has_history_and_shows_answers_as_plain_text():
	var director := add_director()
	var panel := add_panel(director)
	var line: LineEdit = panel.get_node("%CommandLine")
	await click(line)
	for command in ["time 18:30", "time [b]x[/b]"]:
		for letter in command:
			press_key(KEY_NONE, letter.unicode_at(0))
		press_key(KEY_ENTER)
	same(director.get_time_of_day(), 18.5)
	check('"[b]x[/b]"' in panel.get_node("%Answer").get_parsed_text(), "the typed text stays text")
	press_key(KEY_UP)
	press_key(KEY_UP)
	same(line.text, "time 18:30")
	press_key(KEY_DOWN)
	press_key(KEY_DOWN)
	same(line.text, "")


func test_its_date_and_season_buttons():
	var director := add_director()
	var panel := add_panel(director)
	await click(button(panel, "Seasons/winter"))
	await click(button(panel, "Dates/+7"))
	check("8 December 2026" in panel.get_node("%Status").text, panel.get_node("%Status").text)
