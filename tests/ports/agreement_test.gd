extends "case.gd"
## Compares this platform with what `reference_test.gd` found.


func reference(key: String):
	return FileAccess.open("res://host.reference", FileAccess.READ).get_var()[key]


func test_forecasts_saves_and_weather_are_the_same_to_the_bit():
	for world in WORLDS:
		var found := values_of(world)
		var expected: Dictionary = reference(world)
		for kind in expected:
			same(found[kind].size(), expected[kind].size(), kind)
			var differing := range(expected[kind].size()).filter(func(at): return found[kind][at] != expected[kind][at])
			for at in differing.slice(0, 1):
				var what := "%s of %s, first of %d" % [kind, world, differing.size()]
				same(var_to_str(found[kind][at]), var_to_str(expected[kind][at]), what)
			check(differing.is_empty(), "%s of %s" % [kind, world])


func test_the_gallerys_noon_dusk_and_night_are_within_one_step_on_average():
	for shot in SHOTS:
		var image := Image.new()
		image.load_png_from_buffer(reference(shot))
		var expected := image.get_data()
		var found := (await gallery_picture(shot)).get_data()
		var total := 0.0
		for index in expected.size():
			total += absi(found[index] - expected[index])
		print("measured %s: %.2f/255 from the reference" % [shot, total / expected.size()])
		near(total / expected.size(), 0.0, 1.0, shot)
