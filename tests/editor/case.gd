@tool
extends "../case.gd"
## A test in the real editor.


## Saves a scene of these nodes and a director, and opens it.
func open_scene(path: String, nodes: Array, world_file := CARAVAN) -> SkyDirector:
	var level := Node3D.new()
	level.name = "Level"
	for node in nodes + [SkyDirector.new()]:
		level.add_child(node, true)
		node.owner = level
	level.get_node("SkyDirector").world_file = world_file
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, path)
	EditorInterface.open_scene_from_path(path)
	await frames(5)
	return EditorInterface.get_edited_scene_root().get_node("SkyDirector")


## Opens a tab of the dock with a click, and returns the dock.
func open_dock(tab := "") -> Control:
	var dock: Control = EditorInterface.get_base_control().find_child("SkyDock", true, false)
	dock.get_parent().make_visible()
	await wait(0.4)
	if tab:
		var tabs: TabContainer = dock.get_node("%Tabs")
		var place := tabs.get_tab_bar().get_tab_rect(tabs.get_node(tab).get_index())
		await click(tabs.get_tab_bar(), place.get_center().x / tabs.get_tab_bar().size.x)
		await wait(0.4)
	return dock


## Scrolls to a control in the dock, and clicks it.
func click_in_dock(control: Control):
	var scroller := control.get_parent()
	while not scroller is ScrollContainer:
		scroller = scroller.get_parent()
	scroller.ensure_control_visible(control)
	await click(control)


func wait(seconds: float):
	await get_tree().create_timer(seconds).timeout
	await frames(2)


func saved(path: String) -> String:
	await frames(1)
	EditorInterface.save_scene()
	await frames(2)
	return FileAccess.get_file_as_string(path)


func shortcut(keycode: Key):
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = keycode
		event.command_or_control_autoremap = true
		event.pressed = pressed
		get_viewport().push_input(event)
	await frames(3)


func property_of(object: Object, property: String) -> Dictionary:
	return object.get_property_list().filter(func(it): return it.name == property)[0]


func is_shown(object: Object, property: String) -> bool:
	return property_of(object, property).usage & PROPERTY_USAGE_EDITOR != 0


## The texts of the tooltips on the scene tree's warning signs.
func warnings() -> String:
	# The signs come after a few frames and a timer, and on a busy machine one frame can outlast the wait.
	await frames(5)
	await wait(1.5)
	await frames(5)
	var text := ""
	var tree: Tree = (
		EditorInterface
		. get_base_control()
		. find_children("*", "SceneTreeDock", true, false)[0]
		. find_children("*", "Tree", true, false)[0]
	)
	var item := tree.get_root()
	while item:
		for index in item.get_button_count(0):
			text += item.get_button_tooltip_text(0, index).replace("\n", " ").replace("  ", "") + "\n"
		item = item.get_next_in_tree()
	return text


## For a person to look at: they are kept beside the logs.
func screenshot(title: String):
	await frames(2)
	get_viewport().get_texture().get_image().save_png(ProjectSettings.globalize_path("res://../logs/%s.png" % title))
