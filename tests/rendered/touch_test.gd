extends "../case.gd"
## The panels and the demo on small screens, worked by a finger.

const PANEL := "res://addons/sky_director/ui/%s.tscn"
const WORLD := "res://addons/sky_director/data/worlds/%s.json"
const SCREENS := [Vector2i(640, 360), Vector2i(640, 480), Vector2i(360, 640)]
## WCAG's criterion 2.5.5, in pixels.
const LEAST_TARGET := 44.0

var _window_before := {}


func _enter_tree():
	for property in ["content_scale_mode", "content_scale_aspect", "content_scale_size", "content_scale_factor"]:
		_window_before[property] = get_window().get(property)
	_window_before.merge({"msaa_3d": get_window().msaa_3d, "disable_3d": false})
	get_window().disable_3d = true


func _exit_tree():
	Input.emulate_mouse_from_touch = true
	Input.emulate_touch_from_mouse = false
	for property in _window_before:
		get_window().set(property, _window_before[property])


## By stretching, as not every platform lets the window be resized.
func use_screen(size: Vector2i):
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	get_window().content_scale_size = size


## The clock bar refreshes by the wall clock.
func settle():
	await frames(2)
	OS.delay_msec(110)
	await frames(4)


func add_panel(scene: String) -> Control:
	var panel: Control = add(load(PANEL % scene).instantiate())
	await frames(1)
	await tap_at(get_viewport().get_visible_rect().end - Vector2.ONE * 2.0)
	return panel


## Forty weather states and twenty areas, with long names.
func crowded_world() -> String:
	var states := range(40).map(func(index): return "freezing_drizzle_with_distant_thunder_and_hail_%d" % index)
	var areas := {}
	for index in 20:
		areas["the_far_side_of_the_great_northern_salt_marsh_%02d" % index] = [states[index]]
	var world := {
		"phases": [{"id": "the_long_grey_hours_before_anyone_is_awake", "share": 1}],
		"weather": states.map(func(id): return {"id": id}),
		"areaWeather": areas,
		"look": {"phases": {"the_long_grey_hours_before_anyone_is_awake": {}}},
	}
	return write_file("crowded.json", JSON.stringify(world))


func touch(at: Vector2, pressed: bool, finger := 0):
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	send(event)


func send(event: InputEvent):
	Input.parse_input_event(event.xformed_by(get_window().get_final_transform()))
	Input.flush_buffered_events()


## Each finger is a pair of where it lands and how far it goes.
func drag(fingers: Array):
	for finger in fingers.size():
		touch(fingers[finger][0], true, finger)
	for step in 10:
		for finger in fingers.size():
			var event := InputEventScreenDrag.new()
			event.index = finger
			event.relative = fingers[finger][1] / 10.0
			event.position = fingers[finger][0] + event.relative * (step + 1)
			send(event)
	for finger in fingers.size():
		touch(fingers[finger][0] + fingers[finger][1], false, finger)
	await frames(2)


func tap_at(at: Vector2):
	touch(at, true)
	touch(at, false)
	await frames(3)


func middle(control: Control) -> Vector2:
	var window := control.get_window()
	return control.get_global_rect().get_center() + Vector2(window.position if window is Popup else Vector2i.ZERO)


## Drags the control into view first, if it scrolls.
func tap(control: Control):
	var scroller := control.get_parent()
	while scroller and not scroller is ScrollContainer:
		scroller = scroller.get_parent()
	for attempt in 20 if scroller else 0:
		var away := middle(control).y - middle(scroller).y
		if absf(away) > scroller.size.y / 2.0 - 4.0:
			await drag([[middle(scroller), Vector2(0, clampf(-away, -250.0, 250.0))]])
	check(get_viewport().get_visible_rect().has_point(middle(control)), "%s is within reach" % control.name)
	await tap_at(middle(control))


func check_fit(panel: Control, what: String):
	var screen := get_viewport().get_visible_rect()
	check(screen.encloses(panel.get_global_rect()), "%s: %s is not in %s" % [what, panel.get_global_rect(), screen])
	for control: Control in panel.find_children("*", "Control", true, false):
		if control.is_visible_in_tree() and (control is Button or control is Slider or control is LineEdit):
			check(minf(control.size.x, control.size.y) >= LEAST_TARGET, "%s: %s is small" % [what, control.name])


