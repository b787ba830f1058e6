extends "../case.gd"
## A game that saves by packing or duplicating its running level.

const MILD := "res://addons/sky_director/data/climates/mild.json"


class SavedGame:
	extends Resource
	@export var levels := {}


func build_level() -> Node3D:
	var level := Node3D.new()
	var glow := StandardMaterial3D.new()
	glow.emission_enabled = true
	var environment := Environment.new()
	environment.fog_density = 0.25
	var world := write_world("earth", {"areas": {"marsh": {"water": {}}}})
	var parts := {
		"Sun": [DirectionalLight3D.new(), {"light_energy": 2.0, "position": Vector3.UP, "rotation": Vector3(1, 0, 0)}],
		"Environment": [WorldEnvironment.new(), {"environment": environment}],
		"Lamp": [OmniLight3D.new(), {}],
		"Pane": [MeshInstance3D.new(), {"mesh": BoxMesh.new(), "material_override": glow}],
		"Post": [MeshInstance3D.new(), {"mesh": BoxMesh.new(), "material_overlay": StandardMaterial3D.new()}],
		"Lantern": [SkyLantern.new(), {}],
		"Marker": [SkyMarker.new(), {}],
		"Surfaces": [SkySurfaces.new(), {}],
		"Plate": [SkyNameplate.new(), {}],
		"Sky": [SkyDirector.new(), {"world_file": world, "start_time": 6.0, "start_weather": &"fog"}],
	}
	level.name = "Level"
	for title in parts:
		add(parts[title][0], parts[title][1].merged({"name": title}), level).owner = level
	return level


func play(level: Node) -> SkyDirector:
	var sky: SkyDirector = add(level).get_node("Sky")
	sky.skip_hours(77.0)
	sky.force_weather(&"rain")
	sky.force_weather(&"snow", &"marsh")
	sky.advance(2.0)
	return sky


