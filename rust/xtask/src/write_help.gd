extends SceneTree
## Writes the library's help as one XML file for each class, into the folder named after `--`.


func _initialize() -> void:
	for page: String in ClassDB.class_call_static(&"SkyHelp", &"pages"):
		var title := page.get_slice('<class name="', 1).get_slice('"', 0)
		FileAccess.open(OS.get_cmdline_user_args()[0].path_join(title + ".xml"), FileAccess.WRITE).store_string(page)
	quit()
