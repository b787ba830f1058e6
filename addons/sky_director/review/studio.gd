extends TextureRect
## Holds the scene under review, stands subjects in it, and takes and measures pictures at Low.

enum Role { TELEGRAPH, CHARACTER, EFFECT }

const Framing := preload("framing.gd")
const Ground := preload("../ui/ground.gd")
const CARD_MATERIAL := preload("../materials/solid.tres")
const CARD_MARGIN_METRES := 0.3
## The share of an outline that must reach the contrast. A character's feet and shaded side may not.
const SHARES: Dictionary[Role, float] = {Role.TELEGRAPH: 0.9, Role.CHARACTER: 0.5, Role.EFFECT: 0.5}
const FIGURE_METRES := Framing.FIGURE_METRES
## The ground that the addon's own marks cover, and the room that the game's scenes are given.
const MARKS_BOUNDS := AABB(Vector3(-4.5, 0.0, -3.2), Vector3(9.0, 0.0, 7.7))
const SCENES_BOUNDS := AABB(Vector3(-6.0, 0.0, -1.0), Vector3(12.0, FIGURE_METRES, 2.0))
const IN_A_GROUP := 3
## Long enough for lanterns to fade and for the flash limit to let any jump through.
const SETTLING_SECONDS := 3.0
## What the director needs after a cut to find the ground that the camera looks at.
const CUT_FRAMES := 12


class Subject:
	var title: String
	var role: Role
	var node: Node3D
	var place: Vector3
	var life_size: Vector3
	## What a mark lies on when it is seen from above.
	var card: MeshInstance3D
	var contrast: SkyContrast

	func _init(new_title: String, new_role: Role, new_node: Node3D, new_place: Vector3) -> void:
		title = new_title
		role = new_role
		node = new_node
		place = new_place
		life_size = new_node.scale


var director: SkyDirector
var settling_frames := 0

var _view := SubViewport.new()
var _camera := Camera3D.new()
var _everywhere := AreaWeather.new()
var _framing: Framing
var _level: Node
var _subjects: Array[Subject] = []


func open(scene: PackedScene, pixels: Vector2i) -> void:
	_view.size = pixels
	_view.own_world_3d = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(_view)
	texture = _view.get_texture()
	_level = scene.instantiate()
	_view.add_child(_level)
	director = SkyDirector.find(_level)
	if not director:
		# The game's may be an autoload.
		director = SkyDirector.find(self) if SkyDirector.find(self) else SkyDirector.new()
		if director.get_parent():
			director.get_parent().remove_child(director)
		_view.add_child(director)
	director.network_mode = SkyDirector.NETWORK_LOCAL
	director.process_callback = SkyDirector.PROCESS_MANUAL
	director.quality = SkyDirector.QUALITY_LOW
	director.paused = true
	director.drive_sound = false
	director.fixed_time = -1
	for node in _level.find_children("*", "SkyboxTime", true, false):
		node.queue_free()
	for kind: String in ["CanvasLayer", "SkyTelegraph", "SkyNameplate"]:
		for node in _level.find_children("*", kind, true, false):
			node.set(&"visible", false)
	_everywhere.priority = 1 << 40
	_view.add_child(_everywhere)
	# A script may place the scene's camera in its first frame.
	await get_tree().process_frame
	await get_tree().process_frame
	await get_tree().physics_frame
	var scenes_camera := _view.get_camera_3d()
	_view.add_child(_camera)
	_camera.make_current()
	director.viewer = _camera
	_framing = Framing.new(_camera, scenes_camera)


