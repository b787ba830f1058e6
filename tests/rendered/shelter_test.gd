extends "rain_case.gd"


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


func test_glass_and_water_shelter_and_smoke_and_effects_do_not():
	var director := add_rain()
	add_block(Vector3(12, 3, 0.1), Vector3(0, 1.5, -4))
	var roof := add_block(Vector3(14, 0.1, 9), Vector3(0, 3, 0))
	var clear := {"albedo_color": Color(0, 0, 0, 0.2), "transparency": BaseMaterial3D.TRANSPARENCY_ALPHA}
	var water := ShaderMaterial.new()
	water.shader = Shader.new()
	water.shader.code = "shader_type spatial; void fragment() { ALBEDO = vec3(0.0); ALPHA = 0.5; }"
	var sheltering := {"glass": material(clear), "water": water}
	var others := {
		"smoke": material(clear.merged({"shading_mode": 0})), "glow": material(clear.merged({"blend_mode": 1}))
	}
	for title in sheltering.merged(others):
		roof.material_override = sheltering.merged(others)[title]
		director.refresh_shelter()
		var drops := await rain_in(Rect2i(10, 90, 236, 166), 3)
		check(drops == 0 if title in sheltering else drops > 50, "%d red pixels under %s" % [drops, title])


## A cabin with the camera in it. Its front wall hides the left half of the outdoors.
func add_cabin(has_roof: bool) -> Node3D:
	var cabin: Node3D = add(Node3D.new(), {}, view)
	camera.reparent(cabin)
	add_block(Vector3(6, 3, 0.1), Vector3(-3, 1.5, -4)).reparent(cabin)
	if has_roof:
		add_block(Vector3(14, 0.1, 9), Vector3(0, 3, 0)).reparent(cabin)
	else:
		add(SkyInterior.new(), {"size": Vector3(14, 3, 9), "position": Vector3.UP * 1.5}, cabin)
	return cabin


func test_a_moving_roof_or_interior_stays_dry_without_a_map_for_every_frame():
	var director := add_rain()
	for has_roof in [true, false]:
		var cabin := add_cabin(has_roof)
		await frames(10)
		director.refresh_shelter()
		await frames(2)
		var refreshes := director.get_shelter_refreshes()
		velocities[cabin] = Vector3.FORWARD * (8.0 if has_roof else 30.0)
		same(await rain_in(Rect2i(10, 90, 110, 166), 20), 0, "drops in the cabin, with a roof: %s" % has_roof)
		check(await rain_in(Rect2i(136, 90, 110, 90)) > 50, "rain is seen outside")
		check(
			director.get_shelter_refreshes() - refreshes <= 2,
			"%d maps" % (director.get_shelter_refreshes() - refreshes)
		)
		camera.reparent(view)
		camera.position = Vector3.UP * 1.6
		velocities.clear()
		cabin.free()


func test_rain_is_seen_before_a_lake_and_through_a_near_pane():
	add_rain()
	var everywhere := Rect2i(0, 0, 256, 256)
	var bare := await rain_in(everywhere)
	var dark := {
		"albedo_color": Color(0, 0, 0, 0.98), "transparency": BaseMaterial3D.TRANSPARENCY_ALPHA, "shading_mode": 0
	}
	var far := add_mesh(QuadMesh.new(), dark, {"position": Vector3(0, 1.6, -14), "scale": Vector3.ONE * 40.0})
	add_mesh(PlaneMesh.new(), dark, {"position": Vector3.UP * 0.01, "scale": Vector3.ONE * 90.0})
	for transparency in [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]:
		far.mesh.material.transparency = transparency
		var drops := await rain_in(everywhere)
		check(drops > bare * 0.7, "%d red pixels before it, and %d without it" % [drops, bare])

	var glass := {
		"albedo_color": Color(0, 0, 0, 0.1), "transparency": 1, "depth_draw_mode": BaseMaterial3D.DEPTH_DRAW_ALWAYS
	}
	add_mesh(QuadMesh.new(), glass, {"position": Vector3(0, 1.6, -0.4), "scale": Vector3.ONE})
	await frames(80)
	var through := await rain_in(Rect2i(0, 0, 256, 128))
	check(through > bare * 0.25, "%d red pixels through the top half of a pane, and %d without it" % [through, bare])


func test_a_roof_that_was_moved_shelters_after_a_refresh_whatever_the_projects_scaling():
	ProjectSettings.set_setting("rendering/scaling_3d/scale", 0.5)
	var director := add_rain()
	ProjectSettings.set_setting("rendering/scaling_3d/scale", 1.0)
	add_block(Vector3(12, 3, 0.1), Vector3(0, 1.5, -4))
	var roof := add_block(Vector3(14, 0.1, 9), Vector3(20, 30, 0))
	await frames(10)
	roof.position.x = 0.0
	director.refresh_shelter()
	same(await rain_in(Rect2i(10, 90, 236, 166), 3), 0)
	same(
		director.find_children("*", "SubViewport", true, false).filter(func(it): return it.scaling_3d_scale != 1.0), []
	)


func test_a_moving_mesh_never_blinks_out_of_another_cameras_picture():
	var director := add_rain()
	camera.cull_mask = 1
	var hands: Node = add(
		SubViewport.new(), {"size": Vector2i(16, 16), "render_target_update_mode": SubViewport.UPDATE_ALWAYS}, view
	)
	add(Camera3D.new(), {"cull_mask": 2}, hands)
	var shield := add_mesh(
		BoxMesh.new(),
		{"shading_mode": 0},
		{"layers": 3, "scale": Vector3(40, 40, 2), "position": Vector3.FORWARD * 5.0}
	)
	await picture(10)
	var refreshes := director.get_shelter_refreshes()
	var darkest := 1.0
	for step in 4:
		shield.position.x += 1.0
		camera.position.x = 17.0 * ((step + 1) % 2)
		await picture(1)
		darkest = minf(darkest, hands.get_texture().get_image().get_pixel(8, 8).g)
	check(director.get_shelter_refreshes() >= refreshes + 3 and darkest > 0.9, "at its darkest it is %.2f" % darkest)


func test_the_game_may_clear_out_the_directors_own_nodes():
	var director := add_rain()
	await frames(5)
	for child in director.get_children(true):
		director.remove_child(child)
		child.queue_free()
	await frames(5)
	camera.position.x += 30.0
	check(await rain_in(Rect2i(0, 0, 256, 256)) > 50, "it rains on")
