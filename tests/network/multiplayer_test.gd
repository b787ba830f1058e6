extends "machines_case.gd"
## Connecting, and staying in step.


func test_the_peer_may_come_before_or_after_the_node_and_either_scene_may_be_late():
	for transport in transports:
		var server_machine := add_machine()
		var early := add_sky(add_machine(), {"speed": 5.0})
		var late_machine := add_machine()
		host(server_machine, transport)
		await join(early.get_parent(), transport)
		await join(late_machine, transport)
		await wait(0.5)
		check(not early.is_synced() and early.get_elapsed() > 2.0, "it runs on while it waits")
		var synced := record(early.synced)

		var server := add_sky(server_machine, {"weather_seed": 77})
		gm(server, ["time dusk", "cycle 4", "weather sandstorm"])
		await until(agree.bind(server, early), "the early client")
		var late := add_sky(add(Node3D.new(), {"name": "Elsewhere"}, late_machine), {"paused": true})
		await until(agree.bind(server, late), "the late client")
		same([synced.size(), late.paused, late.get_weather()], [1, false, &"sandstorm"])


func test_a_reconnect_a_server_restart_and_a_return_to_offline_play():
	for transport in transports:
		var skies := await pair(transport)
		var server: SkyDirector = skies[0]
		var client: SkyDirector = skies[1]
		server.grant_gm(skies[2])
		client.multiplayer.multiplayer_peer.close()
		await until(func(): return not server.is_gm(skies[2]), "the grant to end with the connection")
		server.send_command("time dusk")
		var id := await join(client.get_parent(), transport)
		await until(agree.bind(server, client), "the reconnect")

		server.multiplayer.multiplayer_peer.disconnect_peer(id)
		server.send_command("time dawn")
		await until(func(): return client.get_status().role == &"offline", "the kick")
		var server_machine := server.get_parent()
		server.multiplayer.multiplayer_peer.close()
		server.free()
		host(server_machine, transport)
		server = add_sky(server_machine)
		await join(client.get_parent(), transport)
		await until(agree.bind(server, client), "the restarted server")

		server.free()
		server = add_sky(server_machine, {"weather_seed": 5})
		await until(agree.bind(server, client), "a new scene on the same connection")

		var before := client.get_elapsed()
		client.multiplayer.multiplayer_peer.close()
		client.multiplayer.multiplayer_peer = null
		await wait(0.3)
		near(client.get_elapsed() - before, 0.3, 0.15, "offline it runs on")
		client.send_command("time night")
		same([client.get_phase(), client.is_synced()], [&"night", true])


func test_a_paused_or_slowed_tree_does_not_stop_a_shared_clock():
	var skies := await pair()
	skies[0].send_command("cycle 60")
	var before: float = skies[0].get_elapsed()
	var started := Time.get_ticks_msec()
	get_tree().paused = true
	Engine.time_scale = 0.1
	await wait(1.0)
	near(skies[1].get_elapsed() - before, (Time.get_ticks_msec() - started) * 0.06, 8.0)
	check(agree(skies[0], skies[1]), "the client matches its server")
	get_tree().paused = false
	Engine.time_scale = 1.0


func test_other_rules_are_reported_and_the_panel_says_where_it_stands():
	var skies := await pair()
	var panel: Control = add(load(GM_PANEL).instantiate(), {"director": skies[1]})
	var notice: Label = panel.get_node("%Notice")
	await until(func(): return notice.text.begins_with("View only: only the server"), "the panel")
	skies[0].grant_gm(skies[2])
	await until(func(): return notice.text == "You are a GM.", "the grant")

	var failures_heard := record(skies[1].sync_failed)
	var short_day := write_world("caravan", {"clock": {"dayLengthMinutes": 100}})
	expect_log("the server's world differs from this one in its clock")
	skies[0].load_world(short_day)
	await until(func(): return notice.text.begins_with("Not synced: the server's world differs"), "the mismatch")
	skies[1].load_world(short_day)
	await until(agree.bind(skies[0], skies[1]), "the same world")
	same(failures_heard.size(), 1)


