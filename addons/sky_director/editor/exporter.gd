@tool
extends EditorExportPlugin
## Makes an export of any mode carry what the sky loads by path, and leaves out what only the editor uses.

const ADDON := "res://addons/sky_director/"
const EXTENSION := ADDON + "sky_director.gdextension"
const EDITOR_ONLY: Array[String] = ["editor/*", "data/*.schema.json"]
const FILE_PROPERTIES: Array[StringName] = [&"world_file", &"climate_file", &"star_catalogue"]

var _added: Dictionary[String, bool] = {}
var _features := PackedStringArray()


## Plugins run in the order of their names, and this must skip a script before the one named GDScript takes it.
func _get_name() -> String:
	return "Addon: Sky Director"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


## Godot's usual web template loads no GDExtension, and the export would not say so.
func _get_export_options_overrides(platform: EditorExportPlatform) -> Dictionary:
	return {"variant/extensions_support": true} if platform.get_os_name() == "Web" else {}


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_features = features
	for file in DirAccess.get_files_at(ADDON + "shaders"):
		if file.get_extension().begins_with("gdshader"):
			_add(ADDON + "shaders/" + file)
	_add_worlds_below(EditorInterface.get_resource_filesystem().get_filesystem())
	var preset := get_export_preset()
	var is_selection := (
		preset.get_export_filter()
		in [EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES]
	)
	if is_selection and not _is_selected(EXTENSION):
		_add_library()


func _export_file(path: String, type: String, _export_features: PackedStringArray) -> void:
	if path in _added or EDITOR_ONLY.any(func(pattern: String) -> bool: return path.match(ADDON + pattern)):
		skip()
	elif type == "PackedScene":
		var state := (load(path) as PackedScene).get_state()
		for node in state.get_node_count():
			for property in state.get_node_property_count(node):
				var value: Variant = state.get_node_property_value(node, property)
				if state.get_node_property_name(node, property) in FILE_PROPERTIES and value is String and value:
					_add(ResourceUID.ensure_path(value))


## A script may load any of them, so all go in but those that the preset's filter excludes.
func _add_worlds_below(folder: EditorFileSystemDirectory) -> void:
	for index in folder.get_file_count():
		var path := folder.get_file_path(index)
		if path.get_extension() == "json" and not _is_excluded(path) and SkyWorld.is_sky_file(path):
			_add(path)
	for index in folder.get_subdir_count():
		_add_worlds_below(folder.get_subdir(index))


func _is_selected(path: String) -> bool:
	return get_export_preset().has_export_file(path) or _matches(path, get_export_preset().get_include_filter())


func _is_excluded(path: String) -> bool:
	var preset := get_export_preset()
	match preset.get_export_filter():
		EditorExportPreset.EXCLUDE_SELECTED_RESOURCES when preset.has_export_file(path):
			return true
		EditorExportPreset.EXPORT_CUSTOMIZED:
			var above := path
			while (
				above != "res://" and preset.get_file_export_mode(above) == EditorExportPreset.MODE_FILE_NOT_CUSTOMIZED
			):
				above = above.trim_suffix("/").get_base_dir().path_join("")
			if preset.get_file_export_mode(above) == EditorExportPreset.MODE_FILE_REMOVE:
				return true
	return _matches(path, preset.get_exclude_filter())


func _matches(path: String, filters: String) -> bool:
	for filter in filters.split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	return false


## No scene depends on an extension, so Godot leaves it out of a selection.
func _add_library() -> void:
	var data_folder := (
		".godot" if ProjectSettings.get_setting("application/config/use_hidden_project_data_directory") else "godot"
	)
	if Array(GDExtensionManager.get_loaded_extensions()).any(_is_selected):
		# Godot then writes the list of extensions itself, without this one.
		var advice := "Select %s among the resources to export." % EXTENSION
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Sky Director", advice)
		return
	add_file("res://%s/extension_list.cfg" % data_folder, (EXTENSION + "\n").to_utf8_buffer(), false)
	_add(EXTENSION)
	var config := ConfigFile.new()
	config.load(EXTENSION)
	# An Android export has one for each of its architectures.
	var keys := Array(config.get_section_keys("libraries")).filter(_has_every_tag)
	for key: String in keys:
		add_shared_object(ADDON + config.get_value("libraries", key), key.split("."), "")
	if keys.is_empty():
		var lack := "%s lists no library for this platform." % EXTENSION
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Sky Director", lack)


func _has_every_tag(key: String) -> bool:
	return Array(key.split(".")).all(func(tag: String) -> bool: return tag in _features)


func _add(path: String) -> void:
	if not path in _added and path.begins_with("res://") and FileAccess.file_exists(path):
		_added[path] = true
		add_file(path, FileAccess.get_file_as_bytes(path), false)
