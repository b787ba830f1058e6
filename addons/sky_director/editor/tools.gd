@tool
extends EditorPlugin
## Adds the dock, the gizmo, the export step and the link to a running game. The library's own plugin makes it.

const BoxGizmo := preload("box_gizmo.gd")
const Dock := preload("dock.gd")
const Exporter := preload("exporter.gd")
const GameLink := preload("game_link.gd")
const WARNING_SECONDS := 0.7

var _gizmo := BoxGizmo.new()
var _exporter := Exporter.new()
var _link := GameLink.new()
var _holder := EditorDock.new()
var _dock: Dock = preload("dock.tscn").instantiate()
var _seconds_to_warnings := 0.0
var _warned_about := []


func _enter_tree() -> void:
	add_node_3d_gizmo_plugin(_gizmo)
	add_export_plugin(_exporter)
	add_debugger_plugin(_link)
	_dock.link = _link
	_holder.name = "Sky"
	_holder.title = "Sky"
	_holder.default_slot = EditorDock.DOCK_SLOT_RIGHT_BL
	_holder.add_child(_dock)
	add_dock(_holder)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_gizmo)
	remove_export_plugin(_exporter)
	remove_debugger_plugin(_link)
	remove_dock(_holder)
	_holder.free()


## Warnings depend on files and on other nodes, neither of which says when it changes.
func _process(delta: float) -> void:
	_seconds_to_warnings -= delta
	var scene := EditorInterface.get_edited_scene_root()
	if _seconds_to_warnings > 0.0 or not scene:
		return
	_seconds_to_warnings = WARNING_SECONDS
	var director := SkyDirector.find(scene)
	var history := get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(scene))
	var now := [scene, history.get_version(), director]
	if director:
		now.append_array([director.get_file_problems(), director.get_areas(), director.get_weather_states()])
	if now != _warned_about:
		_warned_about = now
		for kind: String in ["SkyDirector", "AreaWeather", "SkyInterior"]:
			for node: Node in scene.find_children("*", kind) + ([scene] if scene.is_class(kind) else []):
				node.update_configuration_warnings()


func unsaved_status() -> String:
	return _dock.world_tab.unsaved_status()


func save_worlds() -> void:
	_dock.world_tab.save()
