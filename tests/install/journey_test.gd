@tool
extends "../editor/case.gd"
## A new user's first minutes, in a project that has just had the zip unpacked into it. xtask exports what this leaves.

const DUSK := Color("ff9554")
const CHOSEN := Color("c040ff")
const SAVED_WORLD := """{
  "$schema": "addons/sky_director/data/world.schema.json",
  "extends": "caravan",
  "look": {
    "phases": {
      "dusk": {
        "color": "#c040ff"
      }
    }
  }
}
"""


func of_class(kind: String, below: Node = EditorInterface.get_base_control()) -> Array[Node]:
	return below.find_children("*", kind, true, false)


func until(condition: Callable, what: String):
	var deadline := Time.get_ticks_msec() + 60000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await frames(1)
	check(condition.call(), what)


func pick_dusk_color(color: Color):
	var is_it := func(editor): return editor.get_edited_property() == &"look/phases/dusk/color"
	var editor: EditorProperty = of_class("EditorProperty", EditorInterface.get_inspector()).filter(is_it)[0]
	var swatch: ColorPickerButton = of_class("ColorPickerButton", editor)[0]
	await click_in_dock(swatch)
	check(swatch.get_popup().visible, "the picker opens")
	var is_hex := func(field): return field.text.length() >= 6 and field.text.is_valid_html_color()
	var hex: LineEdit = of_class("LineEdit", swatch.get_picker()).filter(is_hex)[0]
	hex.text_submitted.emit(color.to_html(false))
	await screenshot("journey 4 colour")
	await click(EditorInterface.get_base_control().find_child("SkyDock", true, false).get_node("%World/About"))
	await wait(0.9)


func test_from_an_empty_scene_to_a_running_game():
	var settings := FileAccess.get_file_as_string("res://project.godot")
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.set_main_screen_editor("3D")
	var dock := await open_dock()
	await screenshot("journey 1 empty")
	await click(dock.get_node("%AddDirector"))
	var director: SkyDirector = EditorInterface.get_edited_scene_root().get_node("SkyDirector")
	await open_dock("Steer")
	var scene := await saved("res://main.tscn")

	var panel: Control = dock.get_node("%GmPanel")
	await click_in_dock(button(panel, "Weather/wind"))
	await click_in_dock(button(panel, "Phases/dusk"))
	same([director.get_phase(), director.get_weather()], [&"dusk", &"wind"])
	await screenshot("journey 2 steering")
	same(await saved("res://main.tscn"), scene, "a preview is not saved")

	await open_dock("World")
	dock.get_node("%World/Buttons/New").get_popup().index_pressed.emit(1)
	await wait(0.3)
	of_class("EditorFileDialog", dock)[0].get_ok_button().pressed.emit()
	await wait(0.5)
	gm(director, ["time dusk", "weather clear"])
	var is_filter := func(field): return "Filter" in field.placeholder_text
	var filter: LineEdit = of_class("LineEdit", of_class("InspectorDock")[0]).filter(is_filter)[0]
	await screenshot("journey 3 world")
	filter.text = "dusk"
	filter.text_changed.emit("dusk")
	await wait(0.3)
	for section in of_class("EditorInspectorSection", EditorInterface.get_inspector()):
		section.unfold()
	await wait(0.5)
	await pick_dusk_color(Color.GREEN)
	near(director.get_driven_light().light_color, Color.GREEN, 1e-3, "the preview")
	await shortcut(KEY_Z)
	near(director.get_driven_light().light_color, DUSK, 1e-3, "after undo")
	await pick_dusk_color(CHOSEN)
	await shortcut(KEY_S)
	await wait(0.5)
	same(FileAccess.get_file_as_string("res://world.json"), SAVED_WORLD)
	same(FileAccess.get_file_as_string("res://main.tscn"), scene + 'world_file = "res://world.json"\n')
	var signs := await warnings()
	check(not "warning" in signs.to_lower(), "the scene tree has no warning: " + signs)
	await open_dock("Forecast")
	await screenshot("journey 5 forecast")

	EditorInterface.play_main_scene()
	await open_dock("Steer")
	await until(func(): return dock.get_node("%SteerGame").visible, "the game answers")
	await click_in_dock(button(panel, "Phases/night"))
	await until(func(): return FileAccess.file_exists("user://night"), "the game's sky turns to night")
	same(director.get_phase(), &"dusk", "the preview is left alone")
	EditorInterface.stop_playing_scene()

	EditorInterface.get_script_editor().goto_help("class_method:SkyDirector:skip_to")
	await wait(1.0)
	await screenshot("journey 6 help")
	var pages := of_class("RichTextLabel", EditorInterface.get_script_editor())
	check(pages.any(func(page): return "as for sleeping until morning" in page.get_parsed_text()), "F1 help")
	same(FileAccess.get_file_as_string("res://project.godot"), settings)
