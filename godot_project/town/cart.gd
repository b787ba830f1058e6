extends Node3D
## A closed cart with open windows, and its horse. It faces -Z.

const Materials := preload("materials.gd")
const MeshKit := preload("../arena/mesh_kit.gd")
const CABIN := Vector3(1.9, 1.8, 2.8)
const FLOOR_HEIGHT := 0.8
const SILL := 0.75
const LINTEL := 1.62
const PAINT := Color("7d3a30")
const TIMBER := Color("6b4c33")
const PLANKS := Color("9c7a54")
const CUSHION := Color("3f5a58")
const COAT := Color("6a452b")

var _kit := MeshKit.new(8)


func _ready() -> void:
	_cabin()
	_wheels()
	_horse()
	_kit.add_to(self).material_override = Materials.weathered()
	var interior := SkyInterior.new()
	interior.size = CABIN
	interior.position.y = FLOOR_HEIGHT + CABIN.y / 2.0
	interior.blend_distance = 0.2
	add_child(interior)
	_lamp()


func _cabin() -> void:
	var base := Vector3.UP * FLOOR_HEIGHT
	for board in 7:
		var across := Vector3.RIGHT * (board - 3) * CABIN.x / 7.0
		_kit.box(base + across, Vector3(CABIN.x / 7.0, 0.08, CABIN.z), PLANKS.darkened(_kit.random.randf() * 0.3))
		var ceiling := base + across + Vector3.UP * CABIN.y
		_kit.box(ceiling, Vector3(CABIN.x / 7.0, 0.06, CABIN.z), PLANKS.darkened(_kit.random.randf() * 0.2))
	_kit.box(base + Vector3.UP * (CABIN.y + 0.08), Vector3(CABIN.x + 0.4, 0.1, CABIN.z + 0.5), Color("33302e"))
	for side in 4:
		var turn := Basis(Vector3.UP, side * PI / 2.0)
		var span := (turn * CABIN).abs()
		_wall(base + turn.z * span.z / 2.0, span.x, 2 if side % 2 else 1, turn)
	for end: float in [-1.0, 1.0]:
		_kit.box(base + Vector3(0.0, 0.35, end * 1.1), Vector3(CABIN.x - 0.1, 0.16, 0.55), CUSHION)
		_kit.box(base + Vector3(0.0, 0.58, end * 1.32), Vector3(CABIN.x - 0.1, 0.3, 0.1), CUSHION)


func _wall(foot: Vector3, length: float, windows: int, turn: Basis) -> void:
	_kit.box(foot + Vector3.UP * SILL / 2.0, Vector3(length, SILL, 0.06), PAINT, turn)
	_kit.box(foot + Vector3.UP * (LINTEL + CABIN.y) / 2.0, Vector3(length, CABIN.y - LINTEL, 0.06), PAINT, turn)
	for height: float in [SILL, LINTEL]:
		_kit.box(foot + Vector3.UP * height, Vector3(length, 0.05, 0.12), PLANKS, turn)
	for post in windows + 1:
		var along := (float(post) / windows - 0.5) * (length - 0.2)
		_kit.box(foot + turn * Vector3(along, CABIN.y / 2.0, 0.0), Vector3(0.2, CABIN.y, 0.09), TIMBER, turn)


func _wheels() -> void:
	for side: float in [-1.0, 1.0]:
		for z: float in [-0.95, 0.95]:
			var hub := Vector3(side * (CABIN.x / 2.0 + 0.06), 0.6, z)
			_kit.cone(hub, hub + Vector3.RIGHT * side * 0.1, Vector2(0.6, 0.6), TIMBER, 14)
		_kit.box(Vector3(side * 0.5, 1.0, -2.7), Vector3(0.07, 0.07, 2.8), TIMBER)


func _horse() -> void:
	_kit.blob(Vector3(0.0, 1.2, -3.6), Vector3(0.4, 0.42, 1.0), COAT, 0.05)
	_kit.cone(Vector3(0.0, 1.3, -4.2), Vector3(0.0, 1.95, -4.75), Vector2(0.28, 0.14), COAT)
	_kit.cone(Vector3(0.0, 1.95, -4.65), Vector3(0.0, 1.65, -5.2), Vector2(0.16, 0.09), COAT)
	_kit.cone(Vector3(0.0, 1.6, -4.05), Vector3(0.0, 2.1, -4.65), Vector2(0.07, 0.05), COAT.darkened(0.6), 4)
	for side: float in [-1.0, 1.0]:
		_kit.cone(Vector3(side * 0.09, 2.0, -4.7), Vector3(side * 0.12, 2.25, -4.7), Vector2(0.05, 0.0), COAT, 4)
		for z: float in [-4.15, -3.05]:
			_kit.cone(Vector3(side * 0.2, 0.0, z + side * 0.2), Vector3(side * 0.2, 1.1, z), Vector2(0.06, 0.13), COAT)


## It burns by day too, as little of the sky's light comes in.
func _lamp() -> void:
	var lamp := OmniLight3D.new()
	lamp.position.y = FLOOR_HEIGHT + CABIN.y - 0.45
	lamp.light_color = Materials.FLAME
	lamp.light_energy = 0.5
	lamp.omni_range = 2.4
	add_child(lamp)
