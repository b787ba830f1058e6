extends "../network/case.gd"
## A benchmark: the main thread's time to add a director after the seconds that it is given, and the longest frame
## from the game's start until long after that. Nothing is drawn, so that compiling shaders is not counted.

## A browser waits between frames, so there each one's own work is timed.
const TIME_FRAMES := """
window.longestFrame = 0;
const request = window.requestAnimationFrame;
window.requestAnimationFrame = (frame) => request((time) => {
	const start = performance.now();
	frame(time);
	window.longestFrame = Math.max(window.longestFrame, performance.now() - start);
});
"""

var shaders := []
var longest_ms := 0.0


func _process(_delta):
	var start := Time.get_ticks_usec()
	var end_frame := func(): longest_ms = maxf(longest_ms, (Time.get_ticks_usec() - start) / 1000.0)
	end_frame.call_deferred()


func test_a_director_in_the_rain():
	RenderingServer.render_loop_enabled = false
	for file in ["sky", "particle_motion", "particle_drawing", "bolt", "shelter_copy"]:
		shaders.append(ShaderMaterial.new())
		shaders[-1].shader = load("res://addons/sky_director/shaders/%s.gdshader" % file)
		shaders[-1].get_rid()
	add(Camera3D.new())
	var browser = Engine.get_singleton("JavaScriptBridge") if OS.has_feature("web") else null
	await frames(1)
	if browser:
		browser.eval(TIME_FRAMES, true)
	await frames(1)

	var seconds := OS.get_cmdline_user_args()[2].to_float()
	await wait(seconds)
	var start := Time.get_ticks_usec()
	var sky := add_director({"world_file": "", "process_callback": SkyDirector.PROCESS_IDLE})
	sky.send_command("weather rain")
	var call_ms := (Time.get_ticks_usec() - start) / 1000.0
	await wait(5.0)
	var longest: float = browser.eval("window.longestFrame", true) if browser else maxf(call_ms, longest_ms)
	print("| %s | After %d s | %.1f | %.1f |" % [OS.get_name(), seconds, call_ms, longest])
	check(sky.find_children("*", "AudioStreamPlayer", true, false).any(func(it): return it.playing), "the rain sounds")
	sky.free()
	await wait(0.5)
