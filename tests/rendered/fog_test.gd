extends "case.gd"
## Threats in a sandstorm, whose fog has a density of 0.049 by day.

const DENSITY := 0.049


func add_storm() -> SkyDirector:
	var director := add_director({"quality": SkyDirector.QUALITY_LOW}, view)
	gm(director, ["weather sandstorm", "time day"])
	return director


## The share of a black card that the fog covers.
func fog_over(card: MeshInstance3D, metres: float) -> float:
	hold_up(card, metres)
	var image := await picture(3)
	return mean(image).g / mean(image, Vector2i(20, 128)).g


func test_glass_and_a_telegraph_three_metres_away_both_stay_visible():
	add_storm()
	camera.position.y = 1.6
	aim(Vector3(0, -0.5, -1))
	add_mesh(PlaneMesh.new(), {"albedo_color": Color("c9a868")}, {"scale": Vector3.ONE * 100.0})
	var bare := await picture()
	var glass := {"albedo_color": Color(0.1, 0.4, 0.9, 0.4), "transparency": BaseMaterial3D.TRANSPARENCY_ALPHA}
	add_mesh(QuadMesh.new(), glass, {"position": Vector3(-0.8, 1.0, -3.0)})
	var glazed := await picture()
	check(differences(bare, glazed, 0.08).size() > 2000, "the glass")
	add(SkyTelegraph.new(), {"position": Vector3.FORWARD * 3.0, "length": 1.2}, view)
	var marked := await picture()
	var contrast := SkyContrast.outline(marked, glazed).measure(marked, 0.9)
	check(contrast >= 3.0, "the telegraph has %.1f:1" % contrast)


func test_the_storm_has_the_same_visibility_and_no_seam_with_volumetric_fog_too():
	var director := add_storm()
	var card := add_mesh(QuadMesh.new(), {"albedo_color": Color.BLACK, "shading_mode": 0})
	for volumetric in [false, true] if RenderingServer.get_current_rendering_method() == "forward_plus" else [false]:
		environment_of(director).volumetric_fog_enabled = volumetric
		environment_of(director).volumetric_fog_temporal_reprojection_enabled = false
		director.advance(0.3)
		for metres in [8.0, 17.0, 30.0, 400.0]:
			var expected := 1.0 - exp(-pow(DENSITY * metres, 2.0))
			# Volumetric fog cannot leave the first metres clear.
			var tolerance := 0.015 if metres > 100.0 else 0.1 if volumetric else 0.04
			near(await fog_over(card, metres), expected, tolerance, "%s m, %s" % [metres, volumetric])


func test_an_interior_is_clear_and_darker_while_the_storm_shows_beyond_it():
	var director := add_storm()
	var outdoors := environment_of(director).ambient_light_color.srgb_to_linear()
	add(SkyInterior.new(), {"size": Vector3(20, 4, 30), "darkness": 0.75}, view)
	director.advance(0.0)
	var card := add_mesh(QuadMesh.new(), {"albedo_color": Color.BLACK, "shading_mode": 0})
	near(await fog_over(card, 14.0), 0.0, 0.01, "the far wall")
	near(await fog_over(card, 70.0), 1.0, 0.02, "outside")
	near(environment_of(director).ambient_light_color.srgb_to_linear(), outdoors * 0.25, 0.002)


func test_fog_hides_a_far_figure_unless_it_is_marked():
	var director := add_storm()
	aim(Vector3.FORWARD, 10.0)
	var clear := StandardMaterial3D.new()
	clear.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	clear.albedo_color.a = 0.0
	for phase in ["day", "night"]:
		director.send_command("time " + phase)
		var without := await picture()
		var figure := add_mesh(CapsuleMesh.new(), {}, {"position": Vector3.FORWARD * 45.0})
		figure.material_overlay = clear if phase == "day" else null
		same(differences(without, await picture(), 0.03).size(), 0, "unmarked by " + phase)
		figure.add_child(SkyMarker.new())
		var marked := await picture()
		var contrast := SkyContrast.outline(marked, without).measure(marked, 0.8)
		check(contrast >= 3.0, "marked by %s: %.1f:1" % [phase, contrast])
		figure.free()


func test_a_telegraph_has_its_shape_and_the_worlds_colours_over_the_rain_at_night():
	var director := add_director({"exposure": 0.3}, view)
	gm(director, ["weather rain", "time night"])
	add_mesh(PlaneMesh.new(), {}, {"scale": Vector3.ONE * 100.0})
	camera.position.y = 10.0
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 8.0
	aim(Vector3.DOWN)
	camera.rotation = Vector3(-PI / 2.0, 0, 0)
	var telegraph: SkyTelegraph = add(SkyTelegraph.new(), {"length": 3.0, "angle": 90.0, "width": 2.0}, view)
	for case in [[0, PI * 9.0], [1, PI * 9.0 / 4.0], [2, 6.0]]:
		telegraph.shape = case[0]
		var image := await picture()
		var pixels := range(256 * 256).map(func(index): return image.get_pixel(index % 256, index / 256))
		var covered := pixels.filter(func(pixel): return pixel.r > 0.22 and pixel.r > pixel.b * 1.1).size()
		near(covered / 1024.0 / case[1], 0.97, 0.09, "the area of shape %d" % case[0])
		check(pixels.filter(func(pixel): return gap(pixel, Color("fff1e0")) < 0.012).size() > 500, "the light edge")
