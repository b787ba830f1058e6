extends "bench.gd"
## How an update, a load and a query grow with their input. Ratios are to the first row of each group.

var camera := Camera3D.new()
var first := {}


func _initialize():
	await process_frame
	root.add_child(camera)
	print(
		"### Scale\n| Input | Load, ms | Rust heap, kB | Update, µs | Ratio | Worst update, µs |\n|---|---|---|---|---|---|"
	)
	add_director().free()
	for count in [1, 100, 1000, 10000]:
		await measure("areas", count, {"areas": numbered(count, {})})
	for count in [1, 8, 64]:
		var moons := numbered(count, {"orbit": {}}).merged({"moon": null})
		for index in count:
			moons["n%d" % index].orbit = {"periodDays": 3.0 + index * 0.7, "phase": fmod(0.5 + index * 0.618, 1.0)}
		await measure("moons at night", count, {"planet": {"moons": moons}}, ["time 23:00"])
	for speed in ["1", "pause", "10", "60", "600", "3600"]:
		await measure("speed", speed, {}, ["cycle " + speed])
	for weather in ["clear", "wind", "overcast", "fog", "rain", "thunder", "snow", "dust_haze", "sandstorm"]:
		await measure("weather", weather, {}, ["weather " + weather])
	for case in [
		["AreaWeather, walking", "AreaWeather", 0],
		["AreaWeather, one moving", "AreaWeather", 1],
		["SkyLantern", "SkyLantern", 0]
	]:
		for count in [1, 1000]:
			await measure(case[0], count, {"areas": numbered(20, {})}, [], scatter.bind(case[1], count), case[2])

	print("\n| Forecast slots | ms | µs a slot |\n|---|---|---|")
	var director := add_director()
	for slots in [1, 10000, 100000]:
		var time := microseconds(director.get_forecast.bind(&"", slots), maxi(1, 2000 / slots))
		print("| %d | %.3f | %.2f |" % [slots, time / 1000.0, time / slots])
	quit()


func numbered(count: int, entry: Dictionary) -> Dictionary:
	var entries := {}
	for index in count:
		entries["n%d" % index] = entry.duplicate()
	return entries


func scatter(director: SkyDirector, kind: String, count: int):
	for index in count:
		var node: Node3D = ClassDB.instantiate(kind)
		node.set("area", "n%d" % (index % 20))
		node.set("size", Vector3.ONE * 60.0)
		node.position = Vector3(index % 32 * 100.0, 0.0, index / 32 * 100.0)
		node.add_child(OmniLight3D.new() if kind == "SkyLantern" else Node.new())
		director.add_child(node)


## Each round is 100 s of walking across the edge of the first box.
func measure(
	group: String, input, patch: Dictionary, commands := [], furnish := func(_director): pass, moves_a_box := false
):
	var path := write_world("earth", patch)
	var director := add_director()
	var bytes := probe(&"bytes")
	var load_time := milliseconds(director.load_world.bind(path))
	furnish.call(director)
	await process_frame
	bytes = probe(&"bytes") - bytes
	var walker: Node3D = director.get_child(0) if moves_a_box else camera
	var means := []
	var worsts := []
	for round in 7:
		for command in ["reset", "time 09:00"] + commands:
			director.send_command(command)
		director.skip(fmod(1150.0 - fmod(director.get_elapsed(), 600.0), 600.0))
		camera.position.x = 0.0
		var total := 0
		var worst := 0
		for frame in 6000:
			walker.position.x = frame * 0.008
			var started := Time.get_ticks_usec()
			director.advance(STEP)
			var took := Time.get_ticks_usec() - started
			total += took
			worst = maxi(worst, took)
		means.append(total / 6000.0)
		worsts.append(worst)
	var ratio: float = median(means) / first.get_or_add(group, median(means))
	print(
		(
			"| %s: %s | %.1f | %d | %.2f | %.2f | %d |"
			% [group, input, load_time, bytes / 1000, median(means), ratio, median(worsts)]
		)
	)
	director.free()
