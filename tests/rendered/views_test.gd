extends "case.gd"
## Cameras in SubViewports that share the root's 3D world, which has no camera. Rain is red, and sand is green.

const PAINTED := {
	"look":
	{
		"weather": {"sandstorm": {"tint": "#0f0", "tintWeight": 1}},
		"particles": {"kinds": {"rain": {"color": "#f00", "alpha": 1, "size": 0.1}}},
	},
}
const AREAS: Array[StringName] = [&"dewgrass_meadow", &"saltway_flats", &"amber_gate", &"old_orchard"]
const MIDDLE := Vector2i(48, 48)

var director: SkyDirector


func _ready():
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	keep_shadows_off()


func add_sky():
	var properties := {"world_file": write_world("caravan", PAINTED), "process_callback": SkyDirector.PROCESS_IDLE}
	director = add_director(properties.merged({"paused": true, "drive_sound": false}))
	gm(director, ["time day", "weather clear", "weather rain dewgrass_meadow", "weather sandstorm saltway_flats"])
	director.send_command("weather rain old_orchard")
	for index in AREAS.size():
		add(
			AreaWeather.new(),
			{"area": AREAS[index], "size": Vector3.ONE * 90.0, "position": Vector3.RIGHT * 100.0 * index}
		)


func add_player(area_index: int) -> Camera3D:
	var screen: Node = add(
		SubViewport.new(), {"size": MIDDLE * 2, "render_target_update_mode": SubViewport.UPDATE_ALWAYS}
	)
	return add(Camera3D.new(), {"position": Vector3(100.0 * area_index, 1.6, 0)}, screen)


func seen_by(player: Camera3D) -> Image:
	return player.get_viewport().get_texture().get_image()


func weather_seen_by(player: Camera3D) -> String:
	var color := mean(seen_by(player), MIDDLE, 30)
	return "sandstorm" if color.g > color.b * 1.5 else "rain" if reds(seen_by(player)) > 10 else "clear"


func test_the_only_camera_may_be_in_a_sub_viewport():
	var player := add_player(0)
	add_sky()
	await picture(10)
	same([weather_seen_by(player), director.get_viewer_area()], ["rain", AREAS[0]])


func test_each_of_four_players_has_the_weather_of_their_own_place_in_one_draw_call():
	add_sky()
	var players := [2, 0, 1, 3].map(add_player)
	await picture(12)
	same(players.map(weather_seen_by), ["clear", "rain", "sandstorm", "rain"])
	var calls := func(player):
		return player.get_viewport().get_render_info(
			Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
		)
	for player in players:
		player.position.x = 0.0
	await picture(4)
	same(players.map(weather_seen_by), ["rain", "rain", "rain", "rain"], "once they have met")
	same(players.map(calls), [1, 1, 1, 1], "draw calls")
	var systems := director.find_children("*", "GPUParticles3D", true, false)
	same(systems.map(func(it): return it.amount), [0, 0, 0, 0].map(func(_it): return Contract.PARTICLE_CAPS[2]))
	same(players.all(func(it): return it.environment == null and it.cull_mask == 0xFFFFF), true, "untouched cameras")

	players.slice(0, 3).map(func(player): player.get_parent().free())
	await picture(4)
	same(weather_seen_by(players[3]), "rain", "the last player")
	same(director.find_children("*", "GPUParticles3D", true, false).size(), 1)


func test_a_second_view_follows_the_games_own_environment():
	add_sky()
	var players := [2, 2].map(add_player)
	await picture(4)
	var before := mean(seen_by(players[1]), MIDDLE)
	environment_of(director).tonemap_exposure = 0.3
	await picture(18)
	check(mean(seen_by(players[1]), MIDDLE).g < before.g * 0.5, "it is dimmed")
	environment_of(director).tonemap_exposure = 0.6
	await picture(2)
	near(mean(seen_by(players[1]), MIDDLE), mean(seen_by(players[0]), MIDDLE), 0.01, "as the first view")