func packed(level: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(level)
	return scene


func text_of(resource: Resource, extension: String) -> String:
	var path := "user://packed." + extension
	ResourceSaver.save(resource, path)
	return FileAccess.get_file_as_string(path)


func without_running_state(text: String) -> String:
	return RegEx.create_from_string("(?s)running_state = \\{.*?\\n\\}\\n").sub(text, "")


## The nodes and resources in a scene's text, whatever ids and order Godot has given them.
func sections(text: String) -> Array:
	var found := Array(RegEx.create_from_string('_\\w{5}"').sub(text, '"', true).strip_edges().split("\n\n"))
	found.sort()
	return found


func test_a_saved_level_holds_the_games_values_and_the_running_state_and_nothing_else():
	var level := build_level()
	var before := text_of(packed(level), "tscn")
	var sky := play(level)
	var after := text_of(packed(level), "tscn")
	check("running_state" in after, after)
	same(sections(without_running_state(after)), sections(before))
	await frames(1)
	check(environment_of(sky).fog_enabled and level.get_node("Lamp").light_energy == 0.0, "it is still driven")


func test_the_same_goes_for_a_level_inside_a_games_own_resource_and_for_an_environment_alone():
	var level := build_level()
	var environment: Environment = level.get_node("Environment").environment
	var before := text_of(environment, "tres")
	play(level)
	same(text_of(environment, "tres"), before)
	await frames(1)
	check(environment.fog_enabled, "it is driven again")
	var game := SavedGame.new()
	game.levels = {"first": [packed(level)]}
	var text := text_of(game, "tres")
	check("running_state" in text and not "_sky_" in text and not "Shader" in text, text)


func test_a_packed_or_duplicated_sky_comes_back_at_its_day_hour_and_forces():
	var level := build_level()
	var sky := play(level)
	sky.load_climate(MILD, &"marsh")
	sky.release_weather(&"marsh")
	var state := func(it): return [it.save_state(), it.get_weather(), it.get_forecast(&"marsh", 20)]
	var expected: Array = state.call(sky)
	var copies := [packed(level).instantiate(), level.duplicate()]
	ResourceSaver.save(packed(level), "user://level.scn")
	copies.append(ResourceLoader.load("user://level.scn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate())
	level.free()
	for copy in copies:
		same(state.call(add(copy).get_node("Sky")), expected)
		for helper in ["Sky", "Lantern", "Marker"]:
			copy.get_node(helper).free()
		var pane: MeshInstance3D = copy.get_node("Pane")
		same([copy.get_node("Sun").light_energy, copy.get_node("Lamp").light_energy], [2.0, 1.0])
		same([pane.material_override.emission_energy_multiplier, pane.material_overlay == null], [1.0, true])
		same(copy.get_node("Environment").environment.fog_density, 0.25)
		copy.free()


func test_a_property_that_is_set_on_a_duplicate_applies():
	var sky := add_director({"start_weather": &"rain"})
	sky.skip_hours(48.0)
	var copy: SkyDirector = add(sky.duplicate(), {"start_time": 20.0, "speed": 4.0})
	same([copy.get_day(), copy.get_time_of_day(), copy.speed], [2, 20.0, 4.0])


func saved_and_loaded(level: Node, flags := 0) -> Node:
	ResourceSaver.save(packed(level), "user://level.tscn", flags)
	var text := FileAccess.get_file_as_string("user://level.tscn")
	check(not "_sky_" in text and not "Shader" in text, text)
	return ResourceLoader.load("user://level.tscn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func test_edits_to_the_material_and_the_sky_that_a_script_finds_are_saved_and_duplicated():
	var level := build_level()
	play(level)
	expect_log("Sky.sky_material is driven")
	var found: StandardMaterial3D = level.get_node("Pane").material_override
	found.emission = Color.RED
	found.emission_energy_multiplier = 5.0
	var sky: Sky = level.get_node("Environment").environment.sky
	sky.sky_material = PanoramaSkyMaterial.new()
	sky.radiance_size = Sky.RADIANCE_SIZE_512
	level.get_node("Sky").advance(1.0)
	var copies := [saved_and_loaded(level), packed(level).instantiate(), level]
	remove_child(level)
	# Godot writes to freed memory if a Sky is freed in the frame that it was loaded in.
	await frames(2)
	for copy in copies:
		copy.get_node("Sky").free()
		copy.get_node("Lantern").free()
		var material: StandardMaterial3D = add(copy).get_node("Pane").material_override
		same([material.emission, material.emission_energy_multiplier, material.get_meta_list()], [Color.RED, 5.0, []])
		sky = copy.get_node("Environment").environment.sky
		same([sky.sky_material is PanoramaSkyMaterial, sky.radiance_size], [true, Sky.RADIANCE_SIZE_512])
		copy.free()


func test_a_lamp_that_is_put_out_and_a_material_that_is_duplicated_by_day_are_saved_as_the_game_left_them():
	var level := build_level()
	play(level)
	var pane: MeshInstance3D = level.get_node("Pane")
	pane.material_override = pane.material_override.duplicate()
	level.get_node("Lamp").light_energy = 0.0
	for seconds in [0.6, 0.0]:
		var copy := saved_and_loaded(level)
		same(copy.get_node("Pane").material_override.emission_energy_multiplier, 1.0)
		same(copy.get_node("Lamp").light_energy, 0.0)
		copy.free()
		await get_tree().create_timer(seconds).timeout
	same(pane.material_override.emission_energy_multiplier, 1.0)


func test_a_bundle_has_the_games_values_of_an_environment_that_has_its_own_file():
	var level := build_level()
	var holder: WorldEnvironment = level.get_node("Environment")
	ResourceSaver.save(holder.environment, "user://own_environment.tres")
	holder.environment = load("user://own_environment.tres")
	play(level)
	var copy := saved_and_loaded(level, ResourceSaver.FLAG_BUNDLE_RESOURCES)
	same(copy.get_node("Environment").environment.fog_density, 0.25)
	copy.free()


func test_a_game_that_owns_every_node_that_it_finds_gets_none_of_the_addons():
	var level := build_level()
	var last: Timer = add(Timer.new(), {"name": "Last"}, level)
	last.timeout.connect(last.stop, CONNECT_PERSIST)
	add(Node.new(), {"name": "Below"}, last)
	play(level)
	await frames(2)
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var copies := [saved_and_loaded(level), packed(level).instantiate()]
	same(load("user://level.tscn").get_state().get_node_count(), level.get_child_count() + 2)
	level.free()
	for copy in copies:
		last = add(copy).get_node("Last")
		await frames(2)
		for type in ["Label", "GPUParticles3D", "SkyDirectorLifecycle"]:
			same(copy.find_children("*", type, true, false).size(), 1, type)
		check(last.has_node("Below") and last.timeout.is_connected(last.stop), "its child and connection are kept")
		copy.free()