## Returns the groups that are captured together: the addon's own marks, and then the game's scenes.
func cast(characters: Array[PackedScene], telegraphs: Array[PackedScene], effects: Array[PackedScene]) -> Array[Array]:
	var plate := SkyNameplate.new()
	plate.text = "Nameplate"
	plate.max_distance = _camera.far
	var figure := MeshInstance3D.new()
	figure.mesh = CapsuleMesh.new()
	figure.scale = Vector3(0.6, FIGURE_METRES / 2.0, 0.6)
	figure.add_child(SkyMarker.new())
	_subjects = [
		Subject.new("circle", Role.TELEGRAPH, _telegraph(SkyTelegraph.SHAPE_CIRCLE, 1.3), Vector3(-3.0, 0.0, 3.0)),
		Subject.new("cone", Role.TELEGRAPH, _telegraph(SkyTelegraph.SHAPE_CONE, 3.0), Vector3(-3.5, 0.0, 0.5)),
		Subject.new("line", Role.TELEGRAPH, _telegraph(SkyTelegraph.SHAPE_LINE, 3.5), Vector3(3.5, 0.0, 0.5)),
		Subject.new(
			"preview", Role.TELEGRAPH, _telegraph(SkyTelegraph.SHAPE_CIRCLE, 1.3, true), Vector3(3.0, 0.0, 3.0)
		),
		Subject.new("nameplate", Role.TELEGRAPH, plate, Vector3.UP * 2.6),
		Subject.new("figure", Role.CHARACTER, figure, Vector3.UP * FIGURE_METRES / 2.0),
	]
	var groups: Array[Array] = [_subjects.duplicate()]
	var lists := {Role.CHARACTER: characters, Role.TELEGRAPH: telegraphs, Role.EFFECT: effects}
	for role: Role in lists:
		for scene: PackedScene in lists[role]:
			if groups.size() == 1 or groups.back().size() == IN_A_GROUP:
				groups.append([] as Array[Subject])
			var holder := Node3D.new()
			holder.add_child(scene.instantiate())
			var place: Vector3 = Vector3.RIGHT * [0.0, -5.0, 5.0][groups.back().size()]
			_subjects.append(Subject.new(scene.resource_path.get_file(), role, holder, place))
			groups.back().append(_subjects.back())
	for subject in _subjects:
		subject.node.hide()
		_view.add_child(subject.node)
		if subject.node is SkyTelegraph and _framing.is_from_above:
			subject.card = _add_card(subject.node as SkyTelegraph)
		# A shadow is not part of an outline.
		for mesh: Node in subject.node.find_children("*", "GeometryInstance3D", true, false) + [subject.node]:
			mesh.set(&"cast_shadow", GeometryInstance3D.SHADOW_CASTING_SETTING_OFF)
			if mesh is GeometryInstance3D and not (mesh as GeometryInstance3D).layers & _camera.cull_mask:
				(mesh as GeometryInstance3D).layers |= _lowest_layer()
	return groups


## Stands a group in an area, and finds each one's outline.
func set_up(area: StringName, group: Array[Subject]) -> void:
	for subject in _subjects:
		subject.node.hide()
		if subject.card:
			subject.card.hide()
	await get_tree().physics_frame
	var camera_before := _camera.transform
	var spot := _framing.aim(_spot(area), MARKS_BOUNDS if group[0] == _subjects[0] else SCENES_BOUNDS)
	_everywhere.area = area
	for subject in group:
		_stand(subject, spot)
	if _camera.transform != camera_before:
		await _settle_after_cut()

	var time_scale := Engine.time_scale
	var lightest: StringName = director.get_weather_states()[0] if director.get_weather_states() else &""
	# A marked character's outline is part of it, and shows only at night.
	for is_character: bool in [false, true]:
		var subjects := group.filter(func(it: Subject) -> bool: return (it.role == Role.CHARACTER) == is_character)
		if subjects:
			await capture(&"00:00" if is_character else &"12:00", lightest)
			Engine.time_scale = 0.0
			var without := await _picture(1)
			for subject: Subject in subjects:
				subject.node.show()
				subject.contrast = SkyContrast.outline(await _picture(1), without)
				subject.node.hide()
			Engine.time_scale = time_scale
	for subject in group:
		subject.node.show()


func capture(time: StringName, weather: StringName) -> Image:
	director.send_command("time " + time)
	director.preview_weather = weather
	director.advance(SETTLING_SECONDS)
	# Reflections catch up over several frames, which need not draw the scene.
	var layers := _camera.cull_mask
	_camera.cull_mask = 0
	await _picture(settling_frames)
	_camera.cull_mask = layers
	return await _picture(1)


