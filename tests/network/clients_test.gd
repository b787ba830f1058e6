extends "machines_case.gd"
## Clients as games really run them: loading screens, tweens, wrapped APIs and large skies.


## As in Godot's own example, it passes everything on.
class Wrapper:
	extends MultiplayerAPIExtension
	var wrapped: Array[SceneMultiplayer] = [SceneMultiplayer.new()]
	## Where the addon can find it, unless a test hides it.
	var base: SceneMultiplayer = wrapped[0]

	func _poll():
		return wrapped[0].poll()

	func _object_configuration_add(object, configuration):
		return wrapped[0].object_configuration_add(object, configuration)

	func _object_configuration_remove(object, configuration):
		return wrapped[0].object_configuration_remove(object, configuration)

	func _set_multiplayer_peer(peer):
		wrapped[0].multiplayer_peer = peer

	func _get_multiplayer_peer():
		return wrapped[0].multiplayer_peer

	func _get_unique_id():
		return wrapped[0].get_unique_id()

	func _get_peer_ids():
		return wrapped[0].get_peers()


func add_wrapped_machine(api: Wrapper) -> Node:
	var machine: Node = add(Node.new())
	get_tree().set_multiplayer(api, machine.get_path())
	machines.append({"api": api, "path": machine.get_path()})
	return machine


func test_a_client_is_not_synced_while_it_connects_even_before_it_is_ready():
	var server := add_sky(add_machine())
	server.skip_hours(110.0)
	host(server.get_parent())
	var machine := add_machine()
	var peer := ENetMultiplayerPeer.new()
	peer.create_client(LOOPBACK, port)
	machine.multiplayer.multiplayer_peer = peer
	var client := SkyDirector.new()
	var early := []
	add(Node.new(), {}, client).ready.connect(func(): early.append(client.is_synced()))
	add(client, {"world_file": CARAVAN}, machine)
	same([early, client.is_synced()], [[false], false])
	check("still being made" in client.get_sync_problem(), client.get_sync_problem())
	await until(client.is_synced, "the server's sky")
	same(client.get_day(), 4)


func test_the_last_value_of_a_gm_clients_tween_arrives():
	var skies := await pair()
	skies[0].grant_gm(skies[2])
	await until(func(): return skies[1].get_command_problem().is_empty(), "the grant")
	var answers := record(skies[1].command_answered)
	await create_tween().tween_property(skies[1], ^"speed", 10.0, 3.0).finished
	await until(func(): return skies[1].speed == 10.0, "the last value", 2.0)
	check(answers.size() > 60 and answers.all(func(answer): return answer[0]), "none of %d is refused" % answers.size())
	# The second is the value that the client still shows.
	skies[1].speed = 5.0
	skies[1].speed = 10.0
	await wait(0.5)
	same(skies[0].speed, 10.0)


func test_an_api_that_wraps_scene_multiplayer_syncs():
	var server := add_sky(add_wrapped_machine(Wrapper.new()))
	var client := add_sky(add_wrapped_machine(Wrapper.new()))
	server.send_command("time night")
	host(server.get_parent())
	await join(client.get_parent())
	await until(agree.bind(server, client), "the first sync")


func test_an_api_that_cannot_carry_packets_names_the_custom_transport():
	var server := add_sky(add_machine())
	var api := Wrapper.new()
	api.base = null
	var client := add_sky(add_wrapped_machine(api))
	host(server.get_parent())
	expect_log("set network_mode to Custom Authority or Custom Client")
	await join(client.get_parent())
	check("Custom Client" in client.get_sync_problem(), client.get_sync_problem())


func test_the_most_areas_that_can_be_forced_reach_a_client_over_websocket():
	var areas := {}
	for index in 4096:
		areas["n%d" % index] = {}
	var world := write_world("caravan", {"areas": areas})
	var server := add_sky(add_machine(), {"world_file": world})
	var client := add_sky(add_machine(), {"world_file": world})
	server.skip(1e6)
	for area in areas:
		server.force_weather(&"sandstorm", area, 5.0, 1e7)
	host(server.get_parent(), "websocket")
	await join(client.get_parent(), "websocket")
	await until(client.is_synced, "the whole sky")
	check(areas.keys().all(client.is_weather_forced), "every force has arrived")
