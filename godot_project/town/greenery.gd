extends Node3D
## The town's trees, and the fields and woods around it.

const Batch := preload("../arena/batch.gd")
const Materials := preload("materials.gd")
const MeshKit := preload("../arena/mesh_kit.gd")
const Plan := preload("plan.gd")
const Terrain := preload("../arena/terrain.gd")
const LEAVES: Array[Color] = [Color("4c7534"), Color("65883a"), Color("85993e")]
const CROPS: Array[Color] = [Color("b3a052"), Color("6f8a3a"), Color("6e563b"), Color("97a04a")]
const FARMLAND_METRES := 142.0

var terrain: Terrain
## Where trees stand in the town itself.
var gardens: Array[Vector3] = []

var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 5
	add_to_group(&"living")
	var fields := _fields().add_to(self)
	fields.material_override = Materials.weathered({&"seasonal": 0.7, &"roughness": 1.0})
	fields.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	var places: Array[Array] = [[], [], []]
	for foot: Vector3 in gardens + _orchards() + _woods():
		var turn := Basis(Vector3.UP, _random.randf() * TAU).scaled(Vector3.ONE * _random.randf_range(0.8, 1.3))
		places[_random.randi() % LEAVES.size()].append(Transform3D(turn, foot))
	var foliage := Materials.weathered({&"seasonal": 1.0, &"snow": 0.7, &"bend": 0.4, &"reach": Vector3.UP * 7.0})
	for kind in LEAVES.size():
		Batch.add_to(self, _tree(kind), places[kind], foliage)


func _tree(kind: int) -> Mesh:
	var kit := MeshKit.new(kind)
	kit.cone(Vector3.DOWN * 2.0, Vector3.UP * 4.0, Vector2(0.4, 0.0), Color("5a4332"), 5)
	kit.blob(Vector3.UP * 5.4, Vector3(2.0, 1.9, 2.0), LEAVES[kind])
	for bough in 3:
		kit.blob(Vector3(1.4, 3.9, 0.0).rotated(Vector3.UP, bough * 2.1), Vector3(1.7, 1.4, 1.7), LEAVES[kind])
	return kit.commit()


## Furrowed strips along each side of the town, which leave room for the high street.
func _fields() -> MeshKit:
	const FURROWS := 8
	var kit := MeshKit.new(6)
	for side in 4:
		var turn := Basis(Vector3.UP, side * PI / 2.0)
		for strip in range(-4, 5):
			var middle := turn * Vector3(strip * 22.0, Plan.STREET_HEIGHT, 123.0)
			if absf(middle.z - Plan.BLOCK_METRES / 2.0) < 15.0:
				continue
			var crop := CROPS[kit.random.randi() % CROPS.size()]
			var length := kit.random.randf_range(24.0, 32.0)
			for furrow in FURROWS:
				var at := middle + turn * Vector3((furrow - 3.5) * 2.5, 0.0, length / 2.0 - 16.0)
				kit.panel(at, Vector2(2.5, length), crop.darkened(furrow % 2 * 0.12), turn)
	return kit


## In the corners that the blocks leave.
func _orchards() -> Array[Vector3]:
	var feet: Array[Vector3] = []
	for corner in 4:
		for z in 4:
			for x in 4:
				feet.append(Vector3(70.0 + x * 9.0, 0.0, 70.0 + z * 9.0).rotated(Vector3.UP, corner * PI / 2.0))
	return feet


func _woods() -> Array[Vector3]:
	var feet: Array[Vector3] = []
	for attempt in 900:
		var offset := Vector2.from_angle(_random.randf() * TAU) * _random.randf_range(FARMLAND_METRES, 270.0)
		var is_farmland := maxf(absf(offset.x), absf(offset.y)) < FARMLAND_METRES
		if not is_farmland and _random.randf() < terrain.woods_at(Terrain.TOWN + offset) * 0.8 + 0.04:
			feet.append(to_local(terrain.ground_at(Terrain.TOWN + offset)))
	return feet
