extends SceneTree
## In a project that holds only the addon and a scene of one SkyDirector: does a day run?


func _initialize():
	var director: Node = load("res://main.tscn").instantiate()
	root.add_child(director)
	root.add_child(Camera3D.new())
	var morning := await sky_color()
	var ran: bool = director.get_time_of_day() > 9.0
	director.skip_to(0.0)
	var midnight := await sky_color()
	var ok := ran and morning.b > morning.r + 0.1 and morning.b > 0.6 and midnight.get_luminance() < 0.25
	print("ok the packaged addon gives a running day" if ok else "FAILED: %s %s %s" % [ran, morning, midnight])
	print("%d passed, %d failed" % [int(ok), int(not ok)])
	quit()


func sky_color() -> Color:
	for frame in 5:
		await RenderingServer.frame_post_draw
	var upper := root.get_texture().get_image().get_region(Rect2i(0, 0, 256, 32))
	upper.generate_mipmaps()
	upper.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	return upper.get_pixel(0, 0)
