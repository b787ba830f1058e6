extends "../case.gd"
## What the addon takes over, it gives back as the game last wrote it.

var sun: DirectionalLight3D
var own: Environment


func _enter_tree():
	sun = add(DirectionalLight3D.new(), {"light_energy": 7.0})
	own = Environment.new()
	add(WorldEnvironment.new(), {"environment": own})


func light_a_cave():
	own.fog_enabled = true
	own.fog_light_color = Color.BLUE
	own.fog_density = 0.25
	own.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	own.ambient_light_color = Color.RED
	own.background_mode = Environment.BG_COLOR
	sun.light_energy = 0.125


func cave() -> Array:
	return [
		[own.fog_enabled, own.fog_mode, own.fog_light_color, own.fog_density],
		[own.ambient_light_source, own.ambient_light_color, own.background_mode, own.sky],
		[sun.light_energy, sun.light_color, sun.basis],
	]


func add_lamp(material: Material) -> Dictionary:
	var prop: Node3D = add(Node3D.new())
	var light: OmniLight3D = add(OmniLight3D.new(), {"light_energy": 3.0}, prop)
	var pane: MeshInstance3D = add(MeshInstance3D.new(), {"mesh": BoxMesh.new(), "material_override": material}, prop)
	return {"prop": prop, "light": light, "pane": pane, "lantern": add(SkyLantern.new(), {}, prop)}