func test_every_panel_fits_every_screen_in_every_world_with_targets_for_a_finger():
	var director := add_director({"quality": 0, "fixed_time": 0})
	var panels := []
	for scene in ["clock_bar", "gm_panel", "photo_mode"]:
		panels.append(await add_panel(scene))
	var shipped := ["earth", "caravan", "city", "mars", "airless", "two_moons"].map(func(id): return WORLD % id)
	for world in shipped + [crowded_world()]:
		panels[2].hide()
		same(director.load_world(world), PackedStringArray())
		panels[2].show()
		for screen in SCREENS:
			use_screen(screen)
			await settle()
			for panel in panels:
				check_fit(panel, "%s in %s" % [panel.name, world.get_file()])


func test_a_panel_keeps_to_its_anchor_its_margins_and_its_size_limit():
	use_screen(SCREENS[0])
	add_director({"quality": 0})
	var panel := await add_panel("gm_panel")
	panel.grow_vertical = Control.GROW_DIRECTION_BEGIN
	panel.offset_top = 300.0
	panel.offset_bottom = 300.0
	await frames(3)
	check_fit(panel, "growing upward")
	var margins: MarginContainer = add(MarginContainer.new(), {"theme_override_constants/margin_top": 50})
	panel.reparent(margins)
	await frames(3)
	check_fit(panel, "in margins")
	panel.set(&"size_limit", Vector2(0, 200))
	await frames(3)
	same(panel.size.y, 200.0)


func test_a_panel_that_was_moved_on_a_large_screen_still_shrinks_for_a_small_one():
	add_director({"quality": 0})
	for scene in ["clock_bar", "gm_panel", "photo_mode"]:
		use_screen(Vector2i(1280, 720))
		var panel := await add_panel(scene)
		await settle()
		panel.position = Vector2(8, 8)
		use_screen(Vector2i(360, 360))
		await settle()
		check_fit(panel, scene)
		panel.free()


func test_a_drag_scrolls_without_working_the_control_under_the_finger():
	use_screen(SCREENS[0])
	var director := add_director({"quality": 0})
	for emulates in [true, false]:
		Input.emulate_mouse_from_touch = emulates
		var panel := await add_panel("gm_panel")
		var sent := record(panel.command_sent)
		for path in ["%Scrubber", "%Phases/night", "%Areas"]:
			var control: Control = panel.get_node(path)
			var from := middle(control)
			await drag([[from, Vector2(4, -30)]])
			near(middle(control).y, from.y - 30.0, 11.0, path + " follows the finger")
		same([sent, get_window().get_embedded_subwindows()], [[], []])

		await tap(button(panel, "Seasons/winter"))
		await tap(button(panel, "Phases/dusk"))
		same(sent, [["/gm season winter"], ["/gm time dusk"]], "a tap presses once")
		var scrubber: Control = panel.get_node("%Scrubber")
		await tap(scrubber)
		await settle()
		near(director.get_time_of_day(), 12.0, 0.1, "a tap on the slider")
		await drag([[middle(scrubber), Vector2(scrubber.size.x / 4.0, 8)]])
		await settle()
		near(director.get_time_of_day(), 18.0, 0.5, "a sideways drag")

		await tap(panel.get_node("%CommandLine"))
		for letter in "time 7:00":
			press_key(KEY_NONE, letter.unicode_at(0))
		press_key(KEY_ENTER)
		same(director.get_time_of_day(), 7.0, "the command line")
		panel.free()


func test_a_mouse_that_emulates_touch_presses_once():
	add_director({"quality": 0})
	Input.emulate_touch_from_mouse = true
	var panel := await add_panel("gm_panel")
	var sent := record(panel.command_sent)
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = middle(button(panel, "Phases/dusk"))
		event.pressed = pressed
		send(event)
	same(sent, [["/gm time dusk"]])


