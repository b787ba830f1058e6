extends "case.gd"
## What only a browser has.

## The engine's own copy of the buses, through which a browser plays samples.
const SENDS := "GodotAudio.buses.map(bus => bus.getSend()?.getId() ?? -1).join()"


func test_our_audio_bus_leaves_the_games_samples_a_way_to_the_speakers():
	AudioServer.bus_count = 2
	AudioServer.set_bus_name(1, "Ambience")
	add(Camera3D.new())
	var sky := add_director({"world_file": "", "process_callback": SkyDirector.PROCESS_IDLE})
	sky.send_command("weather rain")
	await until(is_sounding.bind(sky), "the rain to be made and played", 120.0)
	same(Engine.get_singleton("JavaScriptBridge").eval(SENDS), "-1,0,1", "where each bus sends")
	sky.free()
	await wait(0.5)
