extends "../case.gd"
## Records what the engine mixes, in real time.

const EARTH := "res://addons/sky_director/data/worlds/earth.json"
const FADE_SECONDS := 3.5

var capture := AudioEffectCapture.new()
## The left channel.
var tape := PackedFloat32Array()


func _enter_tree():
	get_viewport().disable_3d = true
	add(Camera3D.new(), {"position": Vector3.UP * 1.6})
	capture.buffer_length = 4.0


func _exit_tree():
	AudioServer.set_bus_layout(AudioBusLayout.new())
	while AudioServer.get_bus_effect_count(0):
		AudioServer.remove_bus_effect(0, 0)


func _process(_delta):
	for frame in capture.get_buffer(capture.get_frames_available()) if capture.get_frames_available() else []:
		tape.append(frame.x)


func add_sky(commands: Array, properties := {}) -> SkyDirector:
	var director := add_director(properties.merged({"world_file": EARTH, "process_callback": SkyDirector.PROCESS_IDLE}))
	gm(director, commands + ["cycle pause"])
	return director


func add_slab(height: float, surface := ""):
	var slab := BoxShape3D.new()
	slab.size = Vector3(20, 0.1, 20)
	var body: Node = add(StaticBody3D.new(), {"position": Vector3.UP * height})
	body.set_meta("surface", surface)
	add(CollisionShape3D.new(), {"shape": slab}, body)


## The `level` of the last second, and its `pitch`: the frequency of a sine with as much slope for its level.
func listen(seconds := FADE_SECONDS) -> Dictionary:
	var rate := int(AudioServer.get_mix_rate())
	var end := tape.size() + int(seconds * rate)
	while tape.size() < end:
		await frames(1)
	var power := 1e-12
	var slope := 0.0
	for index in range(end - rate, end):
		power += tape[index] ** 2
		slope += (tape[index] - tape[index - 1]) ** 2
	return {"level": sqrt(power / rate), "pitch": sqrt(slope / power) * rate / TAU}


func playing(director: SkyDirector) -> Array:
	var players := director.find_children("*", "AudioStreamPlayer", true, false).filter(func(it): return it.playing)
	players.sort_custom(func(a, b): return a.volume_linear > b.volume_linear)
	return players.map(func(player): return String(player.name))


func test_the_layers_follow_the_weather_with_no_gap_or_clipping():
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Ambience")
	AudioServer.add_bus_effect(1, capture)
	add_slab(0.0, "Metal")
	var director := add_sky(["weather clear", "time 12:00"], {"reduce_flashing": true})
	var heard := {"day": await listen()}
	var started := tape.size()
	same(playing(director), ["birds", "wind"])
	for step in [
		["night", "time 23:00", "crickets"],
		["gale", "weather sandstorm", "gale"],
		["rain", "weather rain", "rain_metal"]
	]:
		director.send_command(step[1])
		heard[step[0]] = await listen()
		same(playing(director)[0], step[2])
	add_slab(3.0)
	heard.porch = await listen(2.0)
	director.strike_lightning(Vector3(0, 1.6, 514.5))
	heard.before_thunder = await listen(1.2)
	heard.thunder = await listen(1.4)
	print(
		"measured level and pitch: ",
		heard.keys().map(func(key): return "%s %.3f %d Hz" % ([key] + heard[key].values()))
	)
	check(heard.gale.level > heard.night.level * 2.0 and heard.gale.pitch < heard.night.pitch / 2.0, "the gale")
	check(heard.rain.pitch > heard.gale.pitch * 2.0, "the rain")
	check(heard.porch.pitch < heard.rain.pitch / 2.0 and heard.porch.level < heard.rain.level * 0.7, "muffled")
	check(
		heard.before_thunder.level < heard.porch.level * 1.5 and heard.thunder.level > heard.porch.level * 2.0,
		"thunder"
	)

	var peak := 0.0
	var quietest := INF
	for start in range(started, tape.size() - 441, 441):
		var loudest := 0.0
		for index in range(start, start + 441):
			loudest = maxf(loudest, absf(tape[index]))
		peak = maxf(peak, loudest)
		quietest = minf(quietest, loudest)
	print("measured peak %.2f, and %.4f in the quietest 10 ms" % [peak, quietest])
	check(peak < 0.9 and quietest > 0.001, "no clipping and no gap")
	same(capture.get_discarded_frames(), 0, "the recording is whole")


