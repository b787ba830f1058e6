extends "case.gd"
## Several machines in one process: each branch of the tree has its own MultiplayerAPI.

var transports := ["enet", "websocket"]
var port := 0
var machines := []


func _exit_tree():
	for machine in machines:
		if machine.api.multiplayer_peer:
			machine.api.multiplayer_peer.close()
		get_tree().set_multiplayer(null, machine.path)


func add_machine() -> Node:
	var machine: Node = add(Node.new())
	get_tree().set_multiplayer(SceneMultiplayer.new(), machine.get_path())
	machines.append({"api": machine.multiplayer, "path": machine.get_path()})
	return machine


func add_sky(machine: Node, properties := {}) -> SkyDirector:
	return add_director({"process_callback": SkyDirector.PROCESS_IDLE}.merged(properties), machine)


func host(machine: Node, transport := "enet"):
	port = free_port()
	machine.multiplayer.multiplayer_peer = listening_peer(transport, port)


## Returns the machine's peer id.
func join(machine: Node, transport := "enet") -> int:
	machine.multiplayer.multiplayer_peer = connecting_peer(transport, port)
	await until(func(): return 1 in machine.multiplayer.get_peers(), "the connection")
	var id := machine.multiplayer.get_unique_id()
	await until(
		func(): return machines.any(func(it): return it.api.multiplayer_peer and id in it.api.get_peers()),
		"the server to see it"
	)
	return id


func agree(a: SkyDirector, b: SkyDirector) -> bool:
	var readings := func(sky): return [sky.is_synced(), sky.get_phase(), sky.get_weather(), sky.speed, sky.weather_seed]
	var in_step := absf(a.get_elapsed() - b.get_elapsed()) < 0.1 * a.speed
	return in_step and readings.call(a) == readings.call(b) and absf(a.get_time_of_day() - b.get_time_of_day()) < 0.05


## A server's sky at night, and a client's that follows it.
func pair(transport := "enet") -> Array:
	var server := add_sky(add_machine())
	var client := add_sky(add_machine())
	gm(server, ["time night", "weather rain"])
	host(server.get_parent(), transport)
	var id := await join(client.get_parent(), transport)
	await until(agree.bind(server, client), "the first sync over " + transport)
	return [server, client, id]
