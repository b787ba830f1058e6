extends "../case.gd"
## The engine runs free here, and the wall clock judges.


func _exit_tree():
	Engine.max_fps = 60
	Engine.time_scale = 1.0
	get_tree().paused = false


## Flips between noon and midnight about 30 times a second. Returns when the fog turned light or dark, in seconds.
func scrub(sky: SkyDirector, seconds: float, each_frame := func(): pass) -> Array:
	var started := Time.get_ticks_usec()
	var turns := []
	var was_lit := true
	while Time.get_ticks_usec() - started < seconds * 1e6:
		sky.preview_time = 12.0 * (Time.get_ticks_msec() / 33 % 2)
		each_frame.call()
		await frames(1)
		var is_lit := environment_of(sky).fog_light_color.get_luminance() > 0.4
		if is_lit != was_lit:
			turns.append((Time.get_ticks_usec() - started) / 1e6)
		was_lit = is_lit
	return turns


func test_scrubbing_flashes_at_most_three_times_a_second_paused_or_not_at_any_time_scale():
	var hit_stop := func(): Engine.time_scale = 0.01 if Engine.time_scale == 1.0 else 1.0
	var modes := {
		"running": func(): pass,
		"paused": func(): get_tree().paused = true,
		"time scale 0": func(): Engine.time_scale = 0.0,
		"hit-stops": hit_stop,
	}
	for mode in modes:
		Engine.max_fps = 240
		var sky := add_director({"process_callback": SkyDirector.PROCESS_IDLE, "paused": true})
		var turns := await scrub(sky, 2.5, modes[mode])
		# A flash is two turns.
		var in_a_second := func(from): return turns.filter(func(at): return at >= from and at < from + 1.0).size()
		check(turns.map(in_a_second).max() <= 6 and turns.size() >= 6, "%s: %s" % [mode, turns])
		sky.free()
		_exit_tree()


func test_a_lantern_fades_in_a_real_second_and_a_half_at_any_frame_rate():
	for fps in [4, 240]:
		Engine.max_fps = fps
		get_tree().paused = true
		var sky := add_director({"process_callback": SkyDirector.PROCESS_IDLE})
		var lantern: SkyLantern = add(SkyLantern.new())
		await frames(2)
		sky.preview_time = 23.0
		var started := Time.get_ticks_msec()
		while lantern.get_level() < 1.0:
			await frames(1)
		near((Time.get_ticks_msec() - started) / 1000.0, 1.6, 0.5, "at %d fps" % fps)
		lantern.free()
		sky.free()
