extends "case.gd"

const EARTH := "res://addons/sky_director/data/worlds/earth.json"


func add_earth(properties := {}) -> SkyDirector:
	var director := add_director({"world_file": EARTH, "cloud_cover_offset": -1.0}.merged(properties, true), view)
	director.send_command("weather clear")
	return director


func toward_moon(director: SkyDirector) -> Vector3:
	var moon: Dictionary = director.get_render_payload().moon_contributions[0]
	return Contract.toward(moon.altitude, moon.azimuth)


func lit_pixels(image: Image, threshold: float) -> Array[Vector2]:
	return differences(
		image, Image.create_empty(image.get_width(), image.get_height(), false, Image.FORMAT_RGB8), threshold
	)


func centre_of(pixels: Array[Vector2]) -> Vector2:
	return pixels.reduce(func(sum, pixel): return sum + pixel) / pixels.size() + Vector2(0.5, 0.5)


func test_pixels_agree_with_the_colours_that_the_cpu_reports():
	# Without haze, and with a sun too small for its glare to reach the place that is compared.
	var plain := {"look": {"fogDensity": 0, "stars": null}, "planet": {"sun": {"angularDiameter": 0.001}}}
	for world in ["earth", "mars"]:
		var director := add_earth({"world_file": write_world(world, plain)})
		for time in ["12:00", "15:00", "17:30", "18:10", "18:40", "19:10"]:
			director.send_command("time " + time)
			var payload := director.get_render_payload()
			aim(Contract.toward(maxf(payload.sun_altitude / 2.0, 2.0), payload.sun_azimuth), 2.0)
			shows(mean(await picture()), payload.sky_colour, "%s at %s" % [world, time])
		director.free()


func test_fogged_ground_meets_the_sky_without_a_seam():
	var director := add_earth({"drive_particles": false, "cloud_cover_offset": 0.0})
	camera.far = 20000.0
	var wall := add_mesh(QuadMesh.new(), {"shading_mode": BaseMaterial3D.SHADING_MODE_UNSHADED})
	for state in [["clear", "12:00"], ["clear", "18:10"], ["clear", "23:00"], ["rain", "9:00"], ["sandstorm", "15:00"]]:
		gm(director, ["weather " + state[0], "time " + state[1]])
		for bearing in [Vector3.FORWARD, Vector3.RIGHT]:
			aim(bearing, 2.0)
			hold_up(wall, 9000.0)
			wall.position.y -= 1800.0
			var image := await picture()
			shows(mean(image, Vector2i(128, 120)), mean(image, Vector2i(128, 136)).linear_to_srgb(), str(state))


func test_shadows_point_away_from_the_disc_that_is_drawn():
	var director := add_earth({"north": 30.0})
	for time in ["07:00", "12:00", "17:30"]:
		director.send_command("time " + time)
		aim(director.get_driven_light().global_basis.z, 8.0)
		director.exposure = 0.1
		director.advance(0.0)
		near(centre_of(lit_pixels(await picture(), 0.7)), Vector2(128, 128), 2.0, "the sun at " + time)
	director.exposure = 1.0
	director.date = "2026-04-02"
	director.send_command("time 00:00")
	aim(director.get_driven_light().global_basis.z, 8.0)
	near(centre_of(lit_pixels(await picture(), 0.45)), Vector2(128, 128), 3.0, "the full moon")


func test_the_suns_limb_is_darker_than_its_middle():
	var director := add_earth({"exposure": 0.04})
	aim(director.get_driven_light().global_basis.z, 2.0)
	var image := await picture()
	var limb := mean(image, Vector2i(128 + 104, 128), 2).g / mean(image).g
	check(limb > 0.5 and limb < 0.85, "the limb has %.2f of the middle's light" % limb)


func test_a_moons_lit_side_faces_the_sun_and_its_dark_side_hides_the_stars():
	var director := add_earth({"date": "2026-03-23"})
	director.send_command("time 20:15")
	var payload := director.get_render_payload()
	aim(toward_moon(director), 3.0)
	var sunward := camera.global_basis.inverse() * Contract.toward(payload.sun_altitude, payload.sun_azimuth)
	var lit := centre_of(lit_pixels(await picture(), 0.4)) - Vector2(128, 128)
	near(lit.angle_to(Vector2(sunward.x, -sunward.y)), 0.0, 0.2, "the crescent's bearing")

	var huge := {"moons": {"moon": {"angularDiameter": 40, "albedo": 0}}}
	director.load_world(write_world("earth", {"planet": huge}))
	aim(toward_moon(director), 20.0)
	var covered := lit_pixels(await picture(), 0.22).size()
	aim(Vector3.UP + Vector3.RIGHT, 20.0)
	same([covered, lit_pixels(await picture(), 0.22).size() > 10], [0, true], "stars on the moon, and beside it")


