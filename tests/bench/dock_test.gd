@tool
extends "../editor/case.gd"
## The dock's work in the real editor, for small and large worlds.


func milliseconds(step: Callable) -> float:
	var times := []
	for round in 5:
		var started := Time.get_ticks_usec()
		step.call(round)
		times.append((Time.get_ticks_usec() - started) / 1000.0)
	times.sort()
	return times[2]


func test_timings():
	print("### The dock, in ms\n| Areas | Refresh | Forecast | A button | Opening the world | An edit |")
	print("|---|---|---|---|---|---|")
	for count in [1, 100, 10000]:
		var areas := {}
		for index in count:
			areas["n%d" % index] = {}
		var path := "res://bench_%d.json" % count
		FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify({"extends": "earth", "areas": areas}))
		var director := await open_scene("res://bench_%d.tscn" % count, [], path)
		var dock := await open_dock("Steer")
		var row := [count, milliseconds(func(_round): dock._process(1.0))]
		await open_dock("Forecast")
		row.append(milliseconds(func(_round): dock._process(1.0)))
		row.append(
			milliseconds(func(round): dock.get_node("%GmPanel").send(["weather rain", "weather fog"][round % 2]))
		)
		row.append(milliseconds(func(_round): SkyWorld.open(path)))
		var world := SkyWorld.open(path)
		row.append(milliseconds(func(round): world.set("look/clouds/cover", 0.5 + round * 0.1)))
		same([world.is_edited(), director.get_weather()], [true, &"rain"])
		print("| %d | %.2f | %.2f | %.2f | %.1f | %.1f |" % row)
