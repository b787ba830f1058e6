@tool
extends "case.gd"
## Art direction, and what the inspector shows.

const Contract := preload("../contract.gd")
const OWN := '{\r\n\t"note": "Mine.",\r\n\t"look": { "ambientFloor": 0.05 },\r\n\t"extends": "caravan"\r\n}\r\n'


func store(path: String, text: String) -> String:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func test_every_shipped_world_survives_an_editor_save_with_no_difference():
	for shipped in SkyWorld.get_shipped_worlds():
		var text := FileAccess.get_file_as_string(CARAVAN.replace("caravan", shipped))
		var world := SkyWorld.open(store("res://copy.json", text))
		var fields := world.get_property_list().filter(
			func(it): return it.usage & PROPERTY_USAGE_EDITOR and it.name != "script"
		)
		check(
			fields.size() > 40 and fields.all(func(it): return world.describe(it.name) != "" or not "." in it.name),
			shipped
		)
		for field in fields:
			world.set(field.name, world.get(field.name))
		var start: String = world.get("clock/startsAt")
		world.set("clock/startsAt", "3:00")
		same([world.is_edited(), world.save()], [true, PackedStringArray()])
		check('"startsAt": "3:00"' in FileAccess.get_file_as_string("res://copy.json"), "an edit is saved")
		store("res://copy.json", text)
		world.refresh()
		world.set("clock/startsAt", "4:00")
		world.set("clock/startsAt", start)
		same([world.save(), FileAccess.get_file_as_string("res://copy.json")], [PackedStringArray(), text], shipped)


func test_a_file_changed_outside_reloads_and_while_it_is_broken_the_last_world_stays():
	var director := await open_scene("res://live.tscn", [], store("res://live.json", OWN))
	var dock := await open_dock("World")
	director.send_command("time dusk")
	store("res://live.json", OWN.replace('"ambientFloor": 0.05', '"phases": {"dusk": {"color": "#0f0"}}'))
	await wait(0.7)
	near(director.get_driven_light().light_color, Color.GREEN, 1e-4)

	expect_log("res://live.json: (file): syntax: trailing comma at line 3")
	store("res://live.json", OWN.replace("0.05", "0.05,"))
	check("trailing comma at line 3" in await warnings(), "the scene tree shows it")
	check("trailing comma at line 3" in dock.get_node("%World/Problems").text, "and so does the dock")
	await screenshot("broken world")
	near(director.get_driven_light().light_color, Color.GREEN, 1e-4)
	store("res://live.json", OWN)
	check(not "comma" in await warnings(), "it is mended")
	near(director.get_driven_light().light_color, Contract.phase("dusk").light, 1e-4)


func test_unsaved_edits_outlast_a_change_outside_and_a_faulty_world_is_not_saved():
	var world := SkyWorld.open(store("res://both.json", OWN))
	world.set("look/ambientFloor", 0.25)
	store("res://both.json", "{")
	check("syntax" in world.save()[0] and FileAccess.get_file_as_string("res://both.json") == "{", "over a broken file")
	store("res://both.json", OWN.replace("Mine", "Ours"))
	world.set("look/weather/rain/particle", "hail")
	check('no particle kind "hail"' in world.save()[0], "with a fault")
	world.set("look/weather/rain/particle", "rain")
	same(world.save(), PackedStringArray())
	same(FileAccess.get_file_as_string("res://both.json"), OWN.replace("Mine", "Ours").replace("0.05", "0.25"))
	check(not FileAccess.file_exists("res://.both.json.new"), "nothing is left beside it")


