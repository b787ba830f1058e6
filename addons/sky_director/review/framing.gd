extends RefCounted
## Aims the review's camera at its subjects: from close by, or as a high or orthographic camera of the scene would.

const Ground := preload("../ui/ground.gd")
const Lens := preload("../ui/lens.gd")
const FIGURE_METRES := 1.8
const FIGURE_PIXELS := 64.0
## Also the least for a scene's camera, since a mark on the ground cannot be read edge on.
const PITCH_DEGREES := 24.0
const FIELD_OF_VIEW := 50.0
const HIGH_METRES := 10.0
## How much of the way to the camera [method lifted] goes.
const LIFT := 0.4
const PIXELS_A_METRE := FIGURE_PIXELS / (FIGURE_METRES * cos(deg_to_rad(PITCH_DEGREES)))

## Whether it follows a high or orthographic camera of the scene's.
var is_from_above := false
## The ground that such a camera looks at.
var focus := Vector3.ZERO
## How many times their size the subjects are shown, so that they can be read from there.
var enlargement := 1.0

var _camera: Camera3D
var _basis := Basis.IDENTITY
var _metres := 0.0


## `scenes_camera` may be null. Call it in a physics frame.
func _init(camera: Camera3D, scenes_camera: Camera3D) -> void:
	_camera = camera
	if scenes_camera:
		Lens.copy(scenes_camera, camera)
		_follow_if_above(scenes_camera)
	camera.h_offset = 0.0
	camera.v_offset = 0.0
	if not is_from_above:
		camera.projection = Camera3D.PROJECTION_PERSPECTIVE
		camera.keep_aspect = Camera3D.KEEP_HEIGHT
		camera.fov = FIELD_OF_VIEW


## Aims at `spot`, and returns it turned and scaled for the subjects. `bounds` is the room that they take at life size.
func aim(spot: Transform3D, bounds: AABB) -> Transform3D:
	var picture_pixels := _camera.get_viewport().get_visible_rect().size
	if not is_from_above:
		var metres := picture_pixels.y / PIXELS_A_METRE / (2.0 * tan(deg_to_rad(FIELD_OF_VIEW / 2.0)))
		var middle := spot.translated_local(Vector3.UP * FIGURE_METRES / 2.0)
		_camera.transform = middle.rotated_local(Vector3.LEFT, deg_to_rad(PITCH_DEGREES))
		_camera.translate_object_local(Vector3.BACK * metres)
		return spot

	_camera.transform = Transform3D(_basis, spot.origin + _basis.z * _metres)
	var top := _camera.project_position(Vector2.ZERO, _metres)
	var bottom := _camera.project_position(Vector2(0.0, picture_pixels.y), _metres)
	enlargement = top.distance_to(bottom) / picture_pixels.y * PIXELS_A_METRE
	var facing := Transform3D(Basis(Vector3.UP, _basis.get_euler().y), spot.origin)
	for attempt in 20:
		if _is_in_view(facing.scaled_local(Vector3.ONE * enlargement), bounds):
			break
		enlargement *= 0.95
	return facing.scaled_local(Vector3.ONE * enlargement)


## A place that looks the same from the camera, but is nearer to it, and so above the scene's roofs and trees.
func lifted(place: Transform3D) -> Transform3D:
	var depth := -_camera.to_local(place.origin).z
	var lift := (depth - maxf(_camera.near, 0.0)) * LIFT
	if _camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		return place.translated(_basis.z * lift)
	var share := lift / depth
	return Transform3D(place.basis * (1.0 - share), place.origin.lerp(_camera.position, share))


func _follow_if_above(scenes_camera: Camera3D) -> void:
	var eye := scenes_camera.get_camera_transform()
	var angles := eye.basis.get_euler()
	_basis = Basis.from_euler(Vector3(minf(angles.x, -deg_to_rad(PITCH_DEGREES)), angles.y, 0.0))
	_metres = Ground.distance(scenes_camera, eye.origin, -_basis.z)
	var height := Ground.distance(scenes_camera, eye.origin, Vector3.DOWN)
	if is_inf(_metres):
		_metres = height / _basis.z.y
	if scenes_camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		is_from_above = true
		_metres = _metres if _metres < scenes_camera.far else (scenes_camera.near + scenes_camera.far) / 2.0
	else:
		is_from_above = _metres < scenes_camera.far and minf(height, _metres * _basis.z.y) >= HIGH_METRES - 0.01
	if is_from_above:
		focus = eye.origin - _basis.z * _metres


func _is_in_view(place: Transform3D, bounds: AABB) -> bool:
	for corner in 8:
		if not _camera.is_position_in_frustum(place * bounds.get_endpoint(corner)):
			return false
	return true
