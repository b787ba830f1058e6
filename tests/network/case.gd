extends "../case.gd"
## A test in real time, on loopback.

const LOOPBACK := "127.0.0.1"


## Waits for `condition`, and fails the test if it does not come true in time.
func until(condition: Callable, what: String, seconds := 10.0):
	var deadline := Time.get_ticks_msec() + seconds * 1000.0
	while not await condition.call() and Time.get_ticks_msec() < deadline:
		await frames(1)
	check(await condition.call(), "waited in vain for " + what)


func wait(seconds: float):
	var end := Time.get_ticks_msec() + seconds * 1000.0
	while Time.get_ticks_msec() < end:
		await frames(1)


func free_port() -> int:
	var probe := TCPServer.new()
	probe.listen(0, LOOPBACK)
	return probe.get_local_port()


## `transport` is "enet" or "websocket".
func listening_peer(transport: String, on_port: int) -> MultiplayerPeer:
	var peer = _new_peer(transport)
	if transport == "enet":
		peer.set_bind_ip(LOOPBACK)
	same(peer.create_server(on_port) if transport == "enet" else peer.create_server(on_port, LOOPBACK), OK)
	return peer


func connecting_peer(transport: String, to_port: int) -> MultiplayerPeer:
	var peer = _new_peer(transport)
	if transport == "enet":
		peer.create_client(LOOPBACK, to_port)
	else:
		peer.create_client("ws://%s:%d" % [LOOPBACK, to_port])
	return peer


## By name, as an export may have only one of them.
func _new_peer(transport: String) -> MultiplayerPeer:
	return ClassDB.instantiate("ENetMultiplayerPeer" if transport == "enet" else "WebSocketMultiplayerPeer")
