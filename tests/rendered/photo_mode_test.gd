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
