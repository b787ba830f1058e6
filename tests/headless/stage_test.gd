extends "../case.gd"

const Contract := preload("../contract.gd")


func count(type: String) -> int:
	return get_tree().root.find_children("*", type, true, false).size()


func test_mid_phase_the_nodes_hold_the_contracts_table():
	keep_shadows_off()
	var director := add_director()
	var light := director.get_driven_light()
	var environment := environment_of(director)
	for id in Contract.PHASES:
		var row := Contract.phase(id)
		gm(director, ["weather clear", "time " + id])
		near(light.global_basis.z, row.toward, 1e-5, id)
		near(light.light_color, row.light, 1e-4, id)
		near(light.light_energy, row.energy, 1e-5, id)
		near(environment.ambient_light_color * environment.ambient_light_energy, row.ambient, 1e-4, id)
		near(environment.fog_light_color, row.fog, 1e-4, id)
	near(director.get_time_of_day(), 1.4, 1e-9, "night is 01:24")


func test_the_scenes_own_nodes_are_driven_and_keep_their_other_settings():
	var own := Environment.new()
	own.tonemap_mode = Environment.TONE_MAPPER_AGX
	own.glow_enabled = true
	own.fog_density = 0.123
	var director := add_director()
	var holder: Node3D = add(Node3D.new(), {"rotation": Vector3(0.3, 1.0, 0.0)})
	var light: Light3D = add(DirectionalLight3D.new(), {"light_energy": 7.0, "position": Vector3.ONE}, holder)
	add(WorldEnvironment.new(), {"environment": own})
	await frames(1)
	same([count("DirectionalLight3D"), count("WorldEnvironment")], [1, 1])
	near(light.global_basis.z, Contract.phase("day").toward, 1e-5)
	same([light.shadow_enabled, light.position], [false, Vector3.ONE])
	same(
		[own.background_mode, own.tonemap_mode, own.glow_enabled],
		[Environment.BG_SKY, Environment.TONE_MAPPER_AGX, true]
	)

	director.free()
	same([light.light_energy, light.basis, own.sky == null, own.fog_enabled], [7.0, Basis.IDENTITY, true, false])
	near(own.fog_density, 0.123, 1e-6)


func test_named_nodes_are_chosen_over_the_first_in_the_scene():
	var first: Light3D = add(DirectionalLight3D.new())
	var second: Light3D = add(DirectionalLight3D.new())
	var bare: WorldEnvironment = add(WorldEnvironment.new())
	add_director({"key_light": second, "world_environment": bare})
	same(first.light_energy, 1.0)
	near(second.light_energy, 1.3, 1e-5)
	check(bare.environment.fog_enabled, "a node without an Environment gets one")


func test_another_environment_resource_is_taken_over():
	var node: WorldEnvironment = add(WorldEnvironment.new(), {"environment": Environment.new()})
	var director := add_director()
	var first := node.environment
	node.environment = Environment.new()
	director.advance(0.3)
	same([first.fog_enabled, node.environment.fog_enabled], [false, true])


func test_each_driver_can_be_switched_off():
	var light: Light3D = add(DirectionalLight3D.new())
	var own := Environment.new()
	add(WorldEnvironment.new(), {"environment": own})
	var director := add_director()
	var driven := {
		"drive_light": func(): return light.light_energy != 1.0,
		"drive_sky": func(): return own.sky != null,
		"drive_fog": func(): return own.fog_enabled,
		"drive_ambient": func(): return own.ambient_light_color != Color.BLACK,
		"drive_particles": func(): return count("GPUParticles3D") > 0,
	}
	for off in driven:
		for switch in driven:
			director.set(switch, switch != off)
		director.advance(0.0)
		for switch in driven:
			same(driven[switch].call(), switch != off, "%s with %s off" % [switch, off])


func test_freeing_what_it_uses_mid_run_is_harmless():
	var light: Node = add(DirectionalLight3D.new())
	var environment: Node = add(WorldEnvironment.new())
	var viewer: Node = add(Node3D.new())
	var camera: Node = add(Camera3D.new())
	var area: Node = add(AreaWeather.new(), {"area": &"clay_cut"})
	var director := add_director({"key_light": light, "world_environment": environment, "viewer": viewer})
	gm(director, ["weather rain", "time 19:20"])
	for node in [light, environment, viewer, camera, area]:
		node.free()
		director.advance(1.0)
	for getter in [director.get_driven_light, director.get_driven_environment, director.get_driven_particles]:
		getter.call().free()
		director.advance(1.0)
	check(
		director.key_light == null and director.world_environment == null and director.viewer == null, "all forgotten"
	)
	same([count("DirectionalLight3D"), count("WorldEnvironment"), live_particles(director)], [1, 1, 500])
	same(director.get_viewer_area(), &"")


