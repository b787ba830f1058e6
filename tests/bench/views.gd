extends "bench.gd"
## The time that the sky adds to a frame with one view, and with four of the same size, far apart.

const SIZE := Vector2i(480, 270)
const WARM_UP := 14
const FRAMES := 14
const ROUNDS := 5
const STATES := ["clear", "rain", "snow"]
const PLAIN := "plain"


func _initialize():
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.scale = Vector3.ONE * 4000.0
	root.add_child(ground)

	# Rounds take turns, so that a busy moment on the machine falls on all alike.
	var means := {}
	for round in ROUNDS:
		for count in [1, 4]:
			for state in [PLAIN] + STATES:
				var scene := build(count, state)
				root.add_child(scene)
				await frame_times(WARM_UP)
				means.get_or_add([count, state], []).append(mean_of(await frame_times(FRAMES)))
				scene.free()
	print("### Views: %s" % RenderingServer.get_current_rendering_method())
	print("| Weather | One adds, ms | Four add, ms | Ratio |\n|---|---|---|---|")
	for state in STATES:
		var added := [1, 4].map(func(count): return means[[count, state]].min() - means[[count, PLAIN]].min())
		print("| %s | %.1f | %.1f | %.1f |" % [state, added[0], added[1], added[1] / added[0]])
	quit()


func build(count: int, state: String) -> Node:
	var scene := Node.new()
	for index in count:
		var screen := SubViewport.new()
		screen.size = SIZE
		screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		var camera := Camera3D.new()
		camera.position = Vector3(index * 200.0, 2.0, 0.0)
		screen.add_child(camera)
		scene.add_child(screen)
	if state == PLAIN:
		var sun := DirectionalLight3D.new()
		sun.shadow_enabled = true
		sun.rotation = Vector3(-0.6, 1.0, 0.0)
		scene.add_child(sun)
	else:
		var director := SkyDirector.new()
		director.day_length_minutes = 120.0
		director.start_weather = state
		scene.add_child(director)
	return scene
