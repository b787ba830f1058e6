extends "../network/machines_case.gd"

const PHOTO_MODE := "res://addons/sky_director/ui/photo_mode.tscn"
const CLOCK_BAR := "res://addons/sky_director/ui/clock_bar.tscn"


func open_photo_mode(properties := {}, parent: Node = self) -> Control:
	var photo: Control = add(load(PHOTO_MODE).instantiate(), properties, parent)
	await frames(2)
	return photo


func pad(index: JoyButton):
	for pressed in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = index
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames(2)


func shown(sky: SkyDirector) -> Array:
	return [sky.get_shown_time_of_day(), sky.get_shown_weather(), sky.exposure, sky.save_state()]


func test_on_a_client_it_changes_nothing_elsewhere_and_its_capture_has_the_size_asked_for():
	var photographer := add_sky(add_machine(), {"quality": 0})
	var server := add_sky(add_machine(), {"paused": true})
	var other := add_sky(add_machine())
	host(server.get_parent())
	server.send_command("weather clear")
	server.grant_gm(await join(photographer.get_parent()))
	await join(other.get_parent())
	await until(func(): return photographer.is_synced() and other.is_synced(), "both clients")
	var before := [shown(server), shown(other), photographer.save_state()]
	var commands := record(server.command_handled)

	add(Camera3D.new())
	var photo := await open_photo_mode({"director": photographer}, photographer.get_parent())
	await click(button(photo, "Presets/golden_hour"))
	await click(button(photo, "Presets/overcast"))
	await click(photo.get_node("%Exposure"), 0.9)
	near(photographer.get_shown_time_of_day(), 20.6, 0.01)
	same([photographer.get_shown_weather(), photographer.exposure > 2.0], [&"overcast", true])
	same([get_tree().paused, photo.get_node("%Freeze").visible], [false, false], "a shared game is not frozen")
	for times in [1, 4]:
		var image := Image.load_from_file(await photo.capture(times))
		same(image.get_size(), get_viewport().size * times)
		near(
			image.get_pixel(30 * times, 30 * times),
			image.get_pixel(610 * times, 30 * times),
			0.03,
			"the panel is not in it"
		)
	same([shown(server), shown(other), photographer.save_state()], before)
	same(commands, [])


func test_it_freezes_flies_and_puts_everything_back():
	var director := add_director({"preview_time": 3.0, "exposure": 1.5, "quality": 0})
	var camera: Camera3D = add(Camera3D.new(), {"fov": 50.0, "position": Vector3.UP})
	director.viewer = camera
	for leave in [func(photo): press_key(KEY_ESCAPE), func(photo): photo.free(), func(photo): photo.hide()]:
		var photo := await open_photo_mode()
		var flying := get_viewport().get_camera_3d()
		same([get_tree().paused, flying == camera, flying.fov, flying.position], [true, false, 50.0, Vector3.UP])
		await click(button(photo, "Presets/noon"))
		for slider in ["%FieldOfView", "%Exposure"]:
			await click(photo.get_node(slider), 0.9)
		var has_lens := RenderingServer.get_current_rendering_method() != "gl_compatibility"
		photo.get_node("%Blur").value = 0.5 if has_lens else 0.0
		var stick := InputEventJoypadMotion.new()
		stick.axis = JOY_AXIS_LEFT_Y
		stick.axis_value = -1.0
		get_viewport().push_input(stick)
		await frames(3)
		check(flying.position.z < 0.0 and flying.fov > 100.0, "the camera")
		same([photo.get_node("%Blur").visible, flying.attributes != null], [has_lens, has_lens])
		leave.call(photo)
		same(
			[get_tree().paused, get_viewport().get_camera_3d(), camera.fov, camera.attributes == null],
			[false, camera, 50.0, true]
		)
		same([director.preview_time, director.exposure, director.viewer], [3.0, 1.5, camera])


func test_a_fixed_time_locks_the_hours_but_not_the_weather():
	var director := add_director({"fixed_time": 0})
	var photo := await open_photo_mode({"freezes": false})
	for control in ["Presets/noon", "Time", "Presets/overcast"]:
		await click(photo.get_node("%" + control))
	same([director.preview_time, director.preview_weather], [-1.0, &"overcast"])
	same(photo.get_node("%Lock").text, "Locked: the scene has a fixed time of day.")


func test_a_gamepad_or_the_keyboard_alone_works_each_panel():
	var director := add_director()
	var photo := await open_photo_mode()
	await pad(JOY_BUTTON_DPAD_RIGHT)
	await pad(JOY_BUTTON_A)
	near(director.preview_time, 13.4, 0.01, "Noon")
	await pad(JOY_BUTTON_B)
	same([photo.visible, director.preview_time], [false, -1.0])

	var bar: Control = add(load(CLOCK_BAR).instantiate())
	await frames(2)
	bar.focus_first()
	await pad(JOY_BUTTON_A)
	check(director.paused, "the clock bar's Pause")
	bar.free()
	var panel: Control = add(load(GM_PANEL).instantiate())
	await frames(2)
	panel.focus_first()
	for key in [KEY_TAB, KEY_RIGHT, KEY_RIGHT, KEY_ENTER]:
		press_key(key)
	same(director.get_phase(), &"dusk")


