extends "../case.gd"
## Runs the manual's code samples.

## What a fragment may take for granted.
const AROUND_A_FRAGMENT := """extends Node
var sky: SkyDirector
var arena: SkyDirector
var peer := 1
var line := "/gm status"
%s
func run():
%s
"""


func samples(language: String) -> Array:
	var folder := ProjectSettings.globalize_path("res://").path_join("../docs")
	var block := RegEx.create_from_string("(?s)```%s\\n(.*?)```" % language)
	var found := []
	for page in Array(DirAccess.get_files_at(folder)) + ["../README.md"]:
		var text := FileAccess.get_file_as_string(folder.path_join(page)).replace("\r", "")
		found += block.search_all(text).map(func(it): return it.strings[1])
	check(not found.is_empty(), "there are samples in " + language)
	return found


func test_every_world_loads():
	var director := add_director()
	for sample in samples("json"):
		same(director.load_world(write_file("sample.json", sample)), PackedStringArray(), sample)


func test_every_star_catalogue_loads():
	var director := add_director()
	for sample in samples("csv"):
		director.star_catalogue = write_file("sample.txt", sample)
		same(director.star_catalogue, "user://sample.txt")


func test_every_shader_compiles():
	for sample in samples("glsl"):
		var shader := Shader.new()
		shader.code = sample
		same(shader.get_shader_uniform_list().size(), sample.count("\nuniform "))


func test_every_script_runs():
	for sample in samples("gdscript"):
		var script := GDScript.new()
		var cue := "" if "var cue" in sample else "@onready var cue := $Cue"
		script.source_code = sample if sample.begins_with("extends") else AROUND_A_FRAGMENT % [cue, sample.indent("\t")]
		same(script.reload(), OK, sample)
		var director := add_director({"world_file": ""})
		var node: Node = script.new()
		add(SkyboxTime.new(), {"name": "Cue"}, node)
		add(node, {"sky": director, "arena": director})
		for method in script.get_script_method_list():
			if not method.name.begins_with("_") and not method.name.begins_with("@") and method.args.is_empty():
				node.call(method.name)
		await frames(100)
		multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
		node.free()
		director.free()
