extends "case.gd"
## Ground seen from above.

const MATERIALS := "res://addons/sky_director/materials/%s.tres"
## Weather that changes the ground and nothing else.
const UNLIT_WEATHER := {
	"weather": [{"id": "clear"}, {"id": "rain"}, {"id": "snow"}, {"id": "gale"}],
	"weatherChange": null,
	"areaWeather": null,
	"signaturePhase": null,
	"reviewMatrix": null,
	"weatherEffects":
	{"clear": {"windSpeed": 0}, "rain": {"rainfall": 1}, "snow": {"snowfall": 1}, "gale": {"windSpeed": 22}},
	"look": {"weather": {"rain": null, "dust_haze": null, "overcast": null, "sandstorm": null}},
}


func add_sky(look := {}) -> SkyDirector:
	var world := UNLIT_WEATHER.duplicate(true)
	world.look.merge(look)
	var director := add_director({"world_file": write_world("caravan", world)}, view)
	director.get_driven_light().shadow_enabled = false
	director.paused = true
	director.advance(1.0)
	gm(director, ["weather clear", "time day"])
	camera.position.y = 2.0
	aim(Vector3.DOWN, 100.0)
	return director


func add_ground(material_name := "") -> MeshInstance3D:
	var ground := add_mesh(PlaneMesh.new(), {"albedo_color": Color(0.33, 0.45, 0.2)}, {"scale": Vector3.ONE * 2000.0})
	ground.material_override = load(MATERIALS % material_name).duplicate() if material_name else null
	return ground


func light_after(director: SkyDirector, command: String, at := Vector2i(128, 128)) -> float:
	director.send_command(command)
	return mean(await picture(3), at, 20).get_luminance()


func test_ready_and_ordinary_materials_get_wet_and_snowy_except_under_a_roof():
	var director := add_sky()
	add_mesh(BoxMesh.new(), {}, {"scale": Vector3(10, 0.1, 20), "position": Vector3(5, 3, 0)})
	for material_name in ["ground", ""]:
		var ground := add_ground(material_name)
		if not material_name:
			ground.add_child(SkySurfaces.new())
		var lights := {}
		for weather in ["clear", "rain", "snow"]:
			var under_the_roof := await light_after(director, "weather " + weather, Vector2i(50, 128))
			lights[weather] = [under_the_roof, mean(await picture(1), Vector2i(200, 128), 20).get_luminance()]
			near(under_the_roof, lights.clear[0], 0.01, "%s under the roof, %s" % [material_name, weather])
		check(lights.rain[1] < lights.clear[1] * 0.8 and lights.snow[1] > lights.clear[1] * 3.0, str(lights))
		same(ground.material_overlay, null, "the node is left as it was")
		ground.free()


func test_snow_lies_on_what_faces_up_and_on_meshes_that_come_later():
	var director := add_sky()
	add(SkySurfaces.new(), {}, view)
	director.send_command("weather snow")
	var block: MeshInstance3D = add(MeshInstance3D.new(), {"scale": Vector3(4, 1, 4)}, view)
	block.mesh = BoxMesh.new()
	block.mesh.material = StandardMaterial3D.new()
	block.mesh.material.albedo_color = Color(0.2, 0.2, 0.2)
	check(mean(await picture(3)).get_luminance() > 0.5, "the top")
	camera.position = Vector3(0, 0, 3)
	aim(Vector3.FORWARD)
	check(mean(await picture()).get_luminance() < 0.1, "the side")


func test_ground_cover_turns_with_the_season():
	var director := add_sky()
	add_ground("ground")
	var redness := {}
	for date in ["2026-08-05", "2026-11-05"]:
		director.send_command("date " + date)
		var color := mean(await picture())
		redness[director.get_season()] = color.r / color.g
	check(redness[&"summer"] < 0.8 and redness[&"autumn"] > 1.2, str(redness))


