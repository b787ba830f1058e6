extends "../network/machines_case.gd"
## Seeded random steps on a server and two clients, in a game that meddles. SKY_SOAK_STEPS sets how many.

const STEPS_IN_A_FRAME := 12
const MOST_NODES := 40
const AREAS := {"marsh": {"water": {}}, "dunes": {}}
const HELPERS := [
	&"AreaWeather",
	&"SkyInterior",
	&"SkyLantern",
	&"SkyMarker",
	&"SkyNameplate",
	&"SkySchedule",
	&"SkySurfaces",
	&"SkyTelegraph",
	&"SkyView",
	&"SkyboxTime",
	&"DirectionalLight3D",
	&"WorldEnvironment",
	&"OmniLight3D",
	&"MeshInstance3D",
	&"Camera3D",
	&"Node3D",
]


## Whether a write conflicts depends on what is driven just then, so each such warning is allowed as it comes.
class Conflicts:
	extends Logger
	var allow: Callable
	var count := 0

	func _log_error(_function, _file, _line, code, rationale, _editor_notify, _error_type, _backtraces):
		if "is driven by a SkyDirector" in code + rationale:
			allow.call("is driven by a SkyDirector")
			count += 1


var random := RandomNumberGenerator.new()
var worlds := []
var skies: Array[SkyDirector] = []
var saves := []
var props := []
var stages := []
## The game's own sun and environment, and what it last wrote to them.
var sun := DirectionalLight3D.new()
var air := Environment.new()
var last_writes := {}
var counts := {"freed in handlers": 0, "made on workers": 0}


func pick(items: Array):
	return items[random.randi() % items.size()]


func anywhere() -> Vector3:
	return Vector3(random.randfn(0, 20), random.randfn(0, 3), random.randfn(0, 20))


func new_sky(machine: Node, world: String) -> SkyDirector:
	var sky := add_sky(machine, {"world_file": world})
	sky.sync_failed.connect(func(_reason): expect_log("cannot follow its server"))
	sky.phase_changed.connect(func(_phase): sky.send_command("status"))
	sky.weather_changed.connect(func(area, _weather): sky.get_ground(area if area in sky.get_areas() else &""))
	return sky


func command(sky: SkyDirector):
	var states: Array = Array(sky.get_weather_states()) + ["auto", "hail"]
	var lines := [
		"time %s" % pick(sky.get_phases()),
		"time %02d:%02d" % [random.randi() % 25, random.randi() % 60],
		"cycle %s" % pick(["run", "pause", "1", "60", "3600", "1000000", "0.001", "-1"]),
		"weather %s %s" % [pick(states), pick(["", "marsh", "dunes", "moor"])],
		"date %+d" % random.randi_range(-400, 400),
		"season %s" % pick(sky.get_seasons()),
		pick(["reset", "status", "help", "?"]),
	]
	sky.send_command(pick(lines))


func setter(sky: SkyDirector):
	match random.randi() % 7:
		0:
			sky.skip(pow(10.0, random.randf() * 8.0))
		1:
			sky.strike_lightning(anywhere() * 10.0)
		2:
			sky.latitude = random.randf_range(-90, 90)
		3:
			sky.day_length_minutes = pick([0.0, 0.001, 1.0, 1440.0])
		4:
			sky.weather_seed = random.randi()
		5 when sky.get_weather_states():
			sky.force_weather(
				pick(sky.get_weather_states()), pick([&"", &"marsh"]), random.randf() * 60, random.randf() * 60
			)
		_:
			sky.skip_to(random.randf() * 24.0)