func test_as_an_autoload_three_scene_changes_leave_one_sun_and_an_unbroken_clock():
	keep_shadows_off()
	var director := add_director({"process_callback": SkyDirector.PROCESS_IDLE})
	await frames(1)
	var started := Engine.get_process_frames() / 60.0 - director.get_elapsed()
	for lit in [true, false, true, true]:
		var level := Node3D.new()
		for node in [DirectionalLight3D.new(), WorldEnvironment.new()] if lit else []:
			level.add_child(node)
		get_tree().change_scene_to_node(level)
		await get_tree().scene_changed
		await frames(1)
		same([count("DirectionalLight3D"), count("WorldEnvironment")], [1, 1], "before the next frame's work")
		same(level.is_ancestor_of(director.get_driven_light()), lit)
		near(director.get_driven_light().light_energy, 1.3, 1e-5)
		near(director.get_elapsed(), Engine.get_process_frames() / 60.0 - started, 1e-4)
	get_tree().unload_current_scene()


func test_a_second_director_waits_for_the_first_to_leave():
	keep_shadows_off()
	var first := add_director()
	var second := add_director()
	second.send_command("time night")
	same([count("DirectionalLight3D"), second.get_driven_light() == null, SkyDirector.find(self)], [1, true, first])
	first.free()
	second.advance(0.0)
	near(second.get_driven_light().light_energy, 0.3, 1e-5)


func test_a_viewport_with_its_own_world_has_its_own_sky():
	keep_shadows_off()
	var outer := add_director()
	var inner := add_director({}, add(SubViewport.new(), {"own_world_3d": true}))
	inner.send_command("time night")
	outer.advance(0.0)
	near(outer.get_driven_light().light_energy, 1.3, 1e-5)
	near(inner.get_driven_light().light_energy, 0.3, 1e-5)


func test_a_director_can_be_moved_and_duplicated():
	var director := add_director()
	director.advance(10.0)
	director.reparent(add(Node.new()))
	add(director.duplicate())
	director.advance(5.0)
	same([director.get_elapsed(), count("DirectionalLight3D"), count("GPUParticles3D")], [15.0, 1, 1])


func test_it_notices_a_sun_that_is_shown_later_and_a_parent_that_turns():
	var holder: Node3D = add(Node3D.new())
	var light: Light3D = add(DirectionalLight3D.new(), {"visible": false}, holder)
	var director := add_director({"paused": true})
	await frames(1)
	light.show()
	director.advance(0.3)
	same([director.get_driven_light(), count("DirectionalLight3D")], [light, 1])
	await frames(1)
	holder.rotate_y(1.0)
	director.advance(0.3)
	near(light.global_basis.z, Contract.phase("day").toward, 1e-5)


func test_an_environment_given_later_is_kept_and_a_copy_gets_the_scenes_own_values():
	var node: WorldEnvironment = add(WorldEnvironment.new())
	var director := add_director()
	await frames(1)
	var own := Environment.new()
	node.environment = own
	director.advance(0.3)
	same([node.environment, own.fog_enabled], [own, true])
	node.environment = own.duplicate()
	director.free()
	same([own.fog_enabled, node.environment.fog_enabled, node.environment.sky == null], [false, false, true])


func test_a_sun_that_the_game_hides_is_replaced_only_by_another_of_the_games():
	var light: Light3D = add(DirectionalLight3D.new())
	var director := add_director()
	light.hide()
	var other: Light3D = add(DirectionalLight3D.new(), {"visible": false})
	director.advance(0.3)
	same([director.get_driven_light(), count("DirectionalLight3D")], [light, 2])
	for pair in [[other, light], [light, other]]:
		pair[0].show()
		pair[1].hide()
		director.advance(0.3)
		same(director.get_driven_light(), pair[0])


func test_two_worlds_that_share_an_environment_each_get_their_own_fog():
	var shared := Environment.new()
	var directors := []
	for weather in ["clear", "rain"]:
		var view: SubViewport = add(SubViewport.new(), {"own_world_3d": true})
		add(WorldEnvironment.new(), {"environment": shared}, view)
		directors.append(add_director({"start_weather": weather}, view))
	check(environment_of(directors[0]).fog_depth_end > environment_of(directors[1]).fog_depth_end * 2.0, "apart")
	var nodes := directors.map(func(director): return director.get_driven_environment())
	directors.map(func(director): director.free())
	same([nodes[0].environment, nodes[1].environment, shared.fog_enabled], [shared, shared, false])