func test_a_games_own_sound_replaces_a_default_and_reaches_master_without_an_ambience_bus():
	AudioServer.add_bus_effect(0, capture)
	var hum := AudioStreamWAV.new()
	var bytes := PackedByteArray()
	bytes.resize(88200)
	for index in 44100:
		bytes.encode_s16(index * 2, int(sin(index * TAU * 441.0 / 44100.0) * 20000.0))
	hum.format = AudioStreamWAV.FORMAT_16_BITS
	hum.data = bytes
	var director := add_sky(["weather clear", "time 12:00"])
	director.sounds = {&"birds": hum, &"wind": null}
	near((await listen()).pitch, 441.0, 15.0)
	director.drive_sound = false
	near((await listen(1.5)).level, 0.0, 1e-4, "switched off")


func test_a_bed_that_does_not_exist_is_named_once():
	AudioServer.add_bus_effect(0, capture)
	expect_log('there is no sound "brids" (did you mean "birds"?)')
	add_sky(["weather clear", "time 12:00"], {"world_file": write_world("earth", {"sound": {"day": "brids"}})})
	check((await listen(2.0)).level > 0.001, "the wind still blows")


func test_the_games_own_bus_keeps_its_volume_and_all_fades_without_a_camera():
	AudioServer.add_bus_effect(0, capture)
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "SkyDirector")
	AudioServer.set_bus_volume_db(1, -6.0)
	add_sky(["weather rain"])
	check((await listen(2.0)).level > 0.001, "it rains")
	same([AudioServer.bus_count, AudioServer.get_bus_volume_db(1)], [2, -6.0])
	get_viewport().get_camera_3d().free()
	near((await listen(4.5)).level, 0.0, 1e-4)


func test_no_bus_of_the_games_moves_and_its_ambience_volume_applies_wherever_that_bus_is():
	for bus in ["SkyDirector", "Music", "Ambience"]:
		AudioServer.add_bus()
		AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
	AudioServer.add_bus_effect(0, capture)
	add_sky(["weather rain"])
	var loud := await listen()
	AudioServer.set_bus_volume_db(3, -20.0)
	near((await listen(1.5)).level / loud.level, 0.1, 0.04, "the Ambience slider")
	same(range(AudioServer.bus_count).map(AudioServer.get_bus_name), ["Master", "SkyDirector", "Music", "Ambience"])


func test_a_storm_is_all_but_silent_under_rock():
	AudioServer.add_bus_effect(0, capture)
	add_sky(["weather rain"])
	var in_the_open: float = (await listen()).level
	var rock := BoxShape3D.new()
	rock.size = Vector3(400, 96, 400)
	add(CollisionShape3D.new(), {"shape": rock}, add(StaticBody3D.new(), {"position": Vector3.UP * 52.0}))
	var decibels := linear_to_db((await listen(4.5)).level / in_the_open)
	check(in_the_open > 0.01 and decibels < -40.0, "%.0f dB under 96 m of rock" % decibels)


func test_a_downpour_roars_over_plain_rain_and_drizzle_is_soft():
	AudioServer.add_bus_effect(0, capture)
	var director := add_sky(["weather drizzle", "time 12:00"], {"reduce_flashing": true})
	var heard := {}
	for weather in ["drizzle", "rain", "downpour"]:
		director.send_command("weather " + weather)
		heard[weather] = await listen()
	same(playing(director)[0], "downpour")
	print("measured levels: ", heard.keys().map(func(key): return "%s %.3f" % [key, heard[key].level]))
	check(heard.downpour.level > heard.rain.level * 1.8 and heard.drizzle.level < heard.rain.level * 0.7, str(heard))
	check(Array(tape).all(func(sample): return absf(sample) < 0.99), "nothing clips")
	director.send_command("weather hail")
	await listen()
	check("hail" in playing(director) and not "downpour" in playing(director), str(playing(director)))