func override(sky: SkyDirector):
	var choices := {
		"fixed_time": pick([-1, -1, 0, 86400]),
		"preview_time": pick([-1.0, -1.0, random.randf() * 24.0]),
		"preview_weather": pick(Array(sky.get_weather_states()) + [&"", &""]),
		"quality": random.randi() % 4,
		"north": random.randf() * 360.0,
		"exposure": pick([0.0, 1.0, 1000.0]),
		"fog_scale": pick([0.0, 1.0, 1000.0]),
		"viewer": pick(alive().filter(func(prop): return prop is Node3D) + [null]),
		"key_light": pick(alive().filter(func(prop): return prop is DirectionalLight3D) + [null]),
	}
	choices.reduce_flashing = random.randf() < 0.75
	for driver in ["light", "sky", "fog", "ambient", "particles", "sound"]:
		choices["drive_" + driver] = random.randf() < 0.75
	var property: String = pick(choices.keys())
	sky.set(property, choices[property])


func load_or_save(sky: SkyDirector):
	match random.randi() % 12:
		0:
			var world: String = pick(worlds)
			for each in skies if random.randf() < 0.8 else [sky]:
				each.load_world(world)
		1, 2, 3, 4:
			saves[random.randi() % saves.size()] = sky.save_state()
		_:
			sky.load_state(pick(saves))


func alive() -> Array:
	props = props.filter(func(prop): return is_instance_valid(prop) and not prop.is_queued_for_deletion())
	return props


func change_a_node():
	var parent: Node = pick(alive() + stages)
	var prop: Node = pick(props) if props else null
	var choice := random.randi() % 6
	if choice < 3 and props.size() < MOST_NODES or not prop:
		prop = ClassDB.instantiate(pick(HELPERS))
		var values := {"position": anywhere(), "mesh": BoxMesh.new(), "area": pick([&"marsh", &"dunes"]), "text": "A"}
		if prop is AreaWeather or prop is SkyInterior:
			values.size = anywhere().abs() + Vector3.ONE
		props.append(add(prop, values, parent))
	elif choice == 3 and prop != parent and not prop.is_ancestor_of(parent):
		prop.reparent(parent, false)
	elif choice == 4:
		prop.queue_free()
	elif choice == 5:
		prop.free()
	else:
		prop.set("position", anywhere())


func write_a_driven_value(_sky: SkyDirector):
	var color := Color(random.randf(), random.randf(), random.randf())
	var write: Array = pick(
		[
			[sun, "light_energy", random.randf()],
			[sun, "light_color", color],
			[air, "fog_density", random.randf()],
			[air, "fog_light_color", color],
			[air, "ambient_light_color", color],
		]
	)
	write[0].set(write[1], write[2])
	last_writes[write.slice(0, 2)] = write[0].get(write[1])
	if alive():
		var prop: Node = pick(props)
		prop.set("light_energy", random.randf())
		prop.set("material_overlay", pick([null, StandardMaterial3D.new()]))
		if prop.has_method(&"refresh"):
			prop.refresh()


## A level with a director of its own, which one of its own signals frees.
func free_in_a_handler(sky: SkyDirector):
	var level: Node = add(Node3D.new(), {}, sky.get_parent())
	var own := add_director({"network_mode": SkyDirector.NETWORK_LOCAL}, level)
	var schedule: SkySchedule = add(SkySchedule.new(), {"director": own}, level)
	add(SkyLantern.new(), {"director": own}, add(OmniLight3D.new(), {}, level))
	var doomed: Array = [level] + ([pick(props)] if alive() else [])
	var free_them := func(..._arguments):
		doomed.map(func(node): node.free())
		counts["freed in handlers"] += 1
	pick([own.day_changed, own.command_answered, schedule.due]).connect(free_them)
	own.skip_hours(30.0)


## It is made from a prop as that stands, with whatever is on loan in it.
func instantiate_on_a_worker(_sky: SkyDirector):
	if not alive() or props.size() >= MOST_NODES:
		return
	var scene := PackedScene.new()
	scene.pack(pick(props))
	var made := []
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): made.append(scene.instantiate())))
	props.append(add(made[0], {}, pick(stages)))
	counts["made on workers"] += 1


