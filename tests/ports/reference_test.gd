extends "case.gd"
## Runs on the machine that exports, and writes what it finds to the file that it is given.


func test_the_export_has_weather_a_day_a_dusk_and_a_night():
	var reference := {}
	for world in WORLDS:
		reference[world] = values_of(world)
	check(reference.earth.weather.any(func(moment): return moment[0] == &"rain"), "it rains at some time")
	var skies := []
	for shot in SHOTS:
		var picture := await gallery_picture(shot)
		reference[shot] = picture.save_png_to_buffer()
		picture.resize(1, 2, Image.INTERPOLATE_LANCZOS)
		skies.append(picture.get_pixel(0, 0))
	check(skies[0].v > skies[1].v and skies[1].v > skies[2].v and skies[2].v > 0.02, "the skies are %s" % [skies])
	FileAccess.open(arguments()[0], FileAccess.WRITE).store_var(reference)
