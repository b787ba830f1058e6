extends "case.gd"

const MATTE := {"specular_mode": BaseMaterial3D.SPECULAR_DISABLED, "metallic_specular": 0.0, "disable_fog": true}
const UNLIT_BLACK := {"shading_mode": BaseMaterial3D.SHADING_MODE_UNSHADED, "albedo_color": Color.BLACK}


func test_mid_phase_the_sky_and_fog_pixels_are_the_tables():
	var director := add_director({}, view)
	var card := add_mesh(QuadMesh.new(), UNLIT_BLACK)
	for id in Contract.PHASES:
		gm(director, ["weather clear", "time " + id])
		aim(Vector3.UP)
		shows(mean(await picture()), Contract.phase(id).sky, id + " sky")
		aim(Vector3.FORWARD)
		hold_up(card, 1000.0)
		var image := await picture()
		shows(mean(image), Contract.phase(id).fog, id + " fog")
		shows(mean(image, Vector2i(30, 128), 2), Contract.phase(id).fog, id + " horizon")


func test_mid_phase_the_light_and_ambient_pixels_are_the_tables():
	var light: Light3D = add(DirectionalLight3D.new(), {}, view)
	var own := Environment.new()
	own.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	add(WorldEnvironment.new(), {"environment": own}, view)
	var director := add_director({}, view)
	var albedo := 0.5
	var grey := Color(albedo, albedo, albedo).linear_to_srgb()
	var card := add_mesh(
		QuadMesh.new(), MATTE.merged({"albedo_color": grey, "diffuse_mode": BaseMaterial3D.DIFFUSE_LAMBERT})
	)
	for id in Contract.PHASES:
		var row := Contract.phase(id)
		gm(director, ["weather clear", "time " + id])
		var ambient: Color = row.ambient.srgb_to_linear() * albedo
		aim(light.global_basis.z)
		hold_up(card, 2.0)
		shows(mean(await picture()), ambient.linear_to_srgb(), id + " ambient")
		aim(-light.global_basis.z)
		hold_up(card, 2.0)
		var lit: Color = ambient + row.light.srgb_to_linear() * row.energy * albedo
		shows(mean(await picture()), lit.linear_to_srgb(), id + " light")


func test_fog_is_within_four_points_of_exp2_at_every_distance():
	var director := add_director({"drive_particles": false}, view)
	var card := add_mesh(QuadMesh.new(), UNLIT_BLACK)
	var worst := 0.0
	for state in [["clear", 0.004], ["sandstorm", 0.049]]:
		gm(director, ["time day", "weather " + state[0]])
		var fog := environment_of(director).fog_light_color.srgb_to_linear()
		for step in range(1, 21):
			var depth := step * 0.125
			hold_up(card, depth / state[1])
			worst = maxf(worst, absf(mean(await picture(1)).g / fog.g - (1.0 - exp(-depth * depth))))
	print("measured fog: at most %.1f points from exp2" % (worst * 100.0))
	check(worst <= 0.04, "%.3f from exp2" % worst)


func test_the_disc_is_drawn_where_the_light_comes_from():
	var director := add_director({}, view)
	for id in Contract.PHASES:
		gm(director, ["weather clear", "time " + id])
		aim(director.get_driven_light().global_basis.z, 20.0)
		var image := await picture()
		check(mean(image).r > mean(image, Vector2i(200, 128)).r + 0.05, id)
