extends SceneTree
## What the benchmarks share.

const WORLDS := "res://addons/sky_director/data/worlds/%s.json"
const STEP := 1.0 / 60.0


func median(values: Array) -> float:
	values = values.duplicate()
	values.sort()
	return values[values.size() / 2]


func mean_of(values: Array) -> float:
	return values.reduce(func(sum, value): return sum + value) / float(values.size())


func milliseconds(step: Callable) -> float:
	var started := Time.get_ticks_usec()
	step.call()
	return (Time.get_ticks_usec() - started) / 1000.0


## For one call, in the best of several rounds.
func microseconds(call: Callable, calls := 3000) -> float:
	var best := INF
	for round in 7:
		var started := Time.get_ticks_usec()
		for index in calls:
			call.call()
		best = minf(best, float(Time.get_ticks_usec() - started) / calls)
	return best


func write_world(base: String, patch: Dictionary) -> String:
	FileAccess.open("user://bench.json", FileAccess.WRITE).store_string(JSON.stringify(patch.merged({"extends": base})))
	return "user://bench.json"


## It moves only when it is advanced.
func add_director(world_file := "", parent: Node = root) -> SkyDirector:
	var director := SkyDirector.new()
	director.world_file = world_file
	director.process_callback = SkyDirector.PROCESS_MANUAL
	parent.add_child(director)
	return director


## The probe is only in the library that the benchmark builds, so it cannot be named outright.
func probe(method: StringName) -> int:
	return ClassDB.class_call_static(&"SkyProbe", method)


## In milliseconds. The `change` is made at the start of the first.
func frame_times(count: int, change := func(): pass) -> Array:
	var times := []
	await RenderingServer.frame_post_draw
	for frame in count:
		var started := Time.get_ticks_usec()
		if frame == 0:
			change.call()
		await RenderingServer.frame_post_draw
		times.append((Time.get_ticks_usec() - started) / 1000.0)
	return times
