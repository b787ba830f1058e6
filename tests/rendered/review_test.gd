extends "case.gd"

const Review := preload("res://addons/sky_director/review/review.gd")
const WORLDS := "res://addons/sky_director/data/worlds/%s.json"


func packed(root: Node, children := []) -> PackedScene:
	for child in children:
		root.add_child(child)
		child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## A field that gets wet and snowy.
func add_review(world_file: String, properties: Dictionary) -> Review:
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var director := SkyDirector.new()
	director.world_file = world_file
	var field := MeshInstance3D.new()
	field.mesh = PlaneMesh.new()
	field.scale = Vector3.ONE * 500.0
	field.material_override = load("res://addons/sky_director/materials/ground.tres")
	var scene := packed(Node3D.new(), [director, field])
	return add(
		Review.new(),
		properties.merged(
			{"scene": scene, "settling_frames": 0, "size": Vector2i(560, 360), "sheet_file": "user://review.html"}
		)
	)


func sheet() -> String:
	return FileAccess.get_file_as_string("user://review.html")


func test_marks_and_a_figure_can_be_read_in_every_phase_and_weather_state():
	var without_areas := {"areaWeather": null, "areas": null, "signaturePhase": null}
	for case in [[write_world("caravan", without_areas), 20], [WORLDS % "earth", 36]]:
		same(await add_review(case[0], {"every_state": true}).run(), PackedStringArray())
		same(sheet().count("<figure>"), case[1])
		var least := {}
		for badge in RegEx.create_from_string('"passed" title="(\\d+) px tall">(\\w+) ([\\d.]+)').search_all(sheet()):
			least[badge.strings[2]] = minf(least.get(badge.strings[2], INF), float(badge.strings[3]))
			if badge.strings[2] == "figure":
				near(int(badge.strings[1]), 68, 5, "the figure's height with its outline")
		same(least.size(), 6, "subjects judged")
		print("measured least contrast over %d states: %s" % [case[1], least])


func test_a_lit_telegraph_and_an_unmarked_character_fail():
	var decal := MeshInstance3D.new()
	decal.mesh = PlaneMesh.new()
	decal.mesh.material = StandardMaterial3D.new()
	decal.mesh.material.albedo_color = Color("ff5a2a")
	decal.position.y = 0.02
	var stranger := MeshInstance3D.new()
	stranger.mesh = CapsuleMesh.new()
	stranger.position.y = 1.0
	var areas_alone := {"areaWeather": null, "signaturePhase": null, "areas": {"<b>&": {}}}
	for area in JSON.parse_string(FileAccess.get_file_as_string(CARAVAN)).areas:
		areas_alone.areas[area] = null
	var review := add_review(write_world("caravan", areas_alone), {})
	for case in [[review.telegraphs, decal, "bad_mark"], [review.characters, stranger, "stranger"]]:
		case[0].append(packed(case[1]))
		case[0][0].take_over_path("res://%s.tscn" % case[2])
	var failures := "\n".join(await review.run())
	check(
		"night, sandstorm: bad_mark.tscn 1." in failures and "night, sandstorm: stranger.tscn 1." in failures, failures
	)
	check(not "circle" in failures and not "day, clear: stranger" in failures, failures)
	check('class="failed"' in sheet() and "&lt;b&gt;&amp;" in sheet() and not "<b>&:" in sheet(), "the sheet")