func test_panels_take_a_theme_and_a_translation():
	var german := Translation.new()
	german.locale = TranslationServer.get_locale()
	for pair in [
		["Locked", "Gesperrt"],
		["the scene has a fixed time of day", "feste Zeit"],
		["Noon", "Mittag"],
		["Dusk", "Abend"]
	]:
		german.add_message(pair[0], pair[1])
	TranslationServer.add_translation(german)
	var theme := Theme.new()
	theme.set_color(&"warning_color", &"SkyPanel", Color.GREEN)
	add_director({"fixed_time": 0})
	var photo := await open_photo_mode({"theme": theme})
	var panel: Control = add(load(GM_PANEL).instantiate(), {"theme": theme})
	var bar: Control = add(load(CLOCK_BAR).instantiate(), {"theme": theme})
	await frames(2)
	for label in [photo.get_node("%Lock"), panel.get_node("%Notice"), bar.get_node("%Lock")]:
		same([label.get_theme_color(&"font_color"), "feste Zeit" in label.text], [Color.GREEN, true])
	var noon := button(photo, "Presets/noon")
	same([noon.atr(noon.text), button(panel, "Phases/dusk").text], ["Mittag", "Abend"])
	TranslationServer.remove_translation(german)


func test_a_capture_returns_nothing_if_photo_mode_is_closed_or_freed_meanwhile():
	add(Camera3D.new())
	add_director({"quality": 0})
	for closing in [&"hide", &"queue_free"]:
		var photo := await open_photo_mode()
		var returned := []
		var shoot := func(): returned.append(await photo.capture(1))
		shoot.call()
		await frames(1)
		photo.call(closing)
		await frames(6)
		same(returned, [""], closing)


## A camera that looks down at the middle of a plateau 400 m up, which has no collider.
func add_camera_over_plateau(height: float, properties := {}) -> Camera3D:
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * height * 20.0
	add(MeshInstance3D.new(), {"mesh": plane, "position": Vector3.UP * 400.0})
	var place := {"position": Vector3(0.0, 400.0 + height, height), "rotation": Vector3(-PI / 4.0, 0.0, 0.0)}
	return add(Camera3D.new(), properties.merged(place))


## The session's camera finds the ground in a physics frame.
func open_and_find_ground() -> Control:
	var photo := await open_photo_mode()
	await get_tree().physics_frame
	await frames(1)
	return photo


## How far the camera goes while a stick is held, over the real seconds that it is held.
func velocity_with_stick(axis: JoyAxis, value: float) -> Vector3:
	var flying := get_viewport().get_camera_3d()
	var before := flying.position
	var stick := InputEventJoypadMotion.new()
	stick.axis = axis
	stick.axis_value = value
	get_viewport().push_input(stick)
	var seconds := 0.05
	flying._last_usec = Time.get_ticks_usec() - int(seconds * 1e6)
	flying._process(0.0)
	stick.axis_value = 0.0
	get_viewport().push_input(stick)
	return (flying.position - before) / seconds


func test_it_keeps_a_high_cameras_lens_and_flies_at_a_pace_for_its_height():
	add_director({"quality": 0})
	var lens := {"attributes": CameraAttributesPhysical.new(), "environment": Environment.new(), "cull_mask": 5}
	lens.merge({"fov": 30.0, "near": 20.0, "far": 9000.0})
	add_camera_over_plateau(2000.0, lens)
	var photo := await open_and_find_ground()
	near(photo.get_node("%Focus").value, 2000.0 * sqrt(2.0), 1.0, "the focus is on the ground")
	photo.get_node("%Focus").value = 100.0
	for property in lens:
		same(get_viewport().get_camera_3d().get(property), lens[property], property)
	var heights_a_second := velocity_with_stick(JOY_AXIS_LEFT_X, 1.0).x / 2000.0
	check(heights_a_second > 0.3 and heights_a_second < 1.3, "%s heights a second" % heights_a_second)


func test_an_orthographic_camera_pans_zooms_and_orbits_and_its_capture_is_framed_as_the_screen():
	add_director({"quality": 0, "fixed_time": 12})
	add_camera_over_plateau(150.0, {"projection": Camera3D.PROJECTION_ORTHOGONAL, "size": 80.0, "far": 270.0})
	var post := BoxMesh.new()
	post.size = Vector3.ONE * 2.0
	post.material = StandardMaterial3D.new()
	post.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	post.material.disable_fog = true
	post.material.albedo_color = Color.MAGENTA
	var mark: Node3D = add(MeshInstance3D.new(), {"mesh": post, "position": Vector3(50.0, 401.0, -40.0)})
	var photo := await open_and_find_ground()
	var flying := get_viewport().get_camera_3d()
	same(
		[flying.size, photo.get_node("%FieldOfView").visible, photo.get_node("%ViewSize").visible], [80.0, false, true]
	)

	var forward := velocity_with_stick(JOY_AXIS_LEFT_Y, -1.0)
	check(forward.z < -40.0 and absf(forward.y) < 0.01, "forward pans over the ground: %s" % forward)
	var middle := get_viewport().get_visible_rect().size / 2.0
	var ground_at := func(pixel):
		return Plane(Vector3.UP, 400.0).intersects_ray(flying.project_ray_origin(pixel), -flying.basis.z)
	var looked_at: Vector3 = ground_at.call(middle)
	check(velocity_with_stick(JOY_AXIS_RIGHT_X, 1.0).length() > 1.0, "it orbits")
	photo.get_node("%ViewSize").value = 2.0
	near(flying.size, 320.0, 0.01)
	near(ground_at.call(middle), looked_at, 0.05, "what it looks at")
	for y in [0.01, 1.99]:
		check(flying.is_position_in_frustum(ground_at.call(middle * Vector2(1.0, y))), "the ground is not clipped")

	photo.get_node("%ViewSize").value = 0.5
	var image := Image.load_from_file(await photo.capture(2))
	var shown_at := flying.unproject_position(mark.position) * 2.0
	var color := image.get_pixelv(shown_at)
	check(color.r > color.g + 0.5 and color.b > color.g + 0.5, "the post is where the screen has it: %s" % color)
