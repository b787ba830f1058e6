extends "bench.gd"
## Each query from GDScript now and a century on, and a frame with and without waiting schedules.

const CENTURY := 100.0 * 365.25 * 86400.0


func _initialize():
	await process_frame
	var skies := [SkyDirector.new(), SkyDirector.new()]
	for sky in skies:
		sky.process_callback = SkyDirector.PROCESS_MANUAL
		var view := SubViewport.new()
		view.own_world_3d = true
		view.add_child(sky)
		root.add_child(view)
	skies[1].skip(CENTURY)
	print("### Queries\n| Call | Now, µs | A century on, µs |\n|---|---|---|")
	for call in [
		["get_date"],
		["get_weather"],
		["get_forecast", &"", 10],
		["get_modifiers"],
		["get_wind"],
		["get_ground"],
		["get_sky_openness", Vector3.ZERO],
		["get_render_payload"],
		["save_state"]
	]:
		var times := skies.map(func(sky): return microseconds(Callable(sky, call[0]).bindv(call.slice(1))))
		print("| %s | %.2f | %.2f |" % ([call[0]] + times))

	skies[1].free()
	var sky: SkyDirector = skies[0]
	print("### Schedules\n| Waiting | advance, µs |\n|---|---|")
	for count in [0, 10000]:
		for index in count:
			var schedule := SkySchedule.new()
			schedule.hour = 20.0 + index * 0.0003
			sky.add_child(schedule)
		sky.set_time_of_day(9.0)
		print("| %d | %.2f |" % [count, microseconds(sky.advance.bind(1.0 / 60.0))])
	quit()
