@tool
extends EditorNode3DGizmoPlugin
## The box of an [AreaWeather] or a [SkyInterior], with a handle on each face.

## The length drawn along an axis that has no bounds.
const ENDLESS := 8.0
const LEAST := 0.01

var _start: Transform3D
var _start_size: Vector3


func _init() -> void:
	create_material("box", Color(1.0, 0.4, 0.1))
	create_material("blend", Color(1.0, 0.4, 0.1, 0.45))
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Sky boxes"


func _has_gizmo(node: Node3D) -> bool:
	return node is AreaWeather or node is SkyInterior


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	var size := _drawn_size(node)
	var bounded: Vector3 = (node.get(&"size") as Vector3).abs().sign()
	gizmo.add_lines(_edges(size), get_material("box" if bounded else "blend", gizmo))
	gizmo.add_collision_segments(_edges(size))
	if bounded:
		var blend: Vector3 = bounded * node.get(&"blend_distance") * 2.0 / node.scale.abs().maxf(LEAST)
		gizmo.add_lines(_edges(size + blend), get_material("blend", gizmo))
	var handles := PackedVector3Array()
	for handle in 6:
		handles.append(_outward(handle) * size / 2.0)
	gizmo.add_handles(handles, get_material("handles", gizmo), [])


func _get_handle_name(_gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> String:
	return "Size " + "XYZ"[handle >> 1]


func _get_handle_value(gizmo: EditorNode3DGizmo, _handle: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(&"size")


func _begin_handle_action(gizmo: EditorNode3DGizmo, _handle: int, _secondary: bool) -> void:
	_start = gizmo.get_node_3d().global_transform
	_start_size = _drawn_size(gizmo.get_node_3d())


## The opposite face stays where it is, or with Alt, the centre does.
func _set_handle(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool, camera: Camera3D, at: Vector2) -> void:
	var node := gizmo.get_node_3d()
	var outward := _outward(handle)
	var from := _start.affine_inverse() * camera.project_ray_origin(at)
	var to := _start.affine_inverse() * (camera.project_ray_origin(at) + camera.project_ray_normal(at) * 16384.0)
	var face := Geometry3D.get_closest_points_between_segments(outward * -16384.0, outward * 16384.0, from, to)[0].dot(
		outward
	)
	var axis := handle >> 1
	var is_centred := Input.is_key_pressed(KEY_ALT)
	var size: Vector3 = node.get(&"size")
	size[axis] = maxf(snappedf(face + (face if is_centred else _start_size[axis] / 2.0), LEAST), LEAST)
	node.set(&"size", size)
	node.global_position = _start * (outward * (0.0 if is_centred else size[axis] - _start_size[axis]) / 2.0)


func _commit_handle(gizmo: EditorNode3DGizmo, _handle: int, _secondary: bool, before: Variant, cancel: bool) -> void:
	var node := gizmo.get_node_3d()
	var size: Vector3 = node.get(&"size")
	var position := node.position
	node.set(&"size", before)
	node.global_position = _start.origin
	if not cancel:
		var undo := EditorInterface.get_editor_undo_redo()
		undo.create_action("Change Box Size", UndoRedo.MERGE_DISABLE, node)
		undo.add_do_property(node, &"size", size)
		undo.add_do_property(node, &"position", position)
		undo.add_undo_property(node, &"size", before)
		undo.add_undo_property(node, &"position", node.position)
		undo.commit_action()


func _outward(handle: int) -> Vector3:
	return Basis.IDENTITY[handle >> 1] * (1.0 if handle % 2 == 0 else -1.0)


func _drawn_size(node: Node3D) -> Vector3:
	var size: Vector3 = (node.get(&"size") as Vector3).abs()
	return size + (Vector3.ONE - size.sign()) * ENDLESS


func _edges(size: Vector3) -> PackedVector3Array:
	var box := AABB(-size / 2.0, size)
	var lines := PackedVector3Array()
	for corner in 8:
		for axis: int in [1, 2, 4]:
			if corner & axis == 0:
				lines.append_array([box.get_endpoint(corner), box.get_endpoint(corner | axis)])
	return lines