func test_plants_and_cloth_stand_still_in_a_calm_and_sway_in_a_gale():
	var director := add_sky()
	camera.position = Vector3(0, 0, 3)
	aim(Vector3.FORWARD)
	for material_name in ["plant", "cloth"]:
		var sheet := add_mesh(QuadMesh.new(), {}, {"material_override": load(MATERIALS % material_name)})
		sheet.mesh.size.y = 2.0
		for weather in ["clear", "gale"]:
			director.send_command("weather " + weather)
			var before := await picture(12)
			director.advance(0.4)
			same(
				differences(before, await picture(), 0.1).size() > 50,
				weather == "gale",
				material_name + " in " + weather
			)
		sheet.free()


func test_cloud_shadows_dapple_the_ground_and_move_with_the_wind():
	var director := add_sky({"clouds": {"cover": 0.4}, "phases": {"day": {"fogDensity": 0}}})
	add_ground("ground")
	camera.position.y = 300.0
	director.send_command("weather gale")
	var before := await picture()
	director.skip(5.0)
	check(differences(before, await picture(), 0.05).size() > 5000, "they move")
	director.cloud_cover_offset = -1.0
	director.advance(2.0)
	before = await picture()
	director.skip(5.0)
	same(differences(before, await picture(), 0.05).size(), 0, "there are none without clouds")


func test_the_soft_terminator_is_half_lit_where_lambert_is_dark():
	var lights := []
	for softness in [0.0, 0.3]:
		var day := {"elevation": 0, "ambient": "#000", "color": "#fff", "intensity": 1, "fogDensity": 0}
		var director := add_sky({"terminatorSoftness": softness, "ambientFloor": 0, "phases": {"day": day}})
		var ground := add_ground("solid")
		ground.material_override.set_shader_parameter("albedo", Color.WHITE)
		lights.append(mean(await picture(15)).get_luminance())
		ground.free()
		director.free()
	near(lights[0], 0.0, 0.03)
	near(lights[1], 0.5, 0.04)


func test_snow_comes_back_after_a_hit_flash_and_stays_behind_when_a_mesh_leaves_its_helper():
	var director := add_sky()
	var ground := add_ground()
	var dry := await light_after(director, "weather clear")
	var surfaces: Node = add(SkySurfaces.new(), {}, view)
	add(Node.new(), {}, surfaces)
	ground.reparent(surfaces)
	var snowy := await light_after(director, "weather snow")
	check(snowy > dry * 3.0, "%s, then %s" % [dry, snowy])
	for overlay in [StandardMaterial3D.new(), null]:
		ground.material_overlay = overlay
		await frames(2)
	near(mean(await picture(), Vector2i(128, 128), 20).get_luminance(), snowy, 0.01, "after the flash")
	ground.reparent(view)
	near(mean(await picture(3), Vector2i(128, 128), 20).get_luminance(), dry, 0.01, "out of its scope")


func test_a_grid_map_weathers_and_a_character_on_it_gathers_no_snow():
	var director := add_sky()
	var library := MeshLibrary.new()
	var grid: GridMap = add(GridMap.new(), {"mesh_library": library, "position": Vector3.DOWN * 2.0}, view)
	for item in 2:
		var tile := BoxMesh.new()
		tile.size = Vector3.ONE * 2.0
		tile.material = material({"albedo_color": Color(0.33, 0.45, 0.2)}) if item else null
		library.create_item(item)
		library.set_item_mesh(item, tile)
		grid.set_cell_item(Vector3i(-1, 0, item - 1), item)
	var character: Node = add(CharacterBody3D.new(), {"position": Vector3.RIGHT}, view)
	add_mesh(BoxMesh.new(), {"albedo_color": Color(0.2, 0.2, 0.2)}).reparent(character, false)
	var surfaces: Node = add(SkySurfaces.new(), {}, view)
	var spots := [Vector3(-1, -1, -1), Vector3(-1, -1, 1), Vector3(1, 0.5, 0)].map(camera.unproject_position)
	var lights := func(image): return spots.map(func(spot): return mean(image, spot).get_luminance())
	var dry: Array = lights.call(await picture(3))
	var whitened := func(image): return range(3).map(func(index): return lights.call(image)[index] > dry[index] * 1.25)

	director.send_command("weather snow")
	same(whitened.call(await picture(3)), [true, true, false], "a bare tile, a green one and the character")
	director.send_command("weather rain")
	var prop: Node = add(
		MeshInstance3D.new(), {"mesh": library.get_item_mesh(1), "position": Vector3(-1, -0.98, 1)}, view
	)
	var with_prop: float = lights.call(await picture(3))[1]
	prop.free()
	near(with_prop / lights.call(await picture(3))[1], 1.0, 0.1, "a wet prop with a tile's material, over the tile")
	director.send_command("weather snow")
	same(library.get_item_mesh(1).material.next_pass, null, "the library is left as it was")
	character.add_child(SkySurfaces.new())
	surfaces.free()
	same(whitened.call(await picture(3)), [false, false, true], "with only the character's own")


