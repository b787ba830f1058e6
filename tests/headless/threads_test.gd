extends "../case.gd"
## Workers, sub-thread process groups, and handlers that free what called them.

const NODES := [
	&"SkyDirector",
	&"AreaWeather",
	&"SkyInterior",
	&"SkyView",
	&"SkyLantern",
	&"SkyMarker",
	&"SkyNameplate",
	&"SkySchedule",
	&"SkySurfaces",
	&"SkyTelegraph",
	&"SkyboxTime",
]


class Worker:
	extends Node3D
	var work: Callable
	var threads := {}

	func _process(_delta):
		threads[OS.get_thread_caller_id()] = true
		work.call()


class Stamper:
	extends Logger
	var sky: SkyDirector
	var stamps := []

	func _log_error(_function, _file, _line, _code, _rationale, _editor_notify, _error_type, _backtraces):
		stamps.append(sky.get_time_of_day())


func on_a_worker(work: Callable):
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func test_every_node_can_be_instantiated_and_freed_on_a_worker():
	var level := Node3D.new()
	for type in NODES:
		add(ClassDB.instantiate(type), {"name": type, "world_file": CARAVAN, "start_time": 23.0}, level).owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var task := WorkerThreadPool.add_group_task(func(_index): scene.instantiate().free(), 40)
	WorkerThreadPool.wait_for_group_task_completion(task)
	level = add(on_a_worker(scene.instantiate))
	same([level.get_node("SkyDirector").get_phase(), level.get_node("SkyLantern").get_level()], [&"night", 1.0])


func test_every_node_can_live_and_be_set_in_a_sub_thread_group():
	add(Camera3D.new())
	var group := Worker.new()
	group.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
	group.position.z = -5.0
	var nodes := {}
	for type in NODES:
		nodes[type] = add(ClassDB.instantiate(type), {}, group)
	var lamp: OmniLight3D = add(OmniLight3D.new(), {}, group)
	add(MeshInstance3D.new(), {"mesh": BoxMesh.new()}, group)
	var sky: SkyDirector = nodes.SkyDirector
	var heard_on := {}
	sky.weather_changed.connect(func(_area, _weather): heard_on[OS.get_thread_caller_id()] = true)
	group.work = func():
		group.position.x += 0.01
		nodes.SkyNameplate.text = "Ox"
		nodes.AreaWeather.size += Vector3.ONE
		nodes.SkyInterior.darkness = 0.5
		nodes.SkyTelegraph.progress += 0.01
		nodes.SkySchedule.hour += 0.1
		nodes.SkyboxTime.fixed_time = 0
		nodes.SkyMarker.color = Color.RED
		[nodes.SkyLantern, nodes.SkyMarker, nodes.SkySurfaces].map(func(helper): helper.refresh())
		sky.force_weather(&"snow")
		sky.drive_fog = false
		sky.get_render_payload()
	add(group)
	await frames(150)
	check(not OS.get_main_thread_id() in group.threads, "the group ran on workers")
	same(heard_on.keys(), [OS.get_main_thread_id()], "signals come on the main thread")
	same([nodes.SkyNameplate.get_child(0, true).visible, sky.get_shown_time_of_day()], [true, 0.0])
	same([environment_of(sky).fog_enabled, live_particles(sky) > 0, lamp.light_energy > 0.0], [false, true, true])
	near(sky.get_elapsed(), 2.5, 0.05)


func test_a_worker_gets_the_same_answers_as_the_main_thread():
	add(Camera3D.new())
	add(AreaWeather.new(), {"area": &"clay_cut", "size": Vector3.ONE})
	var sky := add_director({"start_time": 23.0})
	var queries := ClassDB.class_get_method_list(&"SkyDirector", true).filter(
		func(method): return method.args.size() == method.default_args.size() and method.return.type != TYPE_NIL
	)
	check(queries.size() > 60, "every getter is asked")
	var ask := func(): return queries.map(func(method): return sky.call(method.name))
	same(on_a_worker(ask), ask.call())
	same(on_a_worker(sky.get_area_at.bind(Vector3.ZERO)), &"clay_cut")
	expect_log("get_sky_openness: only the main thread may ask the colliders")
	on_a_worker(sky.get_sky_openness.bind(Vector3.ZERO))


func test_workers_may_read_and_command_while_the_main_thread_runs_and_waits_for_them_in_a_handler():
	var sky := add_director({"process_callback": SkyDirector.PROCESS_IDLE, "paused": true})
	var answers := record(sky.command_answered)
	var in_handlers := []
	sky.day_changed.connect(func(day): in_handlers.append(on_a_worker(sky.get_day) >= day))
	var work := func(_index):
		for round in 250:
			sky.skip_hours(6.0)
			sky.light_scale = sky.speed + sky.get_modifiers().stealth_bonus
			sky.save_state()
	var task := WorkerThreadPool.add_group_task(work, 4, 4, true)
	while not WorkerThreadPool.is_group_task_completed(task):
		sky.drive_particles = not sky.drive_particles
		await frames(1)
	WorkerThreadPool.wait_for_group_task_completion(task)
	await frames(1)
	same([sky.get_day(), answers.size(), in_handlers.size(), false in in_handlers], [250, 1000, 250, false])


func test_the_level_may_be_freed_in_any_handler():
	var causes := {
		&"day_changed": func(sky): sky.skip_hours(24.0),
		&"phase_changed": func(sky): sky.set(&"speed", 1e5),
		&"command_answered": func(sky): sky.set(&"paused", true),
		&"world_changed": func(sky): sky.set(&"world_file", ""),
		&"lightning_struck": func(sky): sky.strike_lightning(Vector3.ZERO),
		&"child_entered_tree": func(sky): sky.set(&"drive_light", true),
		&"due": func(sky): sky.advance(1e4),
	}
	for signal_name in causes:
		var level: Node = add(Node.new())
		var own: Environment = add(WorldEnvironment.new(), {"environment": Environment.new()}, level).environment
		var sky := add_director({"process_callback": SkyDirector.PROCESS_IDLE, "drive_light": false}, level)
		var schedule: SkySchedule = add(SkySchedule.new(), {}, level)
		# Godot itself does not let a node be freed while it adds a child.
		var flags := CONNECT_DEFERRED if signal_name == &"child_entered_tree" else 0
		var source: Node = schedule if signal_name == &"due" else sky
		source.connect(signal_name, func(..._arguments): level.free(), flags | CONNECT_ONE_SHOT)
		causes[signal_name].call(sky)
		await frames(4)
		same([level, sky, schedule].map(is_instance_valid), [false, false, false], signal_name)
		same([own.fog_enabled, SkyDirector.find(self)], [false, null], signal_name)


func test_a_logger_may_ask_the_director_the_time():
	var sky := add_director()
	var stamper := Stamper.new()
	stamper.sky = sky
	OS.add_logger(stamper)
	for part in ["skip: -1", "get_weather: there is no area", "quality: 9", "unreadable"]:
		expect_log(part)
	sky.skip(-1.0)
	sky.get_weather(&"moon")
	sky.quality = 9
	sky.world_file = "res://nowhere.json"
	OS.remove_logger(stamper)
	same(stamper.stamps, [9.0, 9.0, 9.0, 9.0])
