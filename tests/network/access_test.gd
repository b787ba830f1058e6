extends "machines_case.gd"
## Who may see a sky, and who may command it.


func test_only_a_granted_client_commands_and_hears_the_answer():
	for transport in transports:
		var skies := await pair(transport)
		var server: SkyDirector = skies[0]
		var client: SkyDirector = skies[1]
		var answers := record(client.command_answered)
		var handled := record(server.command_handled)
		client.send_command("time day")
		client.speed = 9.0
		client.skip_hours(12.0)
		server.send_command_as(skies[2], "weather clear")
		await until(func(): return answers.size() == 4, "four refusals")
		check(answers.all(func(answer): return not answer[0] and "only the server" in answer[1]), str(answers))
		same(
			[server.get_phase(), server.speed, server.get_weather(), agree(server, client)],
			[&"night", 1.0, &"rain", true]
		)

		server.grant_gm(skies[2])
		client.command_answered.connect(func(_ok, _message): same(client.get_phase(), &"dawn"), CONNECT_ONE_SHOT)
		client.send_command("time dawn")
		await until(func(): return answers.size() == 5, "the answer")
		same([handled[-1].slice(0, 3), client.is_gm(skies[2])], [[skies[2], "/gm time dawn", true], true])
		server.send_command_as(skies[2], "weather clear")
		same(server.get_weather(), &"clear")
		server.revoke_gm(skies[2])
		await until(func(): return "only the server" in client.get_command_problem(), "the revocation")


func test_a_client_cannot_grant_or_act_for_another_and_nobody_is_granted_in_advance():
	var skies := await pair()
	expect_log("only the authority may do this")
	skies[1].grant_gm(skies[2])
	skies[1].send_command_as(1, "time day")
	expect_log("grant_gm(4242): no such peer is connected")
	skies[0].grant_gm(4242)
	await wait(0.3)
	same([skies[0].is_gm(skies[2]), skies[0].is_gm(4242), skies[1].get_phase()], [false, false, &"night"])


func test_an_arena_for_members_leaves_the_other_channel_and_the_other_players_alone():
	var skies := await pair()
	var arena := add_sky(skies[0].get_parent(), {"channel": &"arena", "members_only": true})
	var member := add_sky(skies[1].get_parent(), {"channel": &"arena"})
	var outsider := add_sky(add_machine(), {"channel": &"arena"})
	await join(outsider.get_parent())
	arena.add_member(skies[2])
	arena.grant_gm(skies[2])
	member.send_command("weather sandstorm")
	skies[1].send_command("weather sandstorm")
	await until(func(): return arena.get_weather() == &"sandstorm" and agree(arena, member), "the member's command")
	await until(func(): return "for its members" in outsider.get_sync_problem(), "the outsider to be told")
	same([outsider.get_weather(), skies[0].get_weather(), skies[1].get_weather()], [&"clear", &"rain", &"rain"])


func test_it_follows_the_nodes_multiplayer_authority_and_no_other_peer():
	var skies := await pair()
	var third := add_sky(add_machine())
	await join(third.get_parent())
	await until(agree.bind(skies[0], third), "the third peer")
	var from_server := record(third.multiplayer.peer_packet)
	skies[0].send_command("time dusk")
	await until(agree.bind(skies[0], third), "the jump")
	var update: PackedByteArray = from_server.filter(func(packet): return packet[1][1] == 0xdb)[-1][1]
	skies[0].send_command("time night")
	await until(agree.bind(skies[0], third), "the jump back")
	# The same update with a later serial, which follows the session's varint, relayed by another client.
	update[Array(update).find_custom(func(byte): return byte < 0x80, 6) + 1] = 100
	skies[1].multiplayer.send_bytes(update, third.multiplayer.get_unique_id())
	await wait(0.3)
	same(third.get_phase(), &"night")
	skies[0].multiplayer.send_bytes(update, third.multiplayer.get_unique_id())
	await until(func(): return third.get_phase() == &"dusk", "the same bytes to count from the server")

	for sky in [skies[0], skies[1], third]:
		sky.set_multiplayer_authority(skies[2])
	skies[1].send_command("time dawn")
	await until(func(): return agree(skies[1], skies[0]) and agree(skies[1], third), "both to follow the new authority")
	same(skies[0].get_phase(), &"dawn")


func test_a_kicked_peer_loses_its_grant_and_is_sent_nothing():
	for transport in transports:
		var skies := await pair(transport)
		var server: SkyDirector = skies[0]
		server.grant_gm(skies[2])
		server.multiplayer.disconnect_peer(skies[2])
		gm(server, ["time dawn"])
		await wait(0.2)
		server.send_command_as(skies[2], "time day")
		same([server.is_gm(skies[2]), server.get_phase()], [false, &"dawn"])


func test_a_gm_sets_the_place_one_field_at_a_time():
	var skies := await pair()
	skies[0].grant_gm(skies[2])
	skies[1].latitude = 60.0
	skies[1].longitude = 25.0
	await until(func(): return skies[0].longitude == 25.0, "the longitude")
	same(skies[0].latitude, 60.0)


func test_members_may_be_added_before_the_node_and_a_second_director_waits_for_the_channel():
	var skies := await pair()
	var arena := SkyDirector.new()
	arena.world_file = CARAVAN
	arena.add_member(skies[2])
	add(arena, {"channel": &"arena", "members_only": true, "weather_seed": 8}, skies[0].get_parent())
	var first := add_sky(skies[1].get_parent(), {"channel": &"arena"})
	var second := add_sky(skies[1].get_parent(), {"channel": &"arena"})
	await until(func(): return first.is_synced(), "the first director")
	await wait(0.3)
	same([first.weather_seed, first.is_synced(), second.is_synced()], [8, true, false])
	first.queue_free()
	await until(func(): return second.is_synced(), "the second director")
