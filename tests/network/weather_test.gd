extends "machines_case.gd"


func test_a_late_joiner_has_the_same_ground_and_hears_only_new_strikes():
	var server := add_sky(add_machine())
	host(server.get_parent())
	server.send_command("weather clear")
	server.skip(3000.0)
	server.send_command("weather rain")
	server.skip(100.0)
	gm(server, ["weather clear", "cycle pause"])
	server.strike_lightning(Vector3.ONE)
	await wait(1.6)

	var client := add_sky(add_machine())
	var strikes := record(client.lightning_struck)
	await join(client.get_parent())
	await until(client.is_synced, "the client")
	check(server.get_ground().puddles > 0.5, "it has rained")
	same(client.get_ground(), server.get_ground())
	for x in 3:
		server.strike_lightning(Vector3(x, 5, 7))
	await until(func(): return strikes.size() == 3, "the strikes")
	same(strikes, range(3).map(func(x): return [Vector3(x, 5, 7)]))

	var answers := record(client.command_answered)
	client.strike_lightning(Vector3.ZERO)
	await until(func(): return answers.size() == 1, "the refusal")
	same([answers[0][0], strikes.size()], [false, 3])
