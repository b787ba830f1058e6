extends "case.gd"
## Real processes: the demo as a dedicated server and as its clients, and the Rust example.

var listener := TCPServer.new()
var processes := []


func _exit_tree():
	for process in processes.filter(OS.is_process_running):
		OS.kill(process)


func start_demo(arguments: Array) -> StreamPeerTCP:
	if not listener.is_listening():
		listener.listen(0, LOOPBACK)
	var godot := ["--headless", "--quiet", "--path", ProjectSettings.globalize_path("res://")]
	godot += ["--script", "res://tests/network/puppet.gd", "--", str(listener.get_local_port())]
	processes.append(OS.create_process(OS.get_executable_path(), godot + arguments))
	await until(listener.is_connection_available, "the process to start", 60.0)
	return listener.take_connection()


func ask(puppet: StreamPeerTCP, expression: String):
	puppet.put_var(expression)
	return puppet.get_var()


func all_show(puppets: Array, director: String, shown: Array) -> bool:
	return puppets.all(func(puppet): return ask(puppet, "reading(%s)" % director).shown == [true, true] + shown)


## In real seconds.
func spread(puppets: Array) -> float:
	var starts := puppets.map(func(puppet): return ask(puppet, "reading(sky)").started)
	return starts.max() - starts.min()


func test_a_dedicated_server_and_three_clients_share_one_sky():
	var port := "--port=%d" % free_port()
	var server := await start_demo(["--server", port])
	var granted := await start_demo(["--join", port])
	var guest := await start_demo(["--join", port])
	await until(all_show.bind([server, granted, guest], "sky", [&"day", &"clear"]), "the first two clients")

	ask(server, "sky.grant_gm(%d)" % ask(granted, "root.multiplayer.get_unique_id()"))
	for path in ["Phases/night", "Weather/rain", "Cycle/10x"]:
		ask(granted, 'press("%s")' % path)
	await until(all_show.bind([server, granted, guest], "sky", [&"night", &"rain"]), "the GM's buttons")
	ask(guest, 'press("Phases/day")')
	ask(guest, 'press("Weather/snow")')
	var answer := 'arena.get_node("Overlay/GmPanel").get_node("%Answer").get_parsed_text()'
	await until(func(): return "only the server" in ask(guest, answer), "the guest to be told why")

	var late := await start_demo(["--join", port])
	var everyone := [server, granted, guest, late]
	await until(all_show.bind(everyone, "sky", [&"night", &"rain"]), "the late client")
	ask(guest, "freeze(2500)")
	await until(func(): return spread(everyone) < 0.03, "the clocks to agree")
	print("measured four processes: clocks within %.1f ms" % (spread(everyone) * 1000.0))
	check(all_show(everyone, "other", [&"day", &"clear"]), "the second channel is untouched")
	same(everyone.map(func(puppet): return ask(puppet, "complaints.heard")), [[], [], [], []])


func test_a_godot_client_follows_the_rust_example_server():
	var port := free_port()
	var arguments := [ProjectSettings.globalize_path("res://addons/sky_director/data/worlds/earth.json")]
	var server := OS.execute_with_pipe(OS.get_environment("SKY_UDP_SERVER"), arguments + ["%s:%d" % [LOOPBACK, port]])
	processes.append(server.pid)
	server.stdio.store_line("time night\nweather snow")
	var scene: Node = load("res://udp_client.tscn").instantiate()
	scene.get_node("Link").port = port
	var sky: SkyDirector = add(scene).get_node("SkyDirector")
	await until(func(): return sky.is_synced() and sky.get_weather() == &"snow" and sky.is_night(), "the sync")
	server.stdio.store_line("grant 2")
	await until(func(): return sky.get_command_problem().is_empty(), "the grant")
	sky.send_command("time day")
	await until(func(): return sky.get_phase() == &"day", "the command")


func test_a_save_gives_the_same_sky_in_a_new_process():
	var director := add_director({"world_file": "res://worlds/valley.json", "weather_seed": 0x7edcba9876543210})
	director.advance(5000.0)
	gm(director, ["season winter", "time 18:10", "cycle pause"])
	director.force_weather(&"fog", &"saltway_flats", 0.0, 5000.0)
	var path := write_file("sky.save", director.save_state())
	var other := await start_demo([])
	same(ask(other, 'load_from("%s")' % path), PackedStringArray())
	for area in ["", "saltway_flats"]:
		same(ask(other, 'sky.get_forecast("%s", 1000)' % area), director.get_forecast(area, 1000))
	same(ask(other, "sky.get_render_payload()"), director.get_render_payload())
