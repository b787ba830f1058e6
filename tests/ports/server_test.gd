extends "case.gd"
## The server for `client_test.gd`. Its arguments are a transport and a port.


func test_it_carries_out_the_command_of_a_client_on_another_platform():
	var sky := add_servers_sky({"process_callback": SkyDirector.PROCESS_IDLE})
	multiplayer.multiplayer_peer = listening_peer(arguments()[0], arguments()[1].to_int())
	multiplayer.peer_connected.connect(sky.grant_gm)
	await until(func(): return sky.get_time_of_day() == 21.5, "the client's command", 300.0)
	sky.force_weather(&"sandstorm")
	await until(func(): return multiplayer.get_peers().is_empty(), "the client to leave", 60.0)
