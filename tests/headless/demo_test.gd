extends "../case.gd"

const ARENA := "res://main.tscn"


func test_the_arena_has_three_areas_and_shows_every_world():
	var arena: Node = add(load(ARENA).instantiate())
	var director: SkyDirector = arena.get_node("SkyDirector")
	for world in arena.WORLDS + ["earth", "earth"]:
		arena.choose_world(world)
		await frames(2)
		same(director.world_file.get_file(), "valley.json" if world == "earth" else world + ".json")
	var areas := arena.get_node("Views").get_children().map(func(view): return director.get_area_at(view.position))
	same(areas, [&"dewgrass_meadow", &"reedwater_banks", &"dewgrass_meadow", &"saltway_flats"])


func choose_mode(arena: Node, title: String) -> Camera3D:
	button(arena, "ModeButtons/" + title).pressed.emit()
	await frames(2)
	return get_viewport().get_camera_3d()


func test_each_mode_has_its_own_camera_and_the_valley_gets_its_camera_back():
	var arena: Node = add(load(ARENA).instantiate())
	var director: SkyDirector = arena.get_node("SkyDirector")
	var flying: Camera3D = arena.get_node("Camera")
	check(not arena.has_node("Modes/Town"), "the town is not built at the start")

	var above := await choose_mode(arena, "Town")
	var town: Node3D = arena.get_node("Modes/Town")
	check(above != flying and above.position.y > 100.0, "the town is seen from above")
	var corner := town.to_global(above.basis.y * 30.0 + above.basis.x * 40.0)
	var on_screen := above.unproject_position(corner)
	button(arena, "ModeButtons/Orthographic").button_pressed = true
	await frames(2)
	same(above.projection, Camera3D.PROJECTION_ORTHOGONAL)
	near(above.unproject_position(corner), on_screen, 0.5, "the switch keeps the framing")
	var size := above.size
	var wheel := InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_UP
	wheel.pressed = true
	wheel.position = Vector2(-10, -10)
	get_viewport().push_input(wheel)
	await frames(2)
	check(above.size < size and above.size > size * 0.9, "the wheel starts a smooth zoom")

	var riding := await choose_mode(arena, "Cart")
	var cabin: SkyInterior = town.find_children("*", "SkyInterior", true, false)[0]
	await frames(120)
	var before := cabin.global_position
	await frames(30)
	near(cabin.global_position.distance_to(before) / (30.0 * get_process_delta_time()), 8.0, 0.3, "metres a second")
	check(AABB(-cabin.size / 2.0, cabin.size).has_point(cabin.to_local(riding.global_position)), "the camera is aboard")

	same(await choose_mode(arena, "Split"), null, "the window's camera")
	var views := arena.get_node("Modes").rig.find_children("*", "SubViewport", true, false) as Array
	same(views.map(func(view): return view.find_world_3d()), [flying.get_world_3d(), flying.get_world_3d()])
	var areas := views.map(func(view): return director.get_area_at(view.get_camera_3d().global_position))
	check(director.get_weather(areas[0]) != director.get_weather(areas[1]), "the two views differ in weather")
	same(director.viewer, null)

	same(await choose_mode(arena, "Valley"), flying)
	same([director.is_weather_forced(areas[0]), flying.can_process()], [false, true])
	same((await choose_mode(arena, "Town")).projection, Camera3D.PROJECTION_ORTHOGONAL)
	same(arena.get_node("Modes").get_children(), [town], "the town is built once, and the other modes are gone")
