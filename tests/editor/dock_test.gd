@tool
extends "case.gd"

const Contract := preload("../contract.gd")


func preview(director: SkyDirector):
	var panel = (await open_dock("Steer")).get_node("%GmPanel")
	await click_in_dock(button(panel, "Phases/dusk"))
	near(director.get_driven_light().light_color, Contract.phase("dusk").light, 1e-4)
	var clear_fog := environment_of(director).fog_depth_end
	await click_in_dock(button(panel, "Weather/rain"))
	near(environment_of(director).fog_depth_end / clear_fog, 0.008 / 0.02, 1e-4)
	same(live_particles(director), 500)
	await click_in_dock(button(panel, "Cycle/60x"))
	await frames(10)
	check(director.get_elapsed() > 0.0, "the preview runs")
	director.advance(30.0)


func test_previewing_on_the_scenes_own_nodes_leaves_the_files_unchanged():
	var light := DirectionalLight3D.new()
	light.rotation = Vector3(-0.7, 0.3, 0.1)
	light.light_energy = 2.0
	var shared := Environment.new()
	shared.fog_density = 0.3
	ResourceSaver.save(shared, "res://shared.tres")
	var environment := WorldEnvironment.new()
	environment.environment = load("res://shared.tres")
	var director := await open_scene("res://own.tscn", [light, environment, AreaWeather.new()])
	var scene := await saved("res://own.tscn")
	var resource := FileAccess.get_file_as_string("res://shared.tres")
	check("light_energy = 2.0" in scene and "fog_density = 0.3" in resource and not "sky" in resource, scene + resource)

	await preview(director)
	same(director.get_driven_light().owner, director.owner, "the scene's own light is driven")
	same(await saved("res://own.tscn"), scene)
	same(FileAccess.get_file_as_string("res://shared.tres"), resource)
	check(director.get_driven_light().light_energy < 1.0, "the preview goes on after the save")


func test_previewing_a_lone_director_leaves_the_file_unchanged():
	var director := await open_scene("res://lone.tscn", [])
	var scene := await saved("res://lone.tscn")
	same(director.get_elapsed(), 0.0, "the preview holds still until it is run")
	await preview(director)
	same(await saved("res://lone.tscn"), scene)
	director.speed = 3.0
	check("speed = 3.0" in await saved("res://lone.tscn"), "an edit in the inspector is saved")


func test_a_preview_does_not_mark_an_external_environment_as_edited():
	ResourceSaver.save(Environment.new(), "res://external.tres")
	var node := WorldEnvironment.new()
	node.environment = load("res://external.tres")
	var director := await open_scene("res://external.tscn", [node])
	var external := environment_of(director)
	await saved("res://external.tscn")
	director.drive_fog = false
	await frames(2)
	same([external.resource_path, EditorInterface.is_object_edited(external)], ["res://external.tres", false])


func test_an_empty_world_environment_stays_empty_until_the_user_fills_it():
	var director := await open_scene("res://bare.tscn", [WorldEnvironment.new()])
	var node: WorldEnvironment = director.owner.get_node("WorldEnvironment")
	check(node.environment == null and environment_of(director).fog_enabled, "a stand-in shows the preview")
	node.environment = Environment.new()
	director.advance(0.3)
	same(director.get_driven_environment(), node)
	check('sub_resource type="Environment"' in await saved("res://bare.tscn"), "the user's choice is saved")


func test_save_branch_as_scene_leaves_the_preview_out():
	var node := WorldEnvironment.new()
	node.environment = Environment.new()
	var director := await open_scene("res://branch_level.tscn", [node])
	check(environment_of(director).fog_enabled, "it previews")
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(director.get_driven_environment())
	await frames(2)
	var scene_dock := EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]
	var tree: Tree = scene_dock.find_children("*", "Tree", true, false)[0]
	tree.get_parent().emit_signal("rmb_pressed", Vector2(100, 100))
	await frames(2)
	var menu: PopupMenu = scene_dock.find_children("*", "PopupMenu", false, false).filter(func(it): return it.visible)[0]
	var item: int = range(menu.item_count).filter(func(at): return "Save Branch" in menu.get_item_text(at))[0]
	menu.hide()
	menu.id_pressed.emit(menu.get_item_id(item))
	await frames(3)
	var dialog: Window = get_window().get_last_exclusive_window()
	dialog.current_path = "res://branch.tscn"
	dialog.get_ok_button().pressed.emit()
	await frames(5)
	var text := FileAccess.get_file_as_string("res://branch.tscn")
	check("WorldEnvironment" in text and not "fog" in text and not "Sky" in text, text.left(300))
	check(environment_of(director).fog_enabled, "it previews again")


func test_a_reset_leaves_the_preview_still():
	var director := await open_scene("res://reset.tscn", [])
	director.send_command("reset")
	await frames(5)
	same(director.get_elapsed(), 0.0)


func test_an_edit_of_the_driven_light_is_saved_and_a_duplicate_has_the_scenes_own_values():
	var light := DirectionalLight3D.new()
	light.light_energy = 2.0
	var director := await open_scene("res://edited.tscn", [light])
	director.send_command("time dusk")
	light = director.get_driven_light()
	expect_log("DirectionalLight3D.light_energy is driven by a SkyDirector")
	light.light_energy = 3.0
	await wait(0.6)
	check("light_energy = 3.0" in await saved("res://edited.tscn"), "the edit is the scene's own value")
	near(light.light_energy, Contract.phase("dusk").energy, 0.6, "and the preview goes on")

	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(light)
	var scene_dock := EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]
	scene_dock.find_children("*", "Tree", true, false)[0].grab_focus()
	await frames(2)
	await shortcut(KEY_D)
	var copy: Light3D = director.owner.get_node("DirectionalLight3D2")
	same([copy.light_energy, copy.light_color, copy.basis], [3.0, Color.WHITE, Basis.IDENTITY])
	check(not "metadata" in await saved("res://edited.tscn"), "no mark is saved")


func test_the_forecast_shows_spells_with_their_length_and_temperature():
	var director := await open_scene("res://forecast.tscn", [], "")
	var forecast: Control = (await open_dock("Forecast")).get_node("%Forecast")
	await wait(0.6)
	var clear_slots := director.get_forecast(&"", 24).find_custom(func(slot): return slot.weather != &"clear") + 1
	var tooltip := forecast.get_tooltip(Vector2(1.0, forecast.custom_minimum_size.y * 0.6))
	check(tooltip.begins_with("Clear now, for %d min, " % (clear_slots * 10)) and tooltip.ends_with(" °C"), tooltip)
	await screenshot("forecast")
