extends SceneTree
## The main thread's time to get a sky ready. Run it in a fresh process, as textures are made once.

const WORLDS := "res://addons/sky_director/data/worlds/%s.json"


func _initialize():
	await process_frame
	print("### Start-up: ", "headless" if DisplayServer.get_name() == "headless" else "with a display")
	print("| Step | ms |\n|---|---|")
	time("Add the first SkyDirector (earth)", func(): root.add_child(SkyDirector.new()))
	var director := SkyDirector.new()
	director.world_file = WORLDS % "mars"
	time("Work out another atmosphere (mars)", director.get_modifiers)
	director.free()
	quit()


func time(title: String, step: Callable):
	var started := Time.get_ticks_usec()
	step.call()
	print("| %s | %.1f |" % [title, (Time.get_ticks_usec() - started) / 1000.0])