func test_each_player_has_their_own_ground_and_roofs():
	add_sky()
	director.drive_particles = false
	director.skip(600.0)
	var players := [2, 0, 3].map(add_player)
	add(MeshInstance3D.new(), {"mesh": PlaneMesh.new(), "scale": Vector3.ONE * 900.0})
	add(MeshInstance3D.new(), {"mesh": BoxMesh.new(), "scale": Vector3(20, 0.1, 20), "position": Vector3(300, 3, 0)})
	players.map(func(player): player.rotation.x = -PI / 2.0)
	await picture(10)
	var dry := players.map(func(player): return mean(seen_by(player), MIDDLE, 30).g)
	add(SkySurfaces.new())
	await picture(3)
	var is_wet := func(index): return mean(seen_by(players[index]), MIDDLE, 30).g < dry[index] * 0.9
	same([0, 1, 2].map(is_wet), [false, true, false], "in the sun, in the rain, and under a roof in the rain")


func test_a_minimap_can_be_clear():
	add_sky()
	add(Camera3D.new(), {"position": Vector3(100, 1.6, 0)})
	var minimap := add_player(1)
	minimap.position.y = 80.0
	minimap.rotation.x = -PI / 2.0
	var ground := PlaneMesh.new()
	ground.material = material({"albedo_color": Color.BLUE, "shading_mode": 0})
	add(MeshInstance3D.new(), {"mesh": ground, "scale": Vector3.ONE * 900.0})
	await picture(4)
	check(mean(seen_by(minimap), MIDDLE).b < 0.5, "by itself it has the player's fog")
	var sky_view: SkyView = add(SkyView.new(), {"shows_weather": false}, minimap)
	await picture(3)
	near(mean(seen_by(minimap), MIDDLE, 40), Color.BLUE, 0.01, "with a SkyView")
	var main := get_viewport().get_texture().get_image()
	check(mean(main, main.get_size() / 2).b < 0.2, "the player keeps the storm")
	sky_view.free()
	await picture(3)
	check(mean(seen_by(minimap), MIDDLE).b < 0.5, "without it again")


func test_the_blend_of_two_areas_that_touch_is_centred_on_their_border():
	var player := add_player(0)
	add_sky()
	director.drive_particles = false
	for area in find_children("*", "AreaWeather", false, false):
		area.size = Vector3.ONE * 100.0
	var levels := []
	for x in [30.0, 45.0, 50.0, 55.0, 70.0]:
		player.position.x = x
		await picture(3)
		levels.append(mean(seen_by(player), MIDDLE + Vector2i.DOWN * 2, 2).r)
	var shares := levels.map(func(it): return inverse_lerp(levels[0], levels[4], it))
	near(shares[2], 0.5, 0.12, "on the border, of %s" % [shares])
	near(shares[1] + shares[3], 1.0, 0.2, "either side of it")


func test_a_viewport_may_be_given_the_world_after_it_has_entered_the_tree():
	add_sky()
	add_player(2)
	# The engine complains if a world is freed as it is replaced.
	var first_world := World3D.new()
	var screen: Node = add(
		SubViewport.new(),
		{"size": MIDDLE * 2, "world_3d": first_world, "render_target_update_mode": SubViewport.UPDATE_ALWAYS}
	)
	var player: Camera3D = add(Camera3D.new(), {"position": Vector3.UP * 1.6}, screen)
	screen.world_3d = get_viewport().find_world_3d()
	await picture(22)
	same(weather_seen_by(player), "rain")


func test_views_may_come_go_and_change_in_any_order():
	add_sky()
	var random := RandomNumberGenerator.new()
	random.seed = 15
	var players := []
	for step in 150:
		players = players.filter(is_instance_valid)
		var player: Camera3D = players[random.randi() % players.size()] if players else null
		match random.randi() % 9 if player else 0:
			0, 1 when players.size() < 10:
				players.append(add_player(random.randi() % 4))
				players[-1].get_parent().size = Vector2i(8, 8)
			2:
				(player.get_parent() if step % 2 else player).free()
			3:
				add(SkyView.new(), {"shows_weather": step % 2 == 0, "focus": players[0] if step % 3 else null}, player)
			4:
				player.projection = step % 2
				player.position.y = random.randf() * 300.0
			5:
				player.current = not player.current
			6:
				director.viewer = player if step % 3 == 0 else null
			7:
				director.set(["drive_sky", "drive_fog", "drive_particles"][step % 3], step % 4 != 0)
			8:
				director.quality = step % 4
		await frames(random.randi() % 2)
	var last := add_player(1)
	last.get_parent().size = MIDDLE * 2
	director.free()
	await picture()
	var clear_color := RenderingServer.get_default_clear_color()
	shows(mean(seen_by(last), MIDDLE), clear_color, "once the director has gone")
