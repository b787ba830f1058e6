extends Node3D
## The new user's game. With `--check`, as an export, it tests that it has all it needs.


func _ready():
	var director: SkyDirector = $SkyDirector
	DirAccess.remove_absolute("user://night")
	director.phase_changed.connect(func(phase): FileAccess.open("user://" + phase, FileAccess.WRITE))
	if not "--check" in OS.get_cmdline_user_args():
		return
	director.send_command("time dusk")
	director.send_command("weather clear")
	var checks := {"the edited world": director.get_driven_light().light_color.to_html(false) == "c040ff"}
	checks["a world that only a script names"] = (
		director.load_world("res://addons/sky_director/data/worlds/%s.json" % "earth").is_empty()
	)
	checks["nothing of the editor's"] = not DirAccess.dir_exists_absolute("res://addons/sky_director/editor")
	# By name, as the web's library has no such class.
	if not OS.has_feature("web"):
		var world = ClassDB.class_call_static(&"SkyWorld", &"open", "res://world.json")
		checks["a word on what SkyWorld lacks"] = "an exported game" in world.save()[0]
	director.send_command("time 09:00")
	var morning := await sky_color()
	checks["a running clock"] = director.get_time_of_day() > 9.0
	director.skip_to(0.0)
	director.send_command("weather thunder")
	director.strike_lightning(Vector3.BACK * 2000.0)
	var midnight := await sky_color()
	if DisplayServer.get_name() != "headless":
		checks["a day and a night"] = morning.b > morning.r + 0.1 and morning.b > 0.6 and midnight.get_luminance() < 0.3
	for title in checks:
		print("ok " if checks[title] else "FAILED ", "the export has ", title)
	print("%d passed, %d failed" % [checks.values().count(true), checks.values().count(false)])
	# Godot frees a stopped sound when it next mixes, and a browser does not mix once the game has quit.
	if OS.has_feature("web"):
		director.free()
		await get_tree().create_timer(1.0).timeout
	get_tree().quit()


func sky_color() -> Color:
	for frame in 12:
		await get_tree().process_frame
	if DisplayServer.get_name() == "headless":
		return Color.BLACK
	var upper := get_viewport().get_texture().get_image().get_region(Rect2i(0, 0, 256, 32))
	upper.generate_mipmaps()
	upper.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	return upper.get_pixel(0, 0)
