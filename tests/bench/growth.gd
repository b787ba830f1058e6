extends "bench.gd"
## How costs grow with the game's own scene: with the number of props that have helpers, and with its size.

const COUNTS := [500, 5000]
const FRAMES := 10

var mesh := BoxMesh.new()


func _initialize():
	await process_frame
	OS.low_processor_usage_mode_sleep_usec = 0
	mesh.material = StandardMaterial3D.new()
	mesh.material.emission_enabled = true
	root.add_child(Camera3D.new())
	var director := add_director()
	print("### Ten times the props: %d over %d" % [COUNTS[1], COUNTS[0]])
	print("| Each prop has | Ground | Adding | Running | Freeing | In all, µs a prop |\n|---|---|---|---|---|---|")
	for helper in [&"SkySurfaces", &"SkyLantern", &"SkyMarker", &"SkyNameplate", &"SkySchedule", &"AreaWeather"]:
		for weather in [&"clear", &"rain"]:
			director.force_weather(weather)
			director.skip(3000.0)
			await compare(director, helper, "wet" if weather == &"rain" else "dry")
	director.free()

	print("\n### A setter and an update, over an update alone")
	print("| Nodes | Unchanged `drive_particles` | Unchanged `speed` | Flipping `drive_fog` | Adding a light |")
	print("|---|---|---|---|---|")
	for count in [0, 50000]:
		time_setters(count)
	quit()


func compare(director: SkyDirector, helper: StringName, ground: String):
	var best := [[INF, INF, INF], [INF, INF, INF]]
	for round in 3:
		for size in 2:
			var times := await life_of_props(director, helper, COUNTS[size])
			best[size] = range(3).map(func(stage): return minf(best[size][stage], times[stage]))
	var ratios := range(3).map(func(stage): return best[1][stage] / best[0][stage])
	var each: float = mean_of(best[1]) * 3.0 / COUNTS[1]
	print("| `%s` | %s | %.1f | %.1f | %.1f | %.0f |" % ([helper, ground] + ratios + [each]))


## In microseconds: adding them with an update after each, some frames through a dusk, and freeing them.
func life_of_props(director: SkyDirector, helper: StringName, count: int) -> Array:
	var level := Node3D.new()
	root.add_child(level)
	director.preview_time = 12.0
	director.advance(2.0)
	var marks := [Time.get_ticks_usec()]
	for index in count:
		level.add_child(make_prop(helper, index))
		director.advance(0.0)
	await process_frame
	marks.append(Time.get_ticks_usec())
	director.preview_time = 23.0
	for frame in FRAMES:
		director.advance(0.1)
		await process_frame
	marks.append(Time.get_ticks_usec())
	level.free()
	await process_frame
	marks.append(Time.get_ticks_usec())
	return range(3).map(func(stage): return float(marks[stage + 1] - marks[stage]))


func make_prop(helper: StringName, index: int) -> Node3D:
	var prop := MeshInstance3D.new()
	prop.mesh = mesh
	prop.position = Vector3(index % 70, 0.0, -index / 70.0) * 30.0
	var node: Node = ClassDB.instantiate(helper)
	node.set("size", Vector3.ONE * 20.0)
	node.set("text", "Ox")
	prop.add_child(node)
	if helper == &"SkyLantern":
		prop.add_child(OmniLight3D.new())
	return prop


func time_setters(count: int):
	var level := Node3D.new()
	for group in count / 100:
		level.add_child(Node3D.new())
		for index in 99:
			level.get_child(-1).add_child(Node3D.new())
	root.add_child(level)
	level.add_child(DirectionalLight3D.new())
	var director := add_director()
	var spare := DirectionalLight3D.new()
	var changes := [
		func(): pass,
		func(): director.drive_particles = true,
		func(): director.speed = 1.0,
		func(): director.drive_fog = not director.drive_fog,
		func(): (level.remove_child if spare.get_parent() else level.add_child).call(spare),
	]
	var change_and_update := func(change: Callable):
		change.call()
		director.advance(STEP)
	var times := changes.map(func(change): return microseconds(change_and_update.bind(change), 1000))
	print("| %d | %.2f | %.2f | %.0f | %.0f |" % ([count] + times.slice(1).map(func(time): return time / times[0])))
	spare.free()
	director.free()
	level.free()
