extends "../case.gd"
## These run once on each physics engine, which SKY_PHYSICS names.


func test_the_engine_is_the_one_that_was_asked_for():
	same(ProjectSettings.get_setting("physics/3d/physics_engine"), OS.get_environment("SKY_PHYSICS"))
	var is_jolt := get_viewport().world_3d.direct_space_state.get_class().begins_with("Jolt")
	same(is_jolt, OS.get_environment("SKY_PHYSICS") == "Jolt Physics")


func add_body(body: CollisionObject3D, shape: Shape3D, at: Vector3):
	add(CollisionShape3D.new(), {"shape": shape}, add(body, {"position": at}))


func test_openness_knows_roofs_and_interiors_and_passes_through_characters():
	var director := add_director()
	var slab := BoxShape3D.new()
	slab.size = Vector3(6, 0.1, 6)
	add_body(StaticBody3D.new(), slab, Vector3.UP * 3.0)
	add_body(StaticBody3D.new(), PlaneMesh.new().create_trimesh_shape(), Vector3(20, 3, 0))
	add_body(StaticBody3D.new(), WorldBoundaryShape3D.new(), Vector3.ZERO)
	add_body(CharacterBody3D.new(), CapsuleShape3D.new(), Vector3(40, 1.5, 0))
	add_body(RigidBody3D.new(), CapsuleShape3D.new(), Vector3(50, 1, 0))
	add(SkyInterior.new(), {"position": Vector3(60, 1, 0)})
	await frames(2)
	same(
		[0, 10, 20, 40, 50, 60].map(func(x): return director.get_sky_openness(Vector3(x, 0, 0))),
		[0.0, 1.0, 0.0, 1.0, 1.0, 0.0]
	)
	near(director.get_sky_openness(Vector3(2.9, 0, 0)), 0.2, 0.001, "at the eaves")
	same(director.get_sky_openness(Vector3.UP * 3.05), 1.0, "on the roof")
	director.shelter_collision_mask = 2
	same(director.get_sky_openness(Vector3.ZERO), 1.0, "with the roof masked out")
	expect_log("is not a place")
	director.get_sky_openness(Vector3.INF)


func test_a_roof_that_is_a_meshs_collider_shelters_whatever_its_form():
	var director := add_director()
	var room := BoxMesh.new()
	room.size = Vector3(8, 4, 8)
	room.flip_faces = true
	var tent := PrismMesh.new()
	tent.size = Vector3(8, 4, 8)
	var dome := SphereMesh.new()
	dome.radius = 6.0
	dome.height = 6.0
	dome.is_hemisphere = true
	var meshes := [room, tent, dome]
	# Whole levels in one mesh: a floor, and a sheet or a slab over it.
	for roof in [PlaneMesh.new(), BoxMesh.new()]:
		var level := SurfaceTool.new()
		level.append_from(PlaneMesh.new(), 0, Transform3D(Basis.from_scale(Vector3.ONE * 20.0), Vector3.DOWN))
		level.append_from(roof, 0, Transform3D(Basis.from_scale(Vector3(10, 0.2, 10)), Vector3.UP * 3.0))
		meshes.append(level.commit())
	for index in meshes.size():
		add_body(StaticBody3D.new(), meshes[index].create_trimesh_shape(), Vector3.RIGHT * 1000.0 * index)
	var hill := HeightMapShape3D.new()
	hill.map_width = 16
	hill.map_depth = 16
	add_body(StaticBody3D.new(), hill, Vector3(5000, 3, 0))
	await frames(2)
	for index in 6:
		same(director.get_sky_openness(Vector3(1000.0 * index + 0.7, 0.2, 0.3)), 0.0, "under roof %d" % index)
		same(director.get_sky_openness(Vector3(1000.0 * index + 15.0, 0.2, 0.3)), 1.0, "beside roof %d" % index)
