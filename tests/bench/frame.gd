extends SceneTree
## The time that a sky adds to a frame, over a plain background, beside Godot's PhysicalSkyMaterial.
## Half the view is sky, and a two-hour day is running. Scenes named after `--` are timed too.

const WORLDS := "res://addons/sky_director/data/worlds/%s.json"
const PLAIN := "Plain background"
const STOCK := "PhysicalSkyMaterial, moving sun"
const WARM_UP := 14
const FRAMES := 20
## A title, a world, a quality and commands.
const CASES := [
	["Low, clear day", "earth", 0, ["weather clear"]],
	["Mid, clear day", "earth", 1, ["weather clear"]],
	["High, clear day", "earth", 2, ["weather clear"]],
	["Ultra, clear day", "earth", 3, ["weather clear"]],
	["Low, moonlit night", "earth", 0, ["weather clear", "time 22:00"]],
	["High, moonlit night", "earth", 2, ["weather clear", "time 22:00"]],
	["High, overcast", "earth", 2, ["weather overcast"]],
	["High, thunderstorm", "earth", 2, ["weather thunder"]],
	["High, sandstorm", "earth", 2, ["weather sandstorm"]],
	["High, snow", "earth", 2, ["weather snow"]],
	["High, caravan", "caravan", 2, ["weather clear"]],
]

var moving_sun: DirectionalLight3D
## The stock sky adds so little on Compatibility that noise needs more rounds to even out.
var rounds := 9 if RenderingServer.get_current_rendering_method() == "gl_compatibility" else 3


func _initialize():
	build_ground()
	var contenders := {PLAIN: stock.bind(false), STOCK: stock.bind(true)}
	for case in CASES:
		contenders[case[0]] = ours.bind(case)
	for path in OS.get_cmdline_user_args():
		contenders[path] = func(): return load(path).instantiate()

	# Rounds take turns, so that a busy moment on the machine falls on all alike.
	var means := {}
	var spikes := {}
	for round in rounds:
		for title in contenders:
			var sky: Node = contenders[title].call()
			root.add_child(sky)
			await frame_times(WARM_UP)
			var mean := mean_of(await frame_times(FRAMES))
			means.get_or_add(title, []).append(mean)
			if sky is SkyDirector:
				sky.skip_hours(0.25)
				spikes.get_or_add(title, []).append((await frame_times(12)).max() / mean)
			sky.free()
	report(means, spikes)
	quit()


func _process(delta):
	if is_instance_valid(moving_sun):
		moving_sun.rotate_x(delta * TAU / 7200.0)


func report(means: Dictionary, spikes: Dictionary):
	var plain := median(means[PLAIN])
	print("### Frame time: %s, over a plain %.1f ms" % [RenderingServer.get_current_rendering_method(), plain])
	print("| Sky | Added, ms | Share of PhysicalSkyMaterial | Worst frame of a refresh |\n|---|---|---|---|")
	for title in means.keys().slice(1):
		var added := median(means[title]) - plain
		var spike := "%.2fx" % median(spikes[title]) if title in spikes else ""
		print("| %s | %.1f | %.2f | %s |" % [title, added, added / (median(means[STOCK]) - plain), spike])


func build_ground():
	var camera := Camera3D.new()
	camera.position.y = 2.0
	root.add_child(camera)
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.scale = Vector3.ONE * 2000.0
	root.add_child(ground)


func stock(with_sky: bool) -> Node:
	var node := WorldEnvironment.new()
	node.environment = Environment.new()
	node.environment.background_mode = Environment.BG_SKY if with_sky else Environment.BG_COLOR
	if with_sky:
		node.environment.sky = Sky.new()
		node.environment.sky.sky_material = PhysicalSkyMaterial.new()
	moving_sun = DirectionalLight3D.new()
	moving_sun.shadow_enabled = true
	moving_sun.rotation = Vector3(-0.6, 1.0, 0.0)
	node.add_child(moving_sun)
	return node


func ours(case: Array) -> Node:
	var director := SkyDirector.new()
	director.world_file = WORLDS % case[1]
	director.day_length_minutes = 120.0
	director.quality = case[2]
	for command in case[3]:
		director.send_command(command)
	return director


func frame_times(count: int) -> Array:
	var times := []
	await RenderingServer.frame_post_draw
	for frame in count:
		var started := Time.get_ticks_usec()
		await RenderingServer.frame_post_draw
		times.append((Time.get_ticks_usec() - started) / 1000.0)
	return times


func mean_of(values: Array) -> float:
	return values.reduce(func(sum, value): return sum + value) / values.size()


func median(values: Array) -> float:
	values.sort()
	return values[values.size() / 2]
