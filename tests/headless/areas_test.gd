extends "../case.gd"

const Contract := preload("../contract.gd")


func add_neighbours():
	add(AreaWeather.new(), {"area": &"old_orchard", "size": Vector3.ONE * 100.0, "position": Vector3.LEFT * 50.0})
	add(AreaWeather.new(), {"area": &"saltway_flats", "size": Vector3.ONE * 100.0, "position": Vector3.RIGHT * 50.0})


func test_the_viewer_sees_the_weather_of_the_area_that_it_is_in():
	var camera: Camera3D = add(Camera3D.new(), {"position": Vector3.LEFT * 500.0})
	add_neighbours()
	var director := add_director()
	var heard := record(director.viewer_area_changed)
	gm(director, ["weather clear", "weather rain old_orchard", "weather dust_haze saltway_flats"])
	for stop in [[-50.0, &"rain", 500], [50.0, &"dust_haze", 125], [500.0, &"clear", 0]]:
		camera.position.x = stop[0]
		director.advance(0.0)
		same([director.get_shown_weather(), live_particles(director)], stop.slice(1))
	same(heard, [[&"old_orchard"], [&"saltway_flats"], [&""]])


func test_an_area_can_be_moved_and_edited():
	var area: AreaWeather = add(AreaWeather.new(), {"area": &"clay_cut", "size": Vector3.ONE * 2.0})
	var director := add_director()
	same(director.get_area_at(Vector3.ZERO), &"clay_cut")
	area.position.x = 10.0
	same([director.get_area_at(Vector3.ZERO), director.get_area_at(Vector3.RIGHT * 10.0)], [&"", &"clay_cut"])
	area.size = Vector3.ZERO
	area.area = &"amber_gate"
	same(director.get_area_at(Vector3.UP * 9000.0), &"amber_gate")


func test_particles_keep_to_each_tiers_cap_through_blends_and_borders_without_a_restart():
	var camera: Camera3D = add(Camera3D.new())
	add_neighbours()
	var director := add_director()
	var particles := director.get_driven_particles()
	# With a display, they run unseen for the first frames.
	for frame in 10:
		director.advance(0.0)
		await frames(1)
	for tier in 4:
		director.quality = tier
		gm(director, ["weather rain old_orchard", "weather sandstorm saltway_flats"])
		director.force_weather(&"dust_haze", &"old_orchard", 20.0)
		var amount := particles.amount
		var most := 0
		for step in 400:
			camera.position.x = step * 0.1 - 20.0
			director.advance(0.05)
			most = maxi(most, live_particles(director))
			check(particles.amount == amount and particles.emitting == (tier > 0), "no restart at step %d" % step)
		same(most, Contract.PARTICLE_CAPS[tier])
	same([director.get_driven_particles(), particles.global_position], [particles, camera.position])


func test_an_area_that_the_world_lacks_is_reported_once_with_the_choices():
	expect_log('there is no area "clay_cot" (did you mean "clay_cut"?)')
	var area: AreaWeather = add(AreaWeather.new(), {"area": &"clay_cot"})
	var director := add_director()
	area.position.x = 1.0
	same(director.get_area_at(Vector3.ZERO), &"")


func test_a_box_that_moves_turns_or_grows_takes_its_area_along():
	add(Camera3D.new())
	var ship: Node3D = add(Node3D.new())
	var box: AreaWeather = add(AreaWeather.new(), {"area": &"clay_cut", "size": Vector3(40, 10, 10)}, ship)
	var director := add_director()
	var areas := []
	for step in [
		func(): box.position.x = 100.0,
		func(): ship.position.x = -85.0,
		func(): box.rotate_y(PI / 2.0),
		func(): box.scale *= 4.0,
		func(): range(1000).map(func(_step): box.position.y += 1.0),
	]:
		step.call()
		await frames(2)
		areas.append(director.get_viewer_area())
	same(areas, [&"", &"clay_cut", &"", &"clay_cut", &""])
