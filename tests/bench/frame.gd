extends "bench.gd"
## The time that a sky adds to a frame, over a plain background, beside Godot's PhysicalSkyMaterial.
## Half the view is sky, and a two-hour day is running. Scenes named after `--` are timed too.

const PLAIN := "Plain background"
const STOCK := "PhysicalSkyMaterial, moving sun"
const WARM_UP := 14
const FRAMES := 14
const ROUNDS := 5
## A title, a world, a quality and commands.
const CASES := [
	["Low, clear day", "earth", 0, ["weather clear"]],
	["Mid, clear day", "earth", 1, ["weather clear"]],
	["High, clear day", "earth", 2, ["weather clear"]],
	["Ultra, clear day", "earth", 3, ["weather clear"]],
	["Low, moonlit night", "earth", 0, ["weather clear", "time 22:00"]],
	["High, moonlit night", "earth", 2, ["weather clear", "time 22:00"]],
	["High, caravan", "caravan", 2, ["weather clear"]],
]

var moving_sun: DirectionalLight3D


func _initialize():
	build_ground()
	var contenders := {PLAIN: stock.bind(false), STOCK: stock.bind(true)}
	var states := ["wind", "overcast", "fog", "rain", "thunder", "snow", "dust_haze", "sandstorm"]
	for case in CASES + states.map(func(state): return ["High, " + state, "earth", 2, ["weather " + state]]):
		contenders[case[0]] = ours.bind(case)
	for path in OS.get_cmdline_user_args():
		contenders[path] = func(): return load(path).instantiate()

	# Rounds take turns, so that a busy moment on the machine falls on all alike.
	var means := {}
	var spikes := {}
	for round in ROUNDS:
		for title in contenders:
			var sky: Node = contenders[title].call()
			root.add_child(sky)
			await frame_times(WARM_UP)
			var times := await frame_times(FRAMES)
			means.get_or_add(title, []).append(mean_of(times))
			spikes.get_or_add(title, []).append(times.max() / mean_of(times))
			sky.free()
	report(means, spikes)
	quit()


func _process(delta):
	if is_instance_valid(moving_sun):
		moving_sun.rotate_x(delta * TAU / 7200.0)


func report(means: Dictionary, spikes: Dictionary):
	# Noise only ever adds, so each sky is judged by its best round.
	var plain: float = means[PLAIN].min()
	print("### Frame time: %s, over a plain %.1f ms" % [RenderingServer.get_current_rendering_method(), plain])
	print("| Sky | Added, ms | Share of PhysicalSkyMaterial | Worst frame over the mean |\n|---|---|---|---|")
	for title in means.keys().slice(1):
		var added: float = means[title].min() - plain
		var spike := "%.2f" % median(spikes[title])
		print("| %s | %.1f | %.2f | %s |" % [title, added, added / (means[STOCK].min() - plain), spike])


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