func test_snow_keeps_to_the_shape_of_a_cut_out():
	var director := add_sky()
	var halves := Image.create_from_data(2, 1, false, Image.FORMAT_RGBA8, [40, 90, 40, 255, 0, 0, 0, 0])
	var cut_out := {"albedo_texture": ImageTexture.create_from_image(halves), "texture_filter": 0}
	director.send_command("weather snow")
	for transparency in [BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]:
		var leaf := add_mesh(
			PlaneMesh.new(), cut_out.merged({"transparency": transparency}), {"scale": Vector3.ONE * 2.0}
		)
		var bare := await picture(3)
		leaf.add_child(SkySurfaces.new())
		var image := await picture(3)
		check(
			mean(image, Vector2i(177, 128)).r > mean(bare, Vector2i(177, 128)).r * 5.0, "on the leaf, %d" % transparency
		)
		near(mean(image, Vector2i(80, 128)), mean(bare, Vector2i(80, 128)), 0.01, "in the gap")
		leaf.free()


func test_each_surface_of_one_mesh_gets_the_snow_that_suits_it():
	var director := add_sky()
	var mesh := ArrayMesh.new()
	var looks := [
		{"albedo_color": Color(0.2, 0.4, 0.1)},
		{"albedo_color": Color(0.2, 0.2, 0.2)},
		{"shading_mode": 0, "albedo_color": Color.RED}
	]
	for index in looks.size():
		var strip := PlaneMesh.new()
		strip.size = Vector2(1.5, 9)
		strip.center_offset.x = (index - 1) * 1.5
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, strip.get_mesh_arrays())
		mesh.surface_set_material(index, material(looks[index]))
	var street: Node = add(MeshInstance3D.new(), {"mesh": mesh}, view)
	add(SkySurfaces.new(), {}, view)
	director.send_command("weather snow")
	var image := await picture(4)
	var lights := [208, 128].map(func(x): return mean(image, Vector2i(x, 128), 15).b)
	check(lights[1] > 0.2 and lights[1] < lights[0] * 0.8, "grass and road: %s" % [lights])
	near(mean(image, Vector2i(48, 128)), Color.RED, 0.02, "a sign")
	street.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	var cut_away := mean(await picture(4))
	street.hide()
	near(cut_away, mean(await picture()), 0.01, "once it casts only shadows")
	same(street.get_child_count(), 0, "children that the game sees")
	gm(director, ["weather clear"])
	await picture(12)
	director.advance(0.0)
	await picture()
	same(street.get_child_count(true), 0, "children once it is dry")


func test_no_snow_flashes_on_a_moving_cabins_floor_and_no_puddle_lies_on_a_lake_bed():
	var director := add_sky()
	var cabin: Node3D = add(Node3D.new(), {}, view)
	var deck := add_ground("ground")
	deck.scale = Vector3.ONE * 4.0
	var roof := add_mesh(BoxMesh.new(), {}, {"scale": Vector3(10, 0.1, 10), "position": Vector3.UP * 3.0})
	for node in [deck, roof, camera]:
		node.reparent(cabin)
	var dry := await light_after(director, "weather clear")
	await light_after(director, "weather snow")
	var brightest := 0.0
	for frame in 45:
		cabin.position.z += 30.0 / 60.0
		director.advance(1.0 / 60.0)
		brightest = maxf(brightest, mean(await picture(1), Vector2i(128, 128), 20).get_luminance())
	near(brightest, dry, 0.01, "the floor at its brightest")

	roof.material_override = material({"albedo_color": Color(0.1, 0.3, 0.5, 0.6), "transparency": 1})
	director.refresh_shelter()
	near(await light_after(director, "weather rain"), dry, 0.01, "under water")