func test_the_inspector_lists_ids_hides_what_does_not_apply_and_warnings_name_the_fix():
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	var director := await open_scene("res://ids.tscn", [AreaWeather.new(), camera])
	var area: AreaWeather = director.owner.get_node("AreaWeather")
	check("clay_cut,dewgrass_meadow" in property_of(area, "area").hint_string, "areas")
	same(property_of(director, "start_weather").hint_string, "clear,dust_haze,overcast,rain,sandstorm")
	same([is_shown(director, "star_catalogue"), is_shown(director, "key_light")], [false, true])
	director.drive_light = false
	same([is_shown(director, "key_light"), is_shown(area, "blend_distance")], [false, false])
	# Once the signs have been drawn, only the edit itself can bring them up to date.
	check("did you mean" not in await warnings(), "no id is wrong yet")
	area.area = &"clay_cat"
	director.start_time = 21.0
	director.start_weather = &"rain"
	same([director.get_phase(), director.get_weather()], [&"dusk", &"rain"])
	var text := await warnings()
	check("configuration warning" in text.to_lower(), text)
	check('did you mean "clay_cut"?' in text and "Move that to a WorldEnvironment node" in text, text)
	var scene := await saved("res://ids.tscn")
	check("start_time = 21.0" in scene and 'start_weather = &"rain"' in scene, scene)


func test_dragging_a_boxs_handle_moves_that_face_and_can_be_undone():
	var box := AreaWeather.new()
	box.size = Vector3.ONE * 3.0
	box.blend_distance = 0.3
	box = (await open_scene("res://box.tscn", [box])).owner.get_node("AreaWeather")
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(box)
	await wait(0.5)
	var view := EditorInterface.get_editor_viewport_3d()
	var on_screen := func(x):
		return view.get_parent().global_position + view.get_camera_3d().unproject_position(Vector3.LEFT * x)
	for step in [[1.5, null], [1.5, true], [2.0, null], [2.5, null], [2.5, false]]:
		var event: InputEventMouse = InputEventMouseMotion.new() if step[1] == null else InputEventMouseButton.new()
		event.position = on_screen.call(step[0])
		event.button_mask = MOUSE_BUTTON_MASK_LEFT if step[0] > 1.5 and step[1] == null else 0
		event.set("button_index", MOUSE_BUTTON_LEFT)
		event.set("pressed", step[1])
		get_viewport().push_input(event, true)
		await frames(2)
	await screenshot("box gizmo")
	near(box.size, Vector3(4, 3, 3), 0.05)
	near(box.position, Vector3.LEFT * 0.5, 0.05)
	await shortcut(KEY_Z)
	same([box.size, box.position], [Vector3.ONE * 3.0, Vector3.ZERO])


func test_every_node_has_an_icon_and_everything_has_help():
	var config := ConfigFile.new()
	config.load("res://addons/sky_director/sky_director.gdextension")
	var pages := "".join(ClassDB.class_call_static(&"SkyHelp", &"pages"))
	for kind in ClassDB.get_class_list():
		if (
			ClassDB.class_get_api_type(kind) != ClassDB.API_EXTENSION
			or not ClassDB.can_instantiate(kind) and kind != "SkyContrast"
		):
			continue
		if kind.begins_with("SkyDirector") and kind != "SkyDirector":
			continue
		if ClassDB.is_parent_class(kind, "Node"):
			check(
				load("res://addons/sky_director/" + config.get_value("icons", kind, "")) is Texture2D, kind + "'s icon"
			)
		var page := pages.get_slice('<class name="%s"' % kind, 1).get_slice("</class>", 0)
		check(RegEx.create_from_string("<brief_description>\\s*\\w").search(page) != null, kind)
		var properties := ClassDB.class_get_property_list(kind, true).filter(func(it): return it.type != TYPE_NIL)
		var accessors := properties.map(func(it): return ClassDB.class_get_property_getter(kind, it.name))
		accessors += properties.map(func(it): return ClassDB.class_get_property_setter(kind, it.name))
		var members := (
			properties + ClassDB.class_get_method_list(kind, true) + ClassDB.class_get_signal_list(kind, true)
		)
		for member in (
			members.map(func(it): return it.name) + Array(ClassDB.class_get_integer_constant_list(kind, true))
		):
			if not member.begins_with("_") and not StringName(member) in accessors:
				check(
					(
						RegEx.create_from_string('<(member|method|signal|constant) name="%s"' % member).search(page)
						!= null
					),
					kind + "." + member
				)