func change_a_machine(index: int):
	var sky := skies[index]
	var machine: Node = stages[index]
	match random.randi() % 4:
		0:
			var world := sky.world_file
			sky.free()
			skies[index] = new_sky(machine, world)
		1:
			machine.remove_child(sky)
			machine.add_child(sky)
		2 when index > 0 and machine.multiplayer.multiplayer_peer is ENetMultiplayerPeer:
			machine.multiplayer.multiplayer_peer.close()
			machine.multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
			# The server must hear of it before it next writes to that peer.
			await frames(2)
		_ when index > 0 and machine.multiplayer.multiplayer_peer is OfflineMultiplayerPeer:
			skies[0].grant_gm(await join(machine))


func is_sane(sky: SkyDirector) -> bool:
	var light := sky.get_driven_light()
	var node := sky.get_driven_environment()
	var shown := [
		sky.get_render_payload(), sky.get_modifiers(), sky.get_ground(), sky.get_wind(), sky.get_time_of_day()
	]
	shown.append([light.basis, light.light_color, light.light_energy] if light else [])
	shown.append([node.environment.ambient_light_color, node.environment.fog_depth_end] if node else [])
	return RegEx.create_from_string("\\b(nan|inf)\\b").search(str(shown)) == null


## Objects, the megabytes that the process holds, and the engine's own count of them, with no prop left.
func footprint() -> Array:
	for prop in alive():
		if is_instance_valid(prop):
			prop.free()
	await frames(5)
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ)
	var bytes := int(status.get_line().get_slice(" ", 1)) * 4096 if status else OS.get_static_memory_usage()
	var engine := OS.get_static_memory_usage() + Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED)
	return [Performance.get_monitor(Performance.OBJECT_COUNT), bytes / 1e6, engine / 1e6]


func test_random_steps_bring_no_error_no_nan_and_no_growth():
	var is_headless := DisplayServer.get_name() == "headless"
	var steps := int(OS.get_environment("SKY_SOAK_STEPS")) if OS.has_environment("SKY_SOAK_STEPS") else 6000
	steps = steps if is_headless else steps / 5
	random.seed = 2027
	for base in ["earth", "caravan", "city", "airless", "two_moons"]:
		worlds.append(write_file("soak_%s.json" % base, JSON.stringify({"extends": base, "areas": AREAS})))
	var conflicts := Conflicts.new()
	conflicts.allow = expect_log
	OS.add_logger(conflicts)
	add(sun)
	add(WorldEnvironment.new(), {"environment": air})
	for index in 3:
		stages.append(add_machine())
		skies.append(new_sky(stages[index], worlds[0]))
	saves = range(8).map(func(_slot): return skies[0].save_state())
	host(stages[0])
	stages[0].multiplayer.server_relay = false
	var footprints := []
	var faults := 0
	for step in steps:
		var sky: SkyDirector = pick(skies)
		var roll := random.randf()
		if roll < 0.01:
			await change_a_machine(skies.find(sky))
		elif roll < 0.35:
			change_a_node()
		elif roll < 0.45:
			pick([write_a_driven_value, write_a_driven_value, free_in_a_handler, instantiate_on_a_worker]).call(sky)
		else:
			# A typed setter logs a refusal, which a flood from a client would earn.
			pick([command, command, override, load_or_save] + ([setter] if sky == skies[0] else [])).call(sky)
		if step % STEPS_IN_A_FRAME == 0:
			await frames(1)
			faults += int(not skies.all(is_sane))
		if (step + 1) % (steps / 4) == 0:
			footprints.append(await footprint())
	print("measured objects and megabytes after each quarter of %d steps: %s" % [steps, footprints])
	skies.map(func(sky): sky.free())
	OS.remove_logger(conflicts)
	counts.conflicts = conflicts.count
	print("measured ", counts)
	check(counts.values().min() > 0, str(counts))
	for place in last_writes:
		same(place[0].get(place[1]), last_writes[place], "the game's last " + place[1])
	same(faults, 0, "frames with a NaN")
	check(footprints[3][0] < footprints[1][0] + 60, "objects")
	check(footprints[3][2] < footprints[1][2] + 10.0, "the engine's memory")
	# A graphics driver keeps caches of its own.
	check(footprints[3][1] < footprints[1][1] + (4.0 if is_headless else 100.0), "the process's memory")
