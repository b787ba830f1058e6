extends "../rendered/case.gd"
## A project with physical light units.

const GREY := Color(0.5, 0.5, 0.5)
const GROUND := Vector2i(128, 220)
const SKY := Vector2i(128, 40)


func add_sky() -> SkyDirector:
	keep_shadows_off()
	camera.position.y = 2.0
	add_mesh(PlaneMesh.new(), {"albedo_color": GREY, "metallic_specular": 0.0}, {"scale": Vector3.ONE * 4000.0})
	var properties := {
		"world_file": write_world("earth", {}), "process_callback": SkyDirector.PROCESS_IDLE, "paused": true
	}
	return add_director(properties.merged({"start_weather": &"clear", "start_time": 12.0, "drive_sound": false}), view)


func lux(director: SkyDirector) -> float:
	return director.get_driven_light().light_intensity_lux * director.get_driven_light().light_energy


func is_exposed(image: Image, darkest: float, brightest: float, what: String):
	for spot in [GROUND, SKY]:
		var light := mean(image, spot).get_luminance()
		check(light > darkest and light < brightest, "%s at %s is %.4f" % [what, spot, light])


func test_lights_have_real_lux_and_the_picture_is_exposed_through_any_attributes():
	var director := add_sky()
	for attributes in [null, CameraAttributesPractical.new(), CameraAttributesPhysical.new()]:
		camera.attributes = attributes
		camera.fov = 75.0
		director.preview_time = 12.0
		is_exposed(await picture(25), 0.1, 0.7, "noon with %s" % attributes)
		check(lux(director) > 70000.0 and lux(director) < 130000.0, "the sun gives %d lux" % lux(director))
		director.preview_time = 22.0
		is_exposed(await picture(25), 0.002, 0.08, "night with %s" % attributes)
		check(lux(director) < 1.0, "the moon gives %.2f lux" % lux(director))
	near(camera.attributes.exposure_sensitivity, 100.0, 0.0, "the game's own setting")


func test_a_bulb_lights_the_night_and_is_lost_by_day():
	var director := add_sky()
	var bulb: Node = add(
		OmniLight3D.new(),
		{"light_intensity_lumens": 800.0, "omni_range": 10.0, "position": Vector3(0, 2.5, -3.5)},
		view
	)
	for case in [[12.0, 0.95, 1.05], [22.0, 5.0, 200.0]]:
		director.preview_time = case[0]
		bulb.hide()
		var without := mean(await picture(4), GROUND).get_luminance()
		bulb.show()
		var gain := mean(await picture(3), GROUND).get_luminance() / without
		check(gain > case[1] and gain < case[2], "at %d:00 it multiplies the light by %.2f" % [case[0], gain])


func test_the_games_own_exposure_stands_when_the_switch_is_off():
	var director := add_sky()
	camera.attributes = CameraAttributesPractical.new()
	director.send_command("weather fog")
	await picture(3)
	director.drive_exposure = false
	camera.attributes.exposure_sensitivity = 25.0
	var dim := await picture(3)
	camera.attributes.exposure_sensitivity = 50.0
	var bright := await picture(3)
	for spot in [GROUND, SKY]:
		near(mean(bright, spot).g / mean(dim, spot).g, 2.0, 0.2, "a stop more at %s" % spot)
	near(mean(dim, Vector2i(128, 129), 1), mean(dim, Vector2i(128, 126), 1), 0.01, "fog meets the sky")
	director.send_command("time 22:00")
	check(mean(await picture(25), GROUND).g < 0.001, "a daytime exposure leaves the night black")
