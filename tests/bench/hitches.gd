extends "bench.gd"
## The worst frame after each sudden change, over the higher of the means on either side of it.

const FRAMES := 10
const ROUNDS := 3
const COMPILATIONS := [
	Performance.PIPELINE_COMPILATIONS_DRAW,
	Performance.PIPELINE_COMPILATIONS_SURFACE,
	Performance.PIPELINE_COMPILATIONS_SPECIALIZATION
]

var camera := Camera3D.new()


func _initialize():
	await process_frame
	camera.position.y = 2.0
	root.add_child(camera)
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.scale = Vector3.ONE * 2000.0
	root.add_child(ground)
	var director := add_director(write_world("earth", {"areaWeather": {"dunes": ["sandstorm"]}}))
	director.process_callback = SkyDirector.PROCESS_IDLE
	var dunes := AreaWeather.new()
	dunes.area = &"dunes"
	dunes.size = Vector3.ONE * 100.0
	dunes.position.x = 500.0
	root.add_child(dunes)

	print("### Hitches at High: ", RenderingServer.get_current_rendering_method())
	print("| Change | Worst frame, first time | Median of the rounds | Pipelines compiled | Shelter refreshes |")
	print("|---|---|---|---|---|")
	var changes := {
		"None": func(): pass,
		"GM jump to night": director.send_command.bind("time 23:00"),
		"GM jump to noon": director.send_command.bind("time 12:00"),
		"Area crossing, into a sandstorm": func(): camera.position.x = 500.0,
		"Weather change, to rain": director.send_command.bind("weather rain"),
		"Lightning": director.strike_lightning.bind(Vector3(500, 0, -300)),
		"Shelter refresh": director.refresh_shelter,
	}
	var results := {}
	for round in ROUNDS:
		camera.position.x = 0.0
		director.send_command("weather clear")
		director.skip(3000.0)
		director.send_command("weather sandstorm dunes")
		await frame_times(FRAMES * 3)
		for title in changes:
			var before := mean_of(await frame_times(FRAMES))
			var counts := [compiled(), director.get_shelter_refreshes()]
			var worst: float = (await frame_times(FRAMES, changes[title])).max()
			counts = [compiled() - counts[0], director.get_shelter_refreshes() - counts[1]]
			var mean := maxf(before, mean_of(await frame_times(FRAMES)))
			results.get_or_add(title, []).append([worst / mean] + counts)
	for title in results:
		var first: Array = results[title][0]
		var usual := median(results[title].map(func(result): return result[0]))
		print("| %s | %.2f | %.2f | %d | %d |" % [title, first[0], usual, first[1], first[2]])
	quit()


## Compatibility does not count them.
func compiled() -> int:
	return COMPILATIONS.map(Performance.get_monitor).reduce(func(sum, count): return sum + count)
