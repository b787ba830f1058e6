@tool
extends VBoxContainer
## Opens the director's world in the Inspector, starts new ones, and saves them.

const ADDON := "res://addons/sky_director/"
const NEW_WORLD := '{\n  "$schema": "%s",\n  "extends": "%s"\n}\n'

var _director: SkyDirector
var _world: SkyWorld
## By path. They stay open, so that their undo history and unsaved edits outlast a change of scene.
var _open: Dictionary[String, SkyWorld] = {}
var _save_problems := PackedStringArray()

@onready var _new: MenuButton = $Buttons/New
@onready var _new_area: LineEdit = $NewArea
@onready var _about: Label = $About


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	for shipped in SkyWorld.get_shipped_worlds():
		_new.get_popup().add_item(shipped)
	_new.get_popup().index_pressed.connect(func(index: int) -> void: _ask_where(SkyWorld.get_shipped_worlds()[index]))
	($Buttons/Edit as Button).pressed.connect(_edit)
	($Buttons/Save as Button).pressed.connect(save)
	_new_area.text_submitted.connect(_add_area)
	EditorInterface.get_inspector().property_selected.connect(_describe)


## Call it a few times a second.
func follow(director: SkyDirector) -> void:
	_director = director
	var path := ResourceUID.ensure_path(director.world_file) if director else ""
	# An update of the addon would overwrite edits to its own worlds.
	var is_own := not path.is_empty() and not path.begins_with(ADDON)
	if is_own and not path in _open:
		_open[path] = SkyWorld.open(path)
	_world = _open.get(path)
	for world: SkyWorld in _open.values():
		if world == _world or world.is_edited():
			world.refresh()

	var is_edited := _world != null and _world.is_edited()
	($File as Label).text = (path if path else "earth, the built-in world") + (" (*)" if is_edited else "")
	($Buttons/Edit as Button).disabled = not director
	($Buttons/Save as Button).disabled = not is_edited
	_new.disabled = not director
	_new_area.visible = _world != null
	var problems := _world.get_problems() if _world else PackedStringArray()
	if problems.is_empty() and director:
		problems = director.get_file_problems() + _save_problems
	var label: Label = $Problems
	if label.text != "\n".join(problems):
		label.text = "\n".join(problems)
		label.add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))
	label.visible = not problems.is_empty()


func unsaved_status() -> String:
	var paths := _open.keys().filter(func(path: String) -> bool: return _open[path].is_edited())
	return "Save the changes to %s?" % ", ".join(paths) if paths else ""


func save() -> void:
	_save_problems.clear()
	for world: SkyWorld in _open.values():
		if world.is_edited():
			_save_problems.append_array(world.save())
	if _save_problems:
		EditorInterface.get_editor_toaster().push_toast("Not saved: " + _save_problems[0], EditorToaster.SEVERITY_ERROR)


func _edit() -> void:
	if not _world:
		var shipped := ResourceUID.ensure_path(_director.world_file).get_file().get_basename()
		_ask_where(shipped if shipped else "earth")
		return
	EditorInterface.inspect_object(_world)
	_about.text = "Changes show at once. Click a field's name to read about it here."


func _ask_where(shipped: String) -> void:
	var dialog := EditorFileDialog.new()
	dialog.title = "Start a World from " + shipped
	dialog.file_mode = FileDialog.FILE_MODE_SAVE_FILE
	dialog.filters = ["*.json;World file"]
	dialog.current_path = "res://world.json"
	dialog.file_selected.connect(_start_world.bind(shipped))
	dialog.file_selected.connect(dialog.queue_free.unbind(1))
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)
	dialog.popup_file_dialog()


func _start_world(path: String, shipped: String) -> void:
	var schema := (
		"../".repeat(path.trim_prefix("res://").count("/")) + ADDON.trim_prefix("res://") + "data/world.schema.json"
	)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		_save_problems = ["%s cannot be written: %s" % [path, error_string(FileAccess.get_open_error())]]
		return
	file.store_string(NEW_WORLD % [schema, shipped])
	file.close()
	_open.erase(path)
	EditorInterface.get_resource_filesystem().update_file(path)
	var undo := EditorInterface.get_editor_undo_redo()
	undo.create_action("Set World File", UndoRedo.MERGE_DISABLE, _director)
	undo.add_do_property(_director, &"world_file", path)
	undo.add_undo_property(_director, &"world_file", _director.world_file)
	undo.commit_action()
	follow(_director)
	if _world:
		_edit()


func _add_area(typed: String) -> void:
	var id := "_".join(typed.split(" ", false))
	_new_area.clear()
	if id.is_empty() or _director.get_areas().any(func(area: String) -> bool: return area.nocasecmp_to(id) == 0):
		return
	var undo := EditorInterface.get_editor_undo_redo()
	undo.create_action("Add Area")
	undo.add_do_method(_world, &"set_area", id, true)
	undo.add_undo_method(_world, &"set_area", id, false)
	undo.commit_action()


func _describe(property: String) -> void:
	if _world and EditorInterface.get_inspector().get_edited_object() == _world:
		_about.text = _world.describe(property)
