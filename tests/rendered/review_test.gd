extends "case.gd"

const Review := preload("res://addons/sky_director/review/review.gd")
const GROUND := "res://addons/sky_director/materials/ground.tres"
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
	field.material_override = load(GROUND)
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
	for case in [[write_world("caravan", without_areas), 20], [WORLDS % "earth", 52]]:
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


func test_from_a_high_or_orthographic_camera_the_marks_are_in_view_and_can_be_read():
	var orthographic := {"projection": Camera3D.PROJECTION_ORTHOGONAL, "size": 300.0, "far": 900.0}
	for case in [[10.0, 45.0, {}], [2000.0, 60.0, {"near": 50.0, "far": 8000.0}], [500.0, 90.0, orthographic]]:
		var lens: Dictionary = case[2].merged({"cull_mask": 6, "attributes": CameraAttributesPractical.new()})
		var games := Camera3D.new()
		for property in lens:
			games.set(property, lens[property])
		games.position = Vector3(700.0, 400.0 + case[0], 0.0)
		games.rotation_degrees = Vector3(-case[1], 30.0, 0.0)
		var place := games.transform
		var plateau := MeshInstance3D.new()
		plateau.mesh = PlaneMesh.new()
		plateau.mesh.size = Vector2.ONE * case[0] * 20.0
		plateau.position = Vector3(700.0, 400.0, 0.0)
		plateau.layers = 2
		plateau.material_override = load(GROUND)
		view.render_target_update_mode = SubViewport.UPDATE_DISABLED
		var studio: Review.Studio = add(Review.Studio.new())
		await studio.open(packed(Node3D.new(), [games, plateau]), Vector2i(480, 320))
		var group: Array[Review.Studio.Subject] = studio.cast([], [], [])[0]
		await studio.set_up(&"", group)

		var reviews: Camera3D = studio.director.viewer
		for property in lens:
			same(reviews.get(property), lens[property], property)
		near(reviews.position, place.origin, 0.5, "the camera's place")
		near(reviews.basis.x, place.basis.x, 0.001, "the camera's heading")
		var image := await studio.capture(&"00:00", &"clear")
		for result in studio.measure(group, image):
			check(result.pixels >= 14 and result.contrast >= result.needs, "from %d m: %s" % [case[0], result])
		studio.free()
