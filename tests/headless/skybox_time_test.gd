extends "../case.gd"


## The signed hours that the shown time moves.
func play(director: SkyDirector, seconds: float) -> float:
	var moved := 0.0
	for frame in seconds * 60.0:
		var before := director.get_shown_time_of_day()
		director.advance(1.0 / 60.0)
		moved += wrapf(director.get_shown_time_of_day() - before, -12.0, 12.0)
	return moved


func test_from_23_to_1_goes_either_way_and_removal_returns_to_the_running_clock():
	for case in [[SkyboxTime.TRANSITION_FORWARD, 2.0], [SkyboxTime.TRANSITION_BACKWARD, -22.0]]:
		var director := add_director()
		director.set_time_of_day(23.0)
		var node: SkyboxTime = add(SkyboxTime.new(), {"fixed_time": 3600, "transition_mode": case[0]})
		near(play(director, 3.0), case[1], 0.001)
		same(director.get_shown_time_of_day(), 1.0)
		node.free()
		play(director, 3.0)
		near(director.get_time_of_day(), 23.02, 0.0001)
		same([director.get_shown_time_of_day(), director.get_time_lock()], [director.get_time_of_day(), ""])
		director.free()


func test_it_outranks_the_scene_and_the_player_and_the_last_written_wins():
	keep_shadows_off()
	var first: SkyboxTime = add(SkyboxTime.new(), {"fixed_time": 0})
	var director := add_director({"fixed_time": 43200, "preview_time": 15.0})
	same(director.get_shown_time_of_day(), 0.0, "a scene starts at its time")
	near(director.get_driven_light().light_energy, 0.3, 1e-5)
	var second: SkyboxTime = add(SkyboxTime.new())
	second.set_time(6, 30)
	play(director, 3.0)
	same([second.fixed_time, director.get_shown_time_of_day()], [23400, 6.5])
	first.set_time(8)
	play(director, 3.0)
	same(director.get_shown_time_of_day(), 8.0)
	for step in [[first.free, 6.5], [second.free, 12.0], [director.set_fixed_time.bind(-1), 15.0]]:
		step[0].call()
		play(director, 3.0)
		same(director.get_shown_time_of_day(), step[1])


func test_overrides_never_change_the_clock_schedules_or_modifiers():
	var readings := []
	for overridden in [false, true]:
		var director := add_director({"speed": 600.0})
		var heard := record(add(SkySchedule.new(), {"hour": 12.0, "director": director}).due)
		var phases := record(director.phase_changed)
		if overridden:
			add(SkyboxTime.new(), {"fixed_time": 7200})
			director.preview_weather = &"sandstorm"
		play(director, 5.5)
		readings.append([director.get_time_of_day(), director.get_modifiers(), director.get_date(), heard, phases])
		director.free()
	same(readings[1], readings[0])
	same(readings[0][3], [[1]])


func test_an_animation_brings_the_sun_up_on_cue():
	keep_shadows_off()
	var node: SkyboxTime = add(SkyboxTime.new(), {"name": "Cue", "fixed_time": 14400})
	var director := add_director({"world_file": "", "process_callback": SkyDirector.PROCESS_IDLE})
	var sunrise := Animation.new()
	sunrise.length = 4.0
	sunrise.track_set_path(sunrise.add_track(Animation.TYPE_VALUE), "Cue:fixed_time")
	sunrise.track_insert_key(0, 0.0, 14400)
	sunrise.track_insert_key(0, 4.0, 25200)
	var player: AnimationPlayer = add(AnimationPlayer.new())
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("sunrise", sunrise)
	player.play("sunrise")
	var shown := []
	for frame in 360:
		await frames(1)
		shown.append(director.get_shown_time_of_day())
	check(
		range(359).all(func(at): return shown[at + 1] >= shown[at] and shown[at + 1] < shown[at] + 0.03),
		"it only rises"
	)
	same([node.fixed_time, shown[-1]], [25200, 7.0])
	check(director.get_driven_light().light_energy > 0.5, "the sun is up")


func test_protobuf_and_bad_values():
	var node: SkyboxTime = add(SkyboxTime.new())
	same(node.load_protobuf([0x08, 0xc0, 0xd1, 0x02, 0x10, 0x01]), PackedStringArray())
	check("not a PBSkyboxTime" in node.load_protobuf([0x08, 0xc0])[0], "a truncated message")
	expect_log("fixed_time: 86401 is out of range")
	node.fixed_time = 86401
	expect_log("12:60 is not a time")
	node.set_time(12, 60)
	same([node.fixed_time, node.transition_mode], [43200, SkyboxTime.TRANSITION_BACKWARD])
	same(node.to_protobuf().hex_encode(), "08c0d1021001")
