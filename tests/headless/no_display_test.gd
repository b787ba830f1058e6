extends "../case.gd"
## What holds only without a display.


func test_without_a_display_no_sky_texture_is_made():
	var objects_of := func(world_file: String):
		var view: SubViewport = add(SubViewport.new(), {"own_world_3d": true})
		var before := Performance.get_monitor(Performance.OBJECT_COUNT)
		add_director({"world_file": world_file}, view)
		return Performance.get_monitor(Performance.OBJECT_COUNT) - before
	# The first loads the shaders. Only earth has clouds, stars and air to make textures for.
	objects_of.call(CARAVAN)
	same(objects_of.call(""), objects_of.call(CARAVAN))
