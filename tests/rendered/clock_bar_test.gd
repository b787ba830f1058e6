extends "../case.gd"

const CITY := "res://addons/sky_director/data/worlds/city.json"
const CLOCK_BAR := "res://addons/sky_director/ui/clock_bar.tscn"


func text(bar: Control, label: String) -> String:
	OS.delay_msec(110)
	await frames(2)
	return bar.get_node("%" + label).text


func test_it_shows_the_date_and_weather_and_drives_the_speed_or_the_time_scale_but_not_both():
	var director := add_director({"world_file": CITY})
	gm(director, ["date 2-4-3", "time 17:05", "weather snow"])
	var bar: Control = add(load(CLOCK_BAR).instantiate())
	var degrees := director.get_forecast(&"", 2).map(func(slot): return roundi(slot.temperature))
	same(
		[await text(bar, "Time"), await text(bar, "Date"), await text(bar, "Forecast")],
		["17:05", "3 Frost 2  ·  Winter", "then Snow %d °C, Snow %d °C" % degrees]
	)
	await click(button(bar, "Speeds/3x"))
	same([director.speed, Engine.time_scale], [3.0, 1.0])
	await click(button(bar, "Speeds/Pause"))
	same([director.paused, button(bar, "Speeds/Pause").button_pressed], [true, true])
	await click(button(bar, "Speeds/1x"))

	bar.drives = bar.Drives.TIME_SCALE
	await click(button(bar, "Speeds/2x"))
	same([director.speed, director.paused, Engine.time_scale], [1.0, false, 2.0])
	await click(button(bar, "Speeds/Pause"))
	same(Engine.time_scale, 0.0)
	await click(button(bar, "Speeds/1x"))
	same(Engine.time_scale, 1.0)


func test_an_override_locks_it_and_it_says_why():
	var director := add_director({"fixed_time": 0})
	var bar: Control = add(load(CLOCK_BAR).instantiate())
	await click(button(bar, "Speeds/3x"))
	same([director.speed, await text(bar, "Lock")], [1.0, "Locked: the scene has a fixed time of day."])
	director.fixed_time = -1
	var node: Node = add(SkyboxTime.new())
	same(await text(bar, "Lock"), "Locked: the scene is directing the time of day.")
	node.free()
	await text(bar, "Lock")
	await click(button(bar, "Speeds/3x"))
	same([director.speed, bar.get_node("%Lock").visible], [3.0, false])