func test_a_long_list_scrolls_and_then_takes_a_tap():
	use_screen(SCREENS[0])
	add_director({"quality": 0, "world_file": crowded_world()})
	for emulates in [true, false]:
		Input.emulate_mouse_from_touch = emulates
		var panel := await add_panel("gm_panel")
		var areas: OptionButton = panel.get_node("%Areas")
		await tap(areas)
		await tap_at(Vector2(630, 180))
		same([areas.selected, get_window().get_embedded_subwindows()], [0, []], "a tap outside closes it")
		await tap(areas)
		for list in get_window().get_embedded_subwindows():
			check(get_viewport().get_visible_rect().encloses(Rect2(list.position, list.size)), "the list fits")
			for row in list.find_children("*", "Button", true, false).slice(-1):
				await tap(row)
		same([areas.selected, get_window().get_embedded_subwindows()], [20, []])
		panel.free()


func test_fingers_fly_the_photo_camera_and_fold_and_close_its_panel():
	use_screen(SCREENS[0])
	add_director({"quality": 0})
	add(Camera3D.new())
	for emulates in [true, false]:
		Input.emulate_mouse_from_touch = emulates
		var photo := await add_panel("photo_mode")
		var camera := get_viewport().get_camera_3d()
		await drag([[middle(photo), Vector2(300, 0)]])
		same(camera.transform, Transform3D.IDENTITY, "a finger that lands on the panel")
		await drag([[Vector2(480, 180), Vector2(-50, 0)], [Vector2(520, 180), Vector2(50, 0)]])
		near(camera.position.normalized(), Vector3.FORWARD, 0.01, "a pinch")
		camera.position = Vector3.ZERO
		await drag([[Vector2(450, 100), Vector2(0, 80)], [Vector2(550, 100), Vector2(0, 80)]])
		near(camera.position.normalized(), Vector3.UP, 0.01, "two fingers")
		same(camera.rotation, Vector3.ZERO)
		await drag([[Vector2(400, 100), Vector2(100, 50)]])
		check(camera.rotation.x > 0.05 and camera.rotation.y > 0.1, "the view follows one finger")

		await tap(button(photo, "Freeze"))
		same(get_tree().paused, false)
		photo.position = Vector2(8, 8)
		await tap(button(photo, "Fold"))
		check(photo.size.y < 2.0 * LEAST_TARGET, "one row is left")
		await tap(button(photo, "Close"))
		same(photo.visible, false)
		photo.free()


func test_the_demo_opens_and_closes_each_panel_and_none_overlap():
	Input.emulate_mouse_from_touch = false
	var arena: Node = load("res://main.tscn").instantiate()
	arena.get_node("Plants").free()
	arena.get_node("SkyDirector").quality = 0
	add(arena)
	get_window().content_scale_factor = 1.0
	await tap_at(Vector2(400, 200))
	var overlay := arena.get_node("Overlay")
	var shown := func(): return overlay.get_children().filter(func(panel): return panel.visible)
	for screen in SCREENS + [Vector2i(1000, 560), Vector2i(1280, 720)]:
		use_screen(screen)
		await frames(3)
		for id in ["GmPanel", "ClockBar", "Bar", "Lobby"]:
			for turn in 2:
				var was_open: bool = overlay.get_node(id).visible
				await tap(overlay.get_node("Menu/Row/" + id))
				await settle()
				same(overlay.get_node(id).visible, not was_open, id)
				for panel in shown.call():
					check_fit(panel, panel.name)
					var met: Array = shown.call().filter(func(it): return it.get_rect().intersects(panel.get_rect()))
					same(met, [panel], "on %s" % screen)

	var camera: Camera3D = arena.get_node("Camera")
	var before := camera.transform
	await drag([[Vector2(600, 300), Vector2(-50, 0)], [Vector2(700, 300), Vector2(50, 0)]])
	near(before.origin.direction_to(camera.position), -before.basis.z, 0.01, "a pinch")
	await drag([[Vector2(600, 300), Vector2(100, 0)]])
	check(camera.rotation.y > before.basis.get_euler().y + 0.1, "a drag turns the camera")
	before = camera.transform
	await tap(button(arena, "OpenPhoto"))
	await drag([[Vector2(600, 300), Vector2(100, 0)]])
	same([overlay.visible, camera.transform], [false, before], "Photo Mode has the fingers to itself")
	await tap(button(arena.get_node("%PhotoMode"), "Close"))
	same(overlay.visible, true)
