extends "case.gd"
## Joins `server_test.gd`. Its arguments are a transport and a port.


func test_it_follows_a_server_on_another_platform():
	var twin := add_servers_sky()
	var expected := [twin.weather_seed, twin.get_day(), twin.get_time_of_day(), twin.get_forecast(&"", 500)]
	twin.free()
	var sky := add_director({"world_file": "", "process_callback": SkyDirector.PROCESS_IDLE})
	multiplayer.multiplayer_peer = connecting_peer(arguments()[0], arguments()[1].to_int())
	await until(func(): return sky.is_synced() and sky.get_command_problem().is_empty(), "the sync", 60.0)
	check([sky.weather_seed, sky.get_day(), sky.get_time_of_day(), sky.get_forecast(&"", 500)] == expected, "its sky")

	sky.send_command("time 21:30")
	await until(func(): return sky.get_weather() == &"sandstorm", "the server's reply to the jump", 60.0)
	same(sky.get_time_of_day(), 21.5)
