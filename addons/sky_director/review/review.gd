extends Node
## Captures a scene in the review matrix, measures whether threats can be read, and writes a contact sheet.
##
## Run [code]review.tscn[/code] with the arguments in [constant USAGE], or inherit it and set its properties.

const Sheet := preload("sheet.gd")
const Studio := preload("studio.gd")
const USAGE := """Usage: godot res://addons/sky_director/review/review.tscn -- --scene SCENE [OPTION]...
  --character SCENE  must stand out at night
  --telegraph SCENE  must reach the world's contrast in every state
  --effect SCENE     is captured and measured, but not judged
  --all              every phase in every weather state, instead of the matrix
  --out FILE         the contact sheet; review.html unless given"""

@export var scene: PackedScene
@export var characters: Array[PackedScene] = []
@export var telegraphs: Array[PackedScene] = []
@export var effects: Array[PackedScene] = []
## Every phase in every weather state, instead of the world's matrix.
@export var every_state := false
@export_global_file("*.html") var sheet_file := "review.html"
@export var size := Vector2i(960, 540)
## Frames for reflections to catch up before each capture.
@export_range(0, 60) var settling_frames := 8


func _ready() -> void:
	if get_tree().current_scene != self:
		return
	var problem := _read_arguments(OS.get_cmdline_user_args())
	if problem.is_empty() and DisplayServer.get_name() == "headless":
		problem = "the review draws frames, so it cannot run with --headless"
	if problem:
		printerr("review: ", problem, "\n", USAGE)
	get_tree().quit(2 if problem else int(not (await run()).is_empty()))


## Returns what failed.
func run() -> PackedStringArray:
	var studio := Studio.new()
	studio.settling_frames = settling_frames
	add_child(studio)
	await studio.open(scene, size)
	var director := studio.director
	var areas := director.get_areas() if director.get_areas() else ([&""] as Array[StringName])
	var groups := studio.cast(characters, telegraphs, effects)
	var sheet := Sheet.new()
	var total := 0
	for area in areas:
		total += _states(director, area).size() * groups.size()

	for area in areas:
		for group: Array[Studio.Subject] in groups:
			await studio.set_up(area, group)
			for state in _states(director, area):
				var title := "%s: %s, %s" % [area if area else &"the world", state.phase, state.weather]
				var picture := await studio.capture(state.phase, state.weather)
				var verdict := sheet.add(area, title, picture, studio.measure(group, picture))
				print("[%d/%d] %s: %s" % [sheet.count, total, title, verdict])
	studio.queue_free()

	var file := FileAccess.open(sheet_file, FileAccess.WRITE)
	if file and file.store_string(sheet.html(scene.resource_path)):
		print("Wrote ", file.get_path_absolute())
	else:
		sheet.failures.append("%s cannot be written: %s" % [sheet_file, error_string(FileAccess.get_open_error())])
	print("\n".join(sheet.failures) if sheet.failures else "Every check passed.")
	return sheet.failures


func _states(director: SkyDirector, area: StringName) -> Array[Dictionary]:
	if not every_state:
		return director.get_review_states(area)
	var states: Array[Dictionary] = []
	for phase in director.get_phases():
		for weather: StringName in director.get_weather_states() if director.get_weather_states() else [&""]:
			states.append({"phase": phase, "weather": weather})
	return states


## Returns what is wrong with them.
func _read_arguments(arguments: Array) -> String:
	var lists := {"--character": characters, "--telegraph": telegraphs, "--effect": effects}
	while arguments:
		var option: String = arguments.pop_front()
		if option == "--all":
			every_state = true
			continue
		if not option in lists and not option in ["--scene", "--out"]:
			return "there is no option " + option
		if arguments.is_empty():
			return option + " needs a path"
		var path: String = arguments.pop_front()
		if option == "--out":
			sheet_file = path
		elif not ResourceLoader.exists(path) or not load(path) is PackedScene:
			return "%s is not a scene; give a path such as res://level.tscn" % path
		elif option == "--scene":
			scene = load(path)
		else:
			(lists[option] as Array).append(load(path))
	return "" if scene else "name the scene to review with --scene"
