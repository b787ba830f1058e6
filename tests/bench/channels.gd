extends SceneTree
## The frame time that 1,000 idle directors add to a server, each on its own channel.

const DIRECTORS := 1000
const FRAMES := 500


func _initialize():
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(0)
	get_multiplayer().multiplayer_peer = peer
	var without := await frame_msec()
	for index in DIRECTORS:
		var director := SkyDirector.new()
		director.channel = "channel_%d" % index
		root.add_child(director)
	var added := await frame_msec() - without
	print("### Idle directors on a headless server\n| Directors | Added to a frame, ms |\n|---|---|")
	print("| %d | %.2f |" % [DIRECTORS, added])
	quit()


func frame_msec() -> float:
	await process_frame
	var started := Time.get_ticks_usec()
	for frame in FRAMES:
		await process_frame
	return (Time.get_ticks_usec() - started) / 1000.0 / FRAMES
