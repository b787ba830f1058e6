extends "../rendered/physical_test.gd"
## The physical sky's tests, which it inherits, on a device that cannot filter floats and has no threads.


## It comes first, while the textures are still being made.
func test_the_sky_is_clear_at_once_and_gains_its_clouds_when_they_are_made():
	var sky := add_earth({"cloud_cover_offset": 0.0, "paused": true})
	sky.send_command("time 12:00")
	aim(Vector3(0, 1, -1))
	var first := await picture()
	check(differences(first, await picture(300), 0.1).size() > 1000, "clouds have come")
	sky.cloud_cover_offset = -1.0
	near(mean(first), mean(await picture()), 0.02, "the first picture, against a cloudless one")


func test_this_device_halves_a_float_texture():
	for time in 2:
		expect_log("converting to RGBAHalf")
	var image := Image.create_empty(1, 1, false, Image.FORMAT_RGBAF)
	ImageTexture.create_from_image(image)
	same(image.get_format(), Image.FORMAT_RGBAH)
