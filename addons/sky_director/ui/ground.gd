extends RefCounted
## Finds the ground that a camera sees, whether or not it has a collider.

const REACH_METRES := 20000.0


## The metres to the first collider along a ray, or else to the first mesh that `camera` draws, or else INF.
## Call it in a physics frame, and seldom: without a collider it visits every node.
static func distance(camera: Camera3D, from: Vector3, toward: Vector3) -> float:
	var ray := PhysicsRayQueryParameters3D.create(from, from + toward * REACH_METRES)
	var hit := camera.get_world_3d().direct_space_state.intersect_ray(ray)
	if hit:
		return from.distance_to(hit.position as Vector3)
	var nearest := INF
	var waiting: Array[Node] = [camera.get_tree().root]
	while waiting:
		var node: Node = waiting.pop_back()
		waiting.append_array(node.get_children())
		if node is GeometryInstance3D and _is_drawn(node as GeometryInstance3D, camera):
			nearest = minf(nearest, _distance_to(node as GeometryInstance3D, from, toward))
	return nearest


static func _is_drawn(shape: GeometryInstance3D, camera: Camera3D) -> bool:
	var is_in_view := shape.get_world_3d() == camera.get_world_3d() and shape.layers & camera.cull_mask != 0
	return is_in_view and shape.is_visible_in_tree() and shape.global_basis.determinant() != 0.0


## A mesh is met at its triangles, and a MultiMesh or a CSG shape at its bounds.
static func _distance_to(shape: GeometryInstance3D, from: Vector3, toward: Vector3) -> float:
	var to_shape := shape.global_transform.affine_inverse()
	var start := to_shape * from
	var direction := (to_shape.basis * toward).normalized()
	var point: Variant = shape.get_aabb().intersects_ray(start, direction)
	if point != null and shape is MeshInstance3D:
		var mesh := (shape as MeshInstance3D).mesh
		var triangles := mesh.generate_triangle_mesh() if mesh is ArrayMesh or mesh is PrimitiveMesh else null
		point = triangles.intersect_ray(start, direction).get("position") if triangles else null
	elif not (shape is MultiMeshInstance3D or shape is CSGShape3D) or shape.get_aabb().has_point(start):
		return INF
	return INF if point == null else from.distance_to(shape.to_global(point as Vector3))
