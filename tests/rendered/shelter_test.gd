extends "case.gd"
## Red rain in a black world.

const RED_RAIN := {
	"budget": {"weatherShareOfTotalLiveParticles": 1},
	"look":
	{
		"phases":
		{"day": {"sky": "#000", "fog": "#000", "fogDensity": 0, "ambient": "#fff", "intensity": 0, "elevation": -80}},
		"weather": {"rain": {"fogDensityAdd": 0}},
		"particles": {"spawnBox": [16, 12, 16], "nearFade": 0, "kinds": {"rain": {"alpha": 1, "color": "#f00"}}},
	},
}


func add_block(size: Vector3, at: Vector3) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return add_mesh(box, {"albedo_color": Color.BLACK, "shading_mode": 0}, {"position": at})


func add_rain(rain := {}) -> SkyDirector:
	var world := RED_RAIN.duplicate(true)
	world.look.particles.kinds.rain.merge(rain, true)
	add_block(Vector3(200, 1, 200), Vector3.DOWN * 0.5)
	camera.position.y = 1.6
	var properties := {"world_file": write_world("caravan", world), "process_callback": SkyDirector.PROCESS_IDLE}
	var director := add_director(properties, view)
	director.send_command("weather rain")
	return director


## The red pixels in part of the picture, over several frames.
func rain_in(region: Rect2i, frame_count := 6) -> int:
	var count := 0
	await picture(3)
	for frame in frame_count:
		var part := (await picture(1)).get_region(region)
		part.convert(Image.FORMAT_R8)
		count += region.get_area() - Array(part.get_data()).filter(func(red): return red < 30).size()
	return count


func test_no_drop_comes_through_a_thin_roof_and_rain_is_seen_from_the_porch():
	add_rain()
	# A wall hides the left half of the outdoors, so any red on it is under the roof.
	add_block(Vector3(6, 3, 0.1), Vector3(-3, 1.5, -4))
	var on_the_wall := Rect2i(10, 60, 110, 196)
	check(await rain_in(on_the_wall) > 50, "without a roof it rains before the wall")
	add_block(Vector3(14, 0.1, 9), Vector3(0, 3, 0))
	await frames(62)
	same(await rain_in(on_the_wall, 20), 0, "drops under the roof")
	check(await rain_in(Rect2i(136, 70, 110, 110)) > 50, "rain is seen outside")


## WebGL refuses to draw a material into a texture that the material reads.
func test_a_roof_that_itself_reads_the_map_keeps_the_rain_out():
	add_rain()
	add_block(Vector3(6, 3, 0.1), Vector3(-3, 1.5, -4))
	var roof := add_block(Vector3(14, 0.1, 9), Vector3(0, 3, 0))
	roof.material_override = load("res://addons/sky_director/materials/solid.tres")
	await frames(62)
	same(await rain_in(Rect2i(10, 90, 110, 160), 20), 0, "drops under the roof")
	check(await rain_in(Rect2i(136, 90, 110, 90)) > 50, "rain is seen outside")


func test_an_interior_keeps_rain_out_with_no_roof_at_all():
	add_rain()
	add_block(Vector3(12, 3, 0.1), Vector3(0, 1.5, -4))
	add(SkyInterior.new(), {"size": Vector3(14, 3, 9), "position": Vector3.UP * 1.5}, view)
	same(await rain_in(Rect2i(10, 90, 236, 166)), 0)


func test_splashes_lie_on_the_ground_and_on_a_roof_but_not_on_a_character():
	add_rain({"splashes": 1})
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 8.0
	camera.position.y = 2.0
	add_block(Vector3(3, 0.1, 30), Vector3(-2, 4, 0))
	for z in 10:
		add_block(Vector3(0.6, 3, 0.6), Vector3(2, 1.5, -z * 1.3))
	check(await rain_in(Rect2i(140, 182, 30, 10)) > 20, "on the ground")
	check(await rain_in(Rect2i(30, 52, 70, 10)) > 20, "on the roof")
	same(await rain_in(Rect2i(30, 70, 70, 125)), 0, "under the roof")
	same(await rain_in(Rect2i(130, 0, 126, 175)), 0, "in the air, or on a head")


func test_the_map_is_drawn_seldom_only_in_foul_weather_and_sets_off_no_notifier():
	var behind: Node = add(VisibleOnScreenNotifier3D.new(), {"position": Vector3.BACK * 10.0}, view)
	var ahead: Node = add(VisibleOnScreenNotifier3D.new(), {"position": Vector3.FORWARD * 30.0}, view)
	var heard := [record(behind.screen_entered), record(ahead.screen_entered), record(ahead.screen_exited)]
	var director := add_rain()
	await frames(120)
	same(director.get_shelter_refreshes(), 2, "two at the start, and none while standing still")
	camera.position.x += 17.0
	camera.look_at(ahead.position)
	await frames(3)
	same(director.get_shelter_refreshes(), 3, "after a walk")
	same(heard.map(func(emissions): return emissions.size()), [0, 1, 0])
	director.send_command("weather clear")
	director.skip(3000.0)
	camera.position.x += 100.0
	await frames(3)
	same(director.get_shelter_refreshes(), 3, "in fair weather")