func glowing(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.emission_enabled = true
	material.emission = color
	return material


func test_a_value_set_just_before_or_after_a_driver_is_switched_off_stands():
	light_a_cave()
	var expected := cave()
	for is_before in [true, false]:
		own.fog_enabled = false
		own.fog_density = 0.5
		own.ambient_light_source = Environment.AMBIENT_SOURCE_BG
		sun.light_energy = 7.0
		var director := add_director()
		if is_before:
			light_a_cave()
		for switch in ["drive_light", "drive_sky", "drive_fog", "drive_ambient"]:
			director.set(switch, false)
		if not is_before:
			same([sun.light_energy, own.fog_density, own.sky == null], [7.0, 0.5, true], "given back at once")
			light_a_cave()
		await frames(2)
		director.advance(1.0)
		same(cave(), expected, "set before" if is_before else "set after")
		director.free()
		same([cave(), own.get_meta_list(), sun.get_meta_list()], [expected, [], []])


func test_switching_one_driver_off_leaves_the_others_driven():
	var director := add_director()
	var driven := [own.sky, own.ambient_light_color, sun.light_energy]
	director.drive_fog = false
	same([own.fog_enabled, own.sky, own.ambient_light_color, sun.light_energy], [false] + driven)


func test_a_driven_value_that_a_script_sets_is_driven_again_with_one_warning_and_comes_back_later():
	var director := add_director({"paused": true})
	var driven := [own.sky.sky_material, own.fog_density, sun.light_energy]
	var material := ProceduralSkyMaterial.new()
	expect_log("To show a sky of your own, switch off the director's drive_sky")
	expect_log("use the director's fog_scale, or switch off its drive_fog")
	expect_log("use the director's light_scale, or switch off its drive_light")
	# The first is noticed within a quarter of a second, and then every frame looks.
	for wait in [0.3, 0.001, 0.001]:
		own.sky.sky_material = material
		own.fog_density = 0.0
		sun.light_energy = 0.5
		director.advance(wait)
		same([own.sky.sky_material, own.fog_density, sun.light_energy], driven)
	director.free()
	same([own.sky.sky_material, own.fog_density, sun.light_energy], [material, 0.0, 0.5])


func test_moving_the_sun_is_no_conflict():
	var director := add_director()
	sun.reparent(add(Node3D.new(), {"rotation": Vector3(0.3, 1.0, 0.2)}), false)
	director.advance(0.3)
	sun.global_position = Vector3(1, 2, 3)
	director.advance(0.3)
	director.free()
	same(sun.basis, Basis.IDENTITY)
	near(sun.global_position, Vector3(1, 2, 3), 1e-5)


func test_a_duplicate_of_the_sun_has_the_games_values_and_keeps_those_that_it_is_given():
	add_director().send_command("time dusk")
	var copy: DirectionalLight3D = sun.duplicate()
	copy.light_color = Color.BLUE
	add(copy)
	same([copy.light_energy, copy.basis, copy.light_color, copy.get_meta_list()], [7.0, Basis.IDENTITY, Color.BLUE, []])
	near(sun.light_energy, 0.7, 1e-5, "the sun is still driven")


func test_a_lanterns_new_light_and_material_outlast_a_refresh_and_a_move():
	var director := add_director({"start_time": 23.0})
	var lamp := add_lamp(glowing(Color.RED))
	lamp.light.light_energy = 5.0
	lamp.pane.material_override = glowing(Color.BLUE)
	lamp.lantern.refresh()
	director.advance(2.0)
	same([lamp.light.light_energy, lamp.pane.material_override.emission], [5.0, Color.BLUE])
	lamp.pane.material_override.emission = Color.GREEN
	lamp.lantern.refresh()
	same(lamp.pane.material_override.emission, Color.GREEN, "an edit of the material that the script found there")
	var broken := StandardMaterial3D.new()
	lamp.pane.material_override = broken
	lamp.prop.reparent(add(Node3D.new()))
	same(lamp.pane.material_override, broken)


func test_what_a_script_gives_a_lamp_by_day_is_its_energy_at_night_even_if_that_is_0():
	var director := add_director()
	var lamps := [add_lamp(null), add_lamp(null), add_lamp(null)]
	lamps[0].light.light_energy = 5.0
	lamps[1].light.light_energy = 0.0
	director.send_command("time 23:00")
	director.advance(2.0)
	same(lamps.map(func(lamp): return lamp.light.light_energy), [5.0, 0.0, 3.0])


func test_a_marker_leaves_a_hit_flash_in_place_and_is_back_as_soon_as_it_is_cleared():
	var body: MeshInstance3D = add(MeshInstance3D.new(), {"mesh": BoxMesh.new()})
	var marker: Node = add(SkyMarker.new(), {}, body)
	var outline := body.material_overlay
	var flash := StandardMaterial3D.new()
	for cleared_to in [null, outline]:
		body.material_overlay = flash
		await frames(1)
		same([body.material_overlay, outline.next_pass.next_pass], [flash, flash])
		body.material_overlay = cleared_to
		await frames(1)
		same([body.material_overlay, outline.next_pass.next_pass == null], [outline, true])
	body.material_overlay = flash
	marker.free()
	same([body.material_overlay, body.get_meta_list()], [flash, []])


func test_a_director_that_is_not_the_first_serves_the_helpers_below_it():
	var first := add_director()
	var second := add_director({"start_time": 23.0})
	var branch: Node3D = add(Node3D.new(), {}, second)
	var lanterns := [add(SkyLantern.new(), {}, branch), add(SkyLantern.new())]
	var paid := [record(add(SkySchedule.new(), {}, branch).due), record(add(SkySchedule.new()).due)]
	add(SkyboxTime.new(), {"fixed_time": 3600}, branch)
	second.advance(3.0)
	second.skip_to(7.0)
	same([SkyDirector.find(branch), SkyDirector.find(self)], [second, first])
	same([lanterns.map(func(lantern): return lantern.get_level()), paid], [[1.0, 0.0], [[[1]], []]])
	same([second.get_shown_time_of_day(), first.get_shown_time_of_day()], [1.0, 9.0])


func test_a_nameplate_leaves_its_children_to_pause():
	var plate: SkyNameplate = add(SkyNameplate.new(), {"text": "Ox", "position": Vector3.FORWARD * 5.0})
	var child: Node = add(Node.new(), {}, plate)
	get_tree().paused = true
	add(Camera3D.new())
	await frames(2)
	same([child.can_process(), plate.get_child(-1, true).visible], [false, true])
	get_tree().paused = false


func test_setting_a_property_to_the_value_that_it_has_does_nothing():
	var director := add_director({"start_time": 6.0, "start_weather": &"rain", "speed": 0.0})
	director.skip_hours(3.0)
	director.force_weather(&"clear")
	var heard := [record(director.command_answered), record(director.world_changed)]
	var before := [director.save_state(), own.sky]
	var count := 0
	for property in ClassDB.class_get_property_list(&"SkyDirector", true):
		if property.usage & PROPERTY_USAGE_EDITOR:
			director.set(property.name, director.get(property.name))
			count += 1
	check(count > 30, "every property was set")
	same([heard, director.save_state(), own.sky], [[[], []]] + before)


func test_fog_that_a_script_set_up_a_while_ago_comes_back_on_and_in_its_mode_with_one_warning():
	var sky := add_director()
	expect_log("is driven by a SkyDirector")
	own.fog_enabled = true
	own.fog_mode = Environment.FOG_MODE_DEPTH
	own.fog_depth_begin = 5.0
	own.fog_depth_end = 40.0
	own.fog_light_color = Color.BLUE
	sky.advance(1.0)
	sky.drive_fog = false
	same([own.fog_enabled, own.fog_mode, own.fog_density], [true, Environment.FOG_MODE_DEPTH, 1.0])
	same([own.fog_depth_begin, own.fog_depth_end, own.fog_light_color], [5.0, 40.0, Color.BLUE])


func test_a_light_that_is_carried_off_is_given_back_or_passes_to_its_next_lantern():
	add_director({"start_time": 12.0})
	var lamps := [add_lamp(null), add_lamp(null), add_lamp(glowing(Color.RED))]
	lamps[0].light.reparent(self)
	lamps[1].light.reparent(lamps[2].prop)
	lamps[2].lantern.refresh()
	lamps[1].lantern.free()
	lamps[2].pane.material_override.emission_energy_multiplier = 4.0
	await get_tree().create_timer(0.6).timeout
	same([lamps[0].light.light_energy, lamps[1].light.light_energy], [3.0, 0.0])
	same(lamps[2].pane.material_override.emission_energy_multiplier, 0.0)
	lamps[2].lantern.free()
	same([lamps[1].light.light_energy, lamps[2].pane.material_override.emission_energy_multiplier], [3.0, 4.0])


func test_a_marker_leaves_an_authored_overlay_to_its_script_and_its_outline_is_never_left_behind():
	var authored := StandardMaterial3D.new()
	var body: Node3D = add(Node3D.new())
	var head: MeshInstance3D = add(MeshInstance3D.new(), {"mesh": BoxMesh.new(), "material_overlay": authored}, body)
	var chest: MeshInstance3D = add(MeshInstance3D.new(), {"mesh": BoxMesh.new()}, body)
	var marker: SkyMarker = add(SkyMarker.new(), {}, body)
	var found := chest.material_overlay
	chest.material_overlay = StandardMaterial3D.new()
	await frames(2)
	marker.refresh()
	chest.material_overlay = found
	await frames(2)
	same(head.material_overlay, authored)
	marker.free()
	same([head.material_overlay == authored, chest.material_overlay == null], [true, true])


func test_a_setter_may_follow_the_freeing_of_the_sun_at_once():
	var sky := add_director()
	sun.free()
	sky.reduce_flashing = true
	sky.advance(0.0)
	same(sky.get_driven_light().get_parent(), sky)
