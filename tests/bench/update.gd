extends "bench.gd"
## The time of one `advance(1/60)` from GDScript, beside a script that sets seven properties.
## Scenes named after `--` are timed too, if their root has an `advance(delta)`.

const CALLS := 2000
const ROUNDS := 15
## A title, a world, commands, and whether the camera moves among areas.
const CASES := [
	["earth, day", "earth", [], false],
	["earth, sunset", "earth", ["time 18:10"], false],
	["earth, moonlit night, storm wind", "earth", ["time 22:00", "weather thunder"], false],
	["earth, 60x", "earth", ["time 09:00", "cycle 60"], false],
	["earth, paused", "earth", ["cycle pause"], false],
	["city", "city", [], false],
	["caravan, mid-phase", "caravan", [], false],
	["caravan, in a phase blend", "caravan", ["time 19:16"], false],
	["caravan, blend, rain, moving among areas", "caravan", ["time 19:16", "weather rain"], true],
]

var light := DirectionalLight3D.new()
var environment := Environment.new()
var camera := Camera3D.new()
var hour := 0.0


func _initialize():
	await process_frame
	var elsewhere := SubViewport.new()
	elsewhere.own_world_3d = true
	elsewhere.add_child(light)
	root.add_child(elsewhere)
	root.add_child(camera)
	var headless := DisplayServer.get_name() == "headless"
	print("### One update: ", "headless" if headless else RenderingServer.get_current_rendering_method())
	print("| Case | advance, µs | Seven properties, µs | Ratio | Rust allocations |\n|---|---|---|---|---|")
	for case in CASES:
		await measure(case)
	for path in OS.get_cmdline_user_args():
		var other: Node = load(path).instantiate()
		root.add_child(other)
		await process_frame
		if other.has_method(&"advance"):
			print("| %s | %.2f | | | |" % [path, microseconds(other.advance.bind(STEP), CALLS)])
		other.free()
	quit()


func measure(case: Array):
	var director := add_director(WORLDS % case[1])
	for index in 3 if case[3] else 0:
		var area := AreaWeather.new()
		area.area = director.get_areas()[index]
		area.size = Vector3.ONE * 30.0
		area.position.x = index * 30.0
		director.add_child(area)

	var ours := []
	var theirs := []
	var allocations := []
	var stride := Vector3.RIGHT * 0.03
	for round in ROUNDS:
		for command in ["weather clear"] + case[2]:
			director.send_command(command)
		camera.position.x = 0.0
		# What the director asks the renderer for after a cut arrives within these.
		for frame in 6:
			await process_frame
		var before := probe(&"allocations")
		var started := Time.get_ticks_usec()
		if case[3]:
			for call in CALLS:
				camera.position += stride
				director.advance(STEP)
		else:
			for call in CALLS:
				director.advance(STEP)
		ours.append(float(Time.get_ticks_usec() - started) / CALLS)
		allocations.append(probe(&"allocations") - before)

		started = Time.get_ticks_usec()
		for call in CALLS:
			set_seven_properties(STEP)
		theirs.append(float(Time.get_ticks_usec() - started) / CALLS)
	var row := [case[0], median(ours), median(theirs), median(ours) / median(theirs), median(allocations), CALLS]
	print("| %s | %.2f | %.2f | %.2f | %d in %d frames |" % row)
	director.free()


func set_seven_properties(delta: float) -> void:
	hour += delta * 0.001
	light.rotation = Vector3(-hour, 0.5, 0.0)
	light.light_color = Color(1.0, 0.9, hour)
	light.light_energy = hour
	environment.ambient_light_color = Color(0.4, 0.5, hour)
	environment.ambient_light_energy = hour
	environment.fog_light_color = Color(0.6, 0.7, hour)
	environment.fog_density = hour
