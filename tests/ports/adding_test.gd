extends "case.gd"
## A benchmark: the longest frame from the game's start until long after it adds a director. Its arguments are a
## world and the seconds to wait first. Nothing is drawn, so that compiling shaders is not counted.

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


func test_a_director_in_foul_weather():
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

	await wait(arguments()[1].to_float())
	var world := "res://addons/sky_director/data/worlds/%s.json" % arguments()[0]
	var start := Time.get_ticks_usec()
	var sky := add_director({"world_file": world, "process_callback": SkyDirector.PROCESS_IDLE})
	sky.force_weather(&"rain" if &"rain" in sky.get_weather_states() else sky.get_weather_states()[-1])
	var call_ms := (Time.get_ticks_usec() - start) / 1000.0
	await wait(3.0)
	var longest: float = browser.eval("window.longestFrame", true) if browser else maxf(call_ms, longest_ms)
	print("measured ms: ", longest)
	check(is_sounding(sky), "the weather sounds")
	sky.free()
	await wait(0.5)