func test_stars_are_points_that_come_out_through_twilight():
	var director := add_earth({"date": "2026-04-17"})
	view.size = Vector2i(384, 384)
	var counts := []
	for time in ["18:20", "19:20", "19:50", "23:00"]:
		director.send_command("time " + time)
		aim(Vector3.UP, 50.0)
		var image := await picture()
		var blurred := image.duplicate()
		blurred.resize(24, 24, Image.INTERPOLATE_LANCZOS)
		blurred.resize(384, 384)
		counts.append(differences(image, blurred, 0.08).size())
	check(counts[0] == 0 and counts[1] < counts[2] and counts[2] < counts[3], str(counts))
	check(counts[3] > 300 and counts[3] < 3000, "%d pixels of stars" % counts[3])


func test_a_games_catalogue_is_drawn_where_it_says():
	var stars := write_file("stars.csv", "ra_deg,dec_deg,mag\n0,90,0\n")
	var director := add_earth({"date": "2026-04-17", "star_catalogue": stars, "latitude": 52.0})
	for time in ["23:00", "02:00"]:
		director.send_command("time " + time)
		aim(Contract.toward(52.0, 0.0), 30.0)
		var star := lit_pixels(await picture(), 0.6)
		check(star.size() < 40, "%d pixels" % star.size())
		near(centre_of(star), Vector2(128, 128), 1.0, "the pole star at " + time)


func test_clouds_follow_the_weather_and_shared_time():
	var director := add_earth({"drive_particles": false})
	director.send_command("time 12:00")
	aim(Vector3.FORWARD + Vector3.UP * 0.7, 60.0)
	var cloudless := await picture()
	director.cloud_cover_offset = 0.0
	var shares := []
	for state in ["clear", "wind", "thunder"]:
		director.send_command("weather " + state)
		var image := await picture()
		shares.append(differences(cloudless, image, 0.1).size() / 65536.0)
	check(shares[0] > 0.02 and shares[0] < shares[1] and shares[1] < 0.9 and shares[2] > 0.97, str(shares))

	var pictures := []
	for steps in [0, 1, 200]:
		director.free()
		director = add_earth({"cloud_cover_offset": 0.2, "fixed_time": 43200})
		for step in steps:
			director.advance(100.0 / steps)
		pictures.append(await picture())
	check(differences(pictures[0], pictures[1]).size() > 5000, "they drift")
	same(differences(pictures[1], pictures[2]).size(), 0, "however the time has passed")


func test_a_dusk_gradient_has_no_bands():
	add_earth().send_command("time 18:50")
	aim(Vector3.RIGHT + Vector3.UP * 0.5, 30.0)
	var image := await picture()
	var rows := range(256).map(
		func(y): return range(256).reduce(func(sum, x): return sum + image.get_pixel(x, y).b, 0.0)
	)
	var steepest: float = range(255).map(func(y): return absf(rows[y + 1] - rows[y]) * 255.0 / 256.0).max()
	check(rows.max() - rows.min() > 2.0, "there is a gradient to band: %.1f" % (rows.max() - rows.min()))
	check(steepest < 0.4, "one row is %.2f of a step from the next" % steepest)


func test_clouds_move_along_the_wind_as_it_wanders():
	var director := add_earth({"start_time": 12.0, "cloud_cover_offset": 0.25})
	director.load_world(
		write_world("earth", {"weatherEffects": {"clear": {"gustiness": 0}}, "look": {"clouds": {"cirrus": 0}}})
	)
	view.size = Vector2i(64, 64)
	aim(Vector3.UP, 50.0)
	var prevailing := -Contract.toward(0.0, 250.0)
	for side in [1.0, -1.0]:
		while prevailing.signed_angle_to(director.get_wind(), Vector3.UP) * side < deg_to_rad(40.0):
			director.skip(100.0)
		director.set_time_of_day(12.0)
		var before := await picture(8)
		director.skip(12.0)
		director.set_time_of_day(12.0)
		var wind := camera.basis.inverse() * director.get_wind()
		var moved := best_shift(before, await picture(8))
		check(moved.length() >= 2.0, "they moved by %s" % moved)
		near(rad_to_deg(moved.angle_to(Vector2(wind.x, -wind.y))), 0.0, 18.0)


## The pixels by which `before` must move to look most like `after`.
func best_shift(before: Image, after: Image) -> Vector2:
	var mismatches := {}
	for x in range(-9, 10):
		for y in range(-9, 10):
			var sum := 0.0
			for index in 400:
				var at := Vector2i(12 + index % 20 * 2, 12 + int(index / 20.0) * 2)
				sum += absf(before.get_pixelv(at).r - after.get_pixelv(at + Vector2i(x, y)).r)
			mismatches[Vector2(x, y)] = sum
	return mismatches.find_key(mismatches.values().min())
