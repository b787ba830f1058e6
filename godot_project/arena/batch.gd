extends RefCounted
## One mesh in many places, drawn in one call.


static func add_to(parent: Node3D, mesh: Mesh, places: Array, material: Material) -> MultiMeshInstance3D:
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = MultiMesh.new()
	instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	instance.multimesh.mesh = mesh
	instance.multimesh.instance_count = places.size()
	for i in places.size():
		instance.multimesh.set_instance_transform(i, places[i])
	instance.material_override = material
	parent.add_child(instance)
	return instance