func test_a_games_own_transport_carries_the_same_bytes():
	var server := add_sky(self, {"network_mode": SkyDirector.NETWORK_CUSTOM_AUTHORITY})
	var client := add_sky(self, {"network_mode": SkyDirector.NETWORK_CUSTOM_CLIENT})
	server.packet_ready.connect(func(_peer, packet, _reliable): client.receive_packet(1, packet))
	client.packet_ready.connect(func(_peer, packet, _reliable): server.receive_packet(9, packet))
	server.grant_gm(9)
	client.force_weather(&"rain")
	await until(func(): return server.get_weather() == &"rain" and agree(server, client), "the command")
	server.forget_peer(9)
	same(server.is_gm(9), false)
	client.forget_peer(1)
	same(client.is_synced(), false)
	expect_log("number the clients from 2")
	server.receive_packet(1, PackedByteArray([1]))


func test_anchored_worlds_agree_with_no_connection_even_while_the_tree_is_paused():
	var world := write_world("caravan", {"clock": {"unixAnchor": 1700000000}})
	var first := add_sky(self, {"world_file": world})
	get_tree().paused = true
	await wait(0.5)
	get_tree().paused = false
	var second := add_sky(self, {"world_file": world})
	near(first.get_elapsed(), Time.get_unix_time_from_system() - 1700000000, 0.1)
	check(agree(first, second), "a restart agrees")
	second.send_command("cycle pause")
	await wait(0.3)
	check(first.get_elapsed() - second.get_elapsed() > 0.2, "a time command detaches it")
	second.send_command("reset")
	check(agree(first, second), "a reset returns to it")


func test_dates_and_loaded_saves_reach_clients_and_joining_pays_no_schedule():
	var server := add_sky(add_machine())
	server.skip_hours(24.0 * 400.0)
	var save := server.save_state()
	var client := add_sky(add_machine())
	var daily := record(add(SkySchedule.new(), {"mode": SkySchedule.EVERY_DAYS, "director": client}).due)
	host(server.get_parent())
	await join(client.get_parent())
	await until(agree.bind(server, client), "the sync")
	server.send_command("season winter")
	server.skip_hours(48.0)
	await until(func(): return client.get_date() == server.get_date(), "the date")
	check("only the authority" in client.load_state(save)[0], "a client may not load")
	server.load_state(save)
	await until(func(): return client.get_day() == 400, "the save")
	same(daily, [[2]])


func test_a_skybox_time_is_local_until_it_is_replicated():
	var skies := await pair()
	var nodes := []
	for sky in skies.slice(0, 2):
		nodes.append(add(SkyboxTime.new(), {"name": "Cue", "director": sky, "fixed_time": 3600}, sky.get_parent()))
	nodes[0].set_time(12)
	await until(func(): return skies[0].get_shown_time_of_day() == 12.0, "the server's own sky")
	same(skies[1].get_shown_time_of_day(), 1.0)
	for node in nodes:
		var config := SceneReplicationConfig.new()
		config.add_property(^".:fixed_time")
		config.property_set_replication_mode(^".:fixed_time", SceneReplicationConfig.REPLICATION_MODE_ON_CHANGE)
		add(MultiplayerSynchronizer.new(), {"name": "Sync", "replication_config": config}, node)
	await until(func(): return skies[1].get_shown_time_of_day() == 12.0, "the client's sky")


func test_a_change_of_anchor_pays_no_schedule():
	var director := add_sky(self, {"world_file": write_world("caravan", {"clock": {"unixAnchor": 1700000000}})})
	var due := record(add(SkySchedule.new(), {"mode": SkySchedule.EVERY_DAYS, "director": director}).due)
	await frames(2)
	same(director.load_world(write_world("caravan", {"clock": {"unixAnchor": 1600000000}})).size(), 0)
	await frames(2)
	near(director.get_elapsed(), Time.get_unix_time_from_system() - 1600000000, 1.0)
	same(due, [])


func test_leaving_in_the_frame_of_a_packet_sends_nothing_through_the_next_peer():
	var client: SkyDirector = (await pair())[1]
	var api: SceneMultiplayer = client.multiplayer
	client.process_callback = SkyDirector.PROCESS_MANUAL
	client.send_command("time dawn")
	await api.peer_packet
	api.multiplayer_peer = OfflineMultiplayerPeer.new()
	# Until a ping is due.
	OS.delay_msec(300)
	client.advance(0.0)
	await frames(2)
	client.advance(0.0)
	same(client.get_status().role, &"offline")
