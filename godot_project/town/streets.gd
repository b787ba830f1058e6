extends Node3D
## The town's streets and pavements, its square, and its lamps.

const Batch := preload("../arena/batch.gd")
const Materials := preload("materials.gd")
const MeshKit := preload("../arena/mesh_kit.gd")
const Plan := preload("plan.gd")
const SETTS := Color("3d3c40")
const FLAGS := Color("8d877d")
const IRON := Color("2b2724")
const TIMBER := Color("6b4c33")
const AWNINGS: Array[Color] = [Color("b5482f"), Color("35609c"), Color("d1a63a"), Color("3f7f5e")]
const LAMP_HEIGHT := 4.0


func _ready() -> void:
	# Traffic keeps most of the snow off the streets.
	_add_ground(_streets(), {&"puddles": 0.7, &"snow": 0.3})
	_add_ground(_pavements(), {&"puddles": 0.4, &"snow": 0.85})
	_market().add_to(self).material_override = Materials.weathered()
	_add_lamps()


func _add_ground(kit: MeshKit, parameters: Dictionary[StringName, Variant]) -> void:
	var ground := kit.add_to(self)
	ground.material_override = Materials.weathered(parameters)
	ground.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _streets() -> MeshKit:
	const PATCHES := 3
	var kit := MeshKit.new(1)
	# Neighbouring blocks share a street, so each piece is keyed by its middle.
	var pieces: Dictionary[Vector2i, Vector2] = {}
	var length := Plan.BLOCK_METRES - Plan.STREET_METRES
	for block in Plan.blocks():
		for z: int in [-1, 0, 1]:
			for x: int in [-1, 0, 1] if z else [-1, 1]:
				var size := Vector2(Plan.STREET_METRES if x else length, Plan.STREET_METRES if z else length)
				pieces[block * 2 + Vector2i(x, z)] = size
	# The high street runs on to the farms.
	for side: int in [-1, 1]:
		pieces[Vector2i(side * (Plan.BLOCKS_OUT + 1) * 2, 1)] = Vector2(length, Plan.STREET_METRES)
	for piece in pieces:
		var middle := Vector2(piece) * Plan.BLOCK_METRES / 2.0
		var counts := Vector2i((pieces[piece] / Plan.STREET_METRES * PATCHES).round())
		_pave(kit, Vector3(middle.x, Plan.STREET_HEIGHT, middle.y), pieces[piece], counts, SETTS)
	return kit


func _pavements() -> MeshKit:
	var kit := MeshKit.new(2)
	var across := Plan.BLOCK_METRES - Plan.STREET_METRES
	var width := (across - Plan.PLOT_METRES) / 2.0
	for block in Plan.blocks():
		for side in 4:
			var turn := Basis(Vector3.UP, side * PI / 2.0)
			var middle := Plan.middle_of(block) + turn * Vector3(width / 2.0, -0.15, (across - width) / 2.0)
			kit.box(middle, Vector3(across - width, 0.3, width), FLAGS.darkened(kit.random.randf() * 0.1), turn)
	_pave(kit, Plan.middle_of(Plan.SQUARE), Vector2.ONE * Plan.PLOT_METRES, Vector2i(14, 14), Color("9c9180"))
	return kit


func _pave(kit: MeshKit, middle: Vector3, size: Vector2, counts: Vector2i, color: Color) -> void:
	var patch := size / Vector2(counts)
	for z in counts.y:
		for x in counts.x:
			var offset := (Vector2(x, z) + Vector2(0.5, 0.5)) * patch - size / 2.0
			kit.panel(middle + Vector3(offset.x, 0.0, offset.y), patch, color.darkened(kit.random.randf() * 0.12))


## A fountain, with stalls around it.
func _market() -> MeshKit:
	var kit := MeshKit.new(3)
	var middle := Plan.middle_of(Plan.SQUARE)
	kit.cone(middle, middle + Vector3.UP * 0.7, Vector2(3.9, 3.8), FLAGS, 12)
	kit.cone(middle, middle + Vector3.UP * 0.76, Vector2(3.2, 3.2), Color("35606e"), 12)
	kit.cone(middle, middle + Vector3.UP * 4.2, Vector2(0.6, 0.15), FLAGS, 8)
	kit.cone(middle + Vector3.UP * 1.9, middle + Vector3.UP * 2.4, Vector2(0.4, 1.5), FLAGS, 10)
	for stall in 6:
		var turn := Basis(Vector3.UP, PI / 2.0 if stall < 3 else -PI / 2.0)
		var foot := middle + turn * Vector3((stall % 3 - 1) * 5.0, 0.0, 11.0)
		kit.box(foot + Vector3.UP * 0.45, Vector3(3.0, 0.9, 1.3), TIMBER, turn)
		for x: float in [-1.6, 1.6]:
			kit.box(foot + turn * Vector3(x, 1.25, 0.0), Vector3(0.12, 2.5, 0.12), TIMBER)
		for stripe in 5:
			var cloth := Color("e6dfcd") if stripe % 2 else AWNINGS[stall % AWNINGS.size()]
			var at := foot + turn * Vector3((stripe - 2) * 0.72, 2.5, 0.0)
			kit.box(at, Vector3(0.72, 0.06, 2.8), cloth, turn * Basis(Vector3.RIGHT, -0.2))
	return kit


## Only the four in the square are real lights.
func _add_lamps() -> void:
	var kerb := (Plan.BLOCK_METRES - Plan.STREET_METRES) / 2.0 - 0.4
	var on_streets: Array[Transform3D] = []
	var in_square: Array[Transform3D] = []
	for side in 4:
		var turn := Basis(Vector3.UP, side * PI / 2.0)
		in_square.append(Transform3D(turn, Plan.middle_of(Plan.SQUARE) + turn * Vector3(6.5, 0.0, 6.5)))
		for block in Plan.blocks():
			on_streets.append(Transform3D(turn, Plan.middle_of(block) + turn * Vector3(10.0, 0.0, kerb)))
	for place in in_square:
		var light := OmniLight3D.new()
		light.position = place.origin + Vector3.UP * LAMP_HEIGHT
		light.light_color = Materials.FLAME
		light.light_energy = 3.0
		light.omni_range = 20.0
		add_child(light)

	var post := MeshKit.new()
	post.cone(Vector3.ZERO, Vector3.UP * (LAMP_HEIGHT - 0.25), Vector2(0.11, 0.05), IRON, 5)
	post.cone(Vector3.UP * (LAMP_HEIGHT + 0.25), Vector3.UP * (LAMP_HEIGHT + 0.5), Vector2(0.26, 0.0), IRON, 5)
	Batch.add_to(self, post.commit(), on_streets + in_square, Materials.weathered())
	var glass := MeshKit.new()
	glass.box(Vector3.UP * LAMP_HEIGHT, Vector3(0.42, 0.5, 0.42), Color.WHITE)
	var pool := PlaneMesh.new()
	pool.size = Vector2(17.0, 13.0)
	pool.center_offset = Vector3(0.0, 0.08, 1.5)
	for glow: GeometryInstance3D in [
		Batch.add_to(self, glass.commit(), on_streets + in_square, Materials.lit_glass()),
		Batch.add_to(self, pool, on_streets, Materials.lamplight()),
	]:
		glow.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
