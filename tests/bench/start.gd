extends "bench.gd"
## The main thread's time to get a sky ready. Run it in a fresh process, as textures are made once.


func _initialize():
	root.add_child(Camera3D.new())
	await create_timer(1.0).timeout
	print("### Start-up: ", "headless" if DisplayServer.get_name() == "headless" else "with a display")
	print("| Added to a scene that has run for a second | ms | Rust heap, MB |\n|---|---|---|")
	var shaders := []
	var folder := "res://addons/sky_director/shaders/"
	var load_shaders := func():
		for file in ["sky", "particle_motion", "particle_drawing", "bolt", "shelter_copy"]:
			var material := ShaderMaterial.new()
			material.shader = load(folder + file + ".gdshader")
			material.get_rid()
			shaders.append(material)
	print("| The engine reading and compiling the shaders | %.1f | |" % milliseconds(load_shaders))
	for world in ["earth", "earth", "caravan", "mars"]:
		var time := milliseconds(add_director.bind(WORLDS % world))
		print("| %s | %.1f | %.1f |" % [world, time, probe(&"bytes") / 1e6])
		await process_frame
		root.get_child(-1).free()
	quit()