## Each subject's `title`, `pixels` of height, `contrast`, and the contrast that it `needs`, which may be 0.
func measure(group: Array[Subject], picture: Image) -> Array[Dictionary]:
	var results: Array[Dictionary] = []
	for subject in group:
		var is_judged := subject.role == Role.TELEGRAPH or (subject.role == Role.CHARACTER and director.is_night())
		var result := {"title": subject.title, "pixels": subject.contrast.get_height()}
		result.contrast = subject.contrast.measure(picture, SHARES[subject.role])
		result.needs = director.get_telegraph_style().min_contrast if is_judged else 0.0
		results.append(result)
	return results


func _stand(subject: Subject, spot: Transform3D) -> void:
	var times := _framing.enlargement
	var foot := _ground(spot * (subject.place * Vector3(1.0, 0.0, 1.0)), 3.0 * times)
	# From straight above, a plate over the figure's head would cover it.
	var up := _camera.basis.y if subject.node is SkyNameplate and _framing.is_from_above else Vector3.UP
	subject.node.position = foot + up * subject.place.y * times
	subject.node.rotation = spot.basis.orthonormalized().get_euler()
	subject.node.scale = subject.life_size * times
	if subject.card:
		subject.node.transform = _framing.lifted(subject.node.transform)
		subject.card.transform = subject.node.transform
		subject.card.show()


## An enlarged mark would drape over houses and trees, and lose its outline. So it lies on a card above them.
func _add_card(mark: SkyTelegraph) -> MeshInstance3D:
	var plane := PlaneMesh.new()
	if mark.shape == SkyTelegraph.SHAPE_CIRCLE:
		plane.size = Vector2.ONE * mark.length * 2.0
	else:
		var cone_width := 2.0 * mark.length * sin(deg_to_rad(mark.angle / 2.0))
		plane.size = Vector2(mark.width if mark.shape == SkyTelegraph.SHAPE_LINE else cone_width, mark.length)
		plane.center_offset.z = -mark.length / 2.0
	plane.size += Vector2.ONE * CARD_MARGIN_METRES * 2.0
	mark.reach = 0.1
	var card := MeshInstance3D.new()
	card.mesh = plane
	card.material_override = CARD_MATERIAL
	card.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	card.layers = _lowest_layer()
	card.hide()
	_view.add_child(card)
	return card


## Of those that the camera draws.
func _lowest_layer() -> int:
	return _camera.cull_mask & -_camera.cull_mask


## These frames are not looked at, so they are drawn small.
func _settle_after_cut() -> void:
	_view.scaling_3d_scale = 0.25
	for frame in CUT_FRAMES:
		await get_tree().process_frame
		director.advance(SETTLING_SECONDS / CUT_FRAMES)
		await RenderingServer.frame_post_draw
	_view.scaling_3d_scale = 1.0


## The area's child named ReviewSpot, or else the ground at the middle of its box.
## Without a box it is what a camera from above looks at, or the middle of the scene.
func _spot(area: StringName) -> Transform3D:
	var middle := _framing.focus
	for node: AreaWeather in _level.find_children("*", "AreaWeather", true, false):
		if node.area.to_lower() == area.to_lower():
			if node.get_node_or_null(^"ReviewSpot") is Node3D:
				return (node.get_node(^"ReviewSpot") as Node3D).global_transform.orthonormalized()
			middle = node.global_position
	var above := middle + Vector3.UP * 1000.0
	var drop := Ground.distance(_camera, above, Vector3.DOWN)
	return Transform3D(Basis.IDENTITY, above + Vector3.DOWN * drop if drop <= 2000.0 else middle)


## The topmost collider within `reach` above or below, if there is one.
func _ground(near: Vector3, reach: float) -> Vector3:
	var ray := PhysicsRayQueryParameters3D.create(near + Vector3.UP * reach, near + Vector3.DOWN * reach)
	return _camera.get_world_3d().direct_space_state.intersect_ray(ray).get("position", near)


func _telegraph(shape: int, length: float, preview: bool = false) -> SkyTelegraph:
	var telegraph := SkyTelegraph.new()
	telegraph.shape = shape
	telegraph.length = length
	telegraph.preview = preview
	return telegraph


func _picture(frames: int) -> Image:
	for frame in frames:
		await get_tree().process_frame
		await RenderingServer.frame_post_draw
	return _view.get_texture().get_image()
