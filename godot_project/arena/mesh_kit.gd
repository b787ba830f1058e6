extends RefCounted
## Builds flat-shaded, vertex-coloured meshes from a few solids.

var random := RandomNumberGenerator.new()

var _cube := BoxMesh.new().get_faces()
var _tool := SurfaceTool.new()


func _init(random_seed: int = 1) -> void:
	random.seed = random_seed
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)


func triangle(a: Vector3, b: Vector3, c: Vector3, color: Color, normal: Vector3 = Vector3.ZERO) -> void:
	_tool.set_normal((c - a).cross(b - a).normalized() if normal == Vector3.ZERO else normal)
	_tool.set_color(color)
	for corner: Vector3 in [a, b, c]:
		_tool.add_vertex(corner)


func box(centre: Vector3, size: Vector3, color: Color, turn: Basis = Basis.IDENTITY) -> void:
	var place := Transform3D(turn * Basis.from_scale(size), centre)
	for i in range(0, _cube.size(), 3):
		triangle(place * _cube[i], place * _cube[i + 1], place * _cube[i + 2], color)


## A rectangle with one face, which is up until it is turned.
func panel(centre: Vector3, size: Vector2, color: Color, turn: Basis = Basis.IDENTITY) -> void:
	var x := turn.x * size.x / 2.0
	var z := turn.z * size.y / 2.0
	triangle(centre - x - z, centre + x - z, centre + x + z, color)
	triangle(centre - x - z, centre + x + z, centre - x + z, color)


## A tapered post from [param foot] to [param head]. [param ragged] roughens the foot's rim.
func cone(foot: Vector3, head: Vector3, radii: Vector2, color: Color, sides: int = 7, ragged: float = 0.0) -> void:
	var turn := Basis(Quaternion(Vector3.UP, (head - foot).normalized())) * Basis(Vector3.UP, random.randf() * TAU)
	var rim: Array[Vector3] = []
	var top: Array[Vector3] = []
	for i in sides:
		var out := turn * Vector3.RIGHT.rotated(Vector3.UP, -TAU * i / sides)
		var notch := ragged * (i % 2 + random.randf() * 0.5)
		rim.append(foot + out * radii.x * (1.0 - notch) + Vector3.UP * notch * radii.x * 0.7)
		top.append(head + out * radii.y)
	for i in sides:
		var next := (i + 1) % sides
		var shade := color.darkened(random.randf() * 0.12)
		triangle(rim[i], rim[next], top[i], shade)
		triangle(foot.lerp(head, ragged), rim[next], rim[i], shade.darkened(0.25))
		if radii.y > 0.0:
			triangle(top[i], rim[next], top[next], shade)
			triangle(head, top[i], top[next], shade)


## A lumpy ball, darker underneath.
func blob(centre: Vector3, radii: Vector3, color: Color, lumpiness: float = 0.25) -> void:
	var ball := SphereMesh.new()
	ball.radial_segments = 7
	ball.rings = 3
	var turn := Basis.from_euler(Vector3(random.randf(), random.randf(), random.randf()) * TAU)
	var moved: Dictionary[Vector3, Vector3] = {}
	var corners: Array[Vector3] = []
	for corner in ball.get_faces():
		var swell := 2.0 + random.randf_range(-lumpiness, lumpiness)
		corners.append(moved.get_or_add(corner.snappedf(0.01) + Vector3.ONE, turn * corner * swell))
	for i in range(0, corners.size(), 3):
		var shade := color.darkened(0.12 - 0.14 * corners[i].y + random.randf() * 0.06)
		triangle(centre + corners[i] * radii, centre + corners[i + 1] * radii, centre + corners[i + 2] * radii, shade)


func commit() -> ArrayMesh:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.metallic_specular = 0.1
	_tool.set_material(material)
	return _tool.commit()


func add_to(parent: Node3D) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = commit()
	parent.add_child(instance)
	return instance
