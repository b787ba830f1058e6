extends RefCounted
## One design of house, with its front toward +Z. The windows that light up at night are a mesh of their own.

const MeshKit := preload("../arena/mesh_kit.gd")
const PLASTERS: Array[Color] = [
	Color("dccfb4"), Color("d9b277"), Color("c98f72"), Color("e3ded0"), Color("a9b8b0"), Color("b9a58a")
]
const ROOFS: Array[Color] = [Color("9c4a30"), Color("b0623a"), Color("555c68"), Color("7d3c2c"), Color("a5563a")]
const DOORS: Array[Color] = [Color("3f5a58"), Color("6d2f28"), Color("33465f")]
const TIMBER := Color("5b402c")
const STONE := Color("85807a")
const DARK_GLASS := Color("2c363f")
const STOREY_METRES := 2.8
const LIT_SHARE := 0.55

var body: MeshKit
var lit_panes := MeshKit.new()


func _init(design: int) -> void:
	body = MeshKit.new(design)


## A town house, whose gable faces the street in every other design.
func build_dwelling(design: int, storeys: int) -> void:
	var size := Vector3(body.random.randf_range(8.2, 9.4), storeys * STOREY_METRES + 0.4, 7.4)
	var plaster := PLASTERS[design % PLASTERS.size()]
	var turn := Basis(Vector3.UP, PI / 2.0 * (design % 2))
	var span := (turn * size).abs()
	body.box(Vector3.UP * 0.2, Vector3(size.x + 0.2, 0.8, size.z + 0.2), STONE)
	body.box(Vector3.UP * size.y / 2.0, size, plaster)
	_roof(span, turn, plaster, ROOFS[design % ROOFS.size()])
	var chimney := turn * Vector3(span.x * 0.28, size.y + span.z * 0.36, span.z * 0.14)
	body.box(chimney, Vector3(0.8, 2.2, 0.8), STONE.darkened(0.15))
	body.box(Vector3(0.0, 1.2, size.z / 2.0), Vector3(1.2, 2.2, 0.3), DOORS[design % DOORS.size()])
	for storey in storeys:
		var floor_y := storey * STOREY_METRES + 0.4
		if storey > 0:
			body.box(Vector3.UP * floor_y, Vector3(size.x + 0.14, 0.2, size.z + 0.14), TIMBER)
		for side in 4:
			var facing := Basis(Vector3.UP, side * PI / 2.0)
			var depth := (facing * size).abs().z / 2.0
			for x: float in [-1.7, 1.7] if side % 2 else [-2.8, 0.0, 2.8]:
				var is_door := storey == 0 and side == 0 and x == 0.0
				if not is_door:
					_window(facing * Vector3(x, floor_y + 1.45, depth), Vector2(1.05, 1.35), facing)


## A hall with tall windows, and a tower at its front.
func build_church() -> void:
	var wall := Color("c4bba8")
	var nave := Vector3(11.0, 9.0, 22.0)
	body.box(Vector3.UP * nave.y / 2.0, nave, wall)
	_roof(Vector3(nave.z, nave.y, nave.x), Basis(Vector3.UP, PI / 2.0), wall, ROOFS[2])
	var tower := Vector3(0.0, 0.0, 11.0)
	body.box(tower + Vector3.UP * 10.5, Vector3(6.0, 21.0, 6.0), wall)
	for y: float in [9.0, 15.0, 21.0]:
		body.box(tower + Vector3.UP * y, Vector3(6.5, 0.4, 6.5), STONE)
	body.cone(tower + Vector3.UP * 21.2, tower + Vector3.UP * 32.0, Vector2(3.5, 0.0), Color("4f8576"), 8)
	body.box(tower + Vector3(0.0, 1.9, 3.0), Vector3(2.2, 3.8, 0.3), DOORS[1])
	for side in 4:
		var facing := Basis(Vector3.UP, side * PI / 2.0)
		_window(tower + facing * Vector3(0.0, 18.0, 3.0), Vector2(1.6, 3.0), facing, 1.0)
		for x: float in [-6.0, -2.0, 2.0, 6.0] if side % 2 else []:
			_window(facing * Vector3(x, 5.0, nave.x / 2.0), Vector2(1.4, 4.4), facing, 1.0)


## [param span] is the walls' length along the ridge, their height and their width.
func _roof(span: Vector3, turn: Basis, gable_color: Color, color: Color) -> void:
	const PITCH := 0.7
	const COURSES := 4
	var rise := span.z / 2.0 * tan(PITCH)
	var slope_metres := span.z / 2.0 / cos(PITCH) + 0.6
	var ridge := Vector3.UP * (span.y + rise + 0.1)
	for side: float in [-1.0, 1.0]:
		var gable := turn * Vector3(span.x / 2.0 * side, span.y, 0.0)
		var half := turn.z * span.z / 2.0 * side
		body.triangle(gable + half, gable + Vector3.UP * rise, gable - half, gable_color)
		var down := turn * Vector3(0.0, -sin(PITCH), cos(PITCH) * side)
		for course in COURSES:
			body.box(
				ridge + down * slope_metres * (course + 0.5) / COURSES,
				Vector3(span.x + 0.7, 0.16, slope_metres / COURSES + 0.1),
				color.darkened(body.random.randf() * 0.18),
				turn * Basis(Vector3.RIGHT, (PITCH - 0.07) * side)
			)
	body.box(ridge, Vector3(span.x + 0.8, 0.24, 0.36), color.darkened(0.3), turn)


func _window(at: Vector3, size: Vector2, facing: Basis, lit_share: float = LIT_SHARE) -> void:
	var upright := facing * Basis(Vector3.RIGHT, PI / 2.0)
	var glass := lit_panes if body.random.randf() < lit_share else body
	body.panel(at + facing.z * 0.04, size + Vector2.ONE * 0.3, TIMBER, upright)
	for side: float in [-1.0, 1.0]:
		var leaf := at + facing * Vector3(side * (size.x / 4.0 + 0.02), 0.0, 0.09)
		glass.panel(leaf, Vector2(size.x / 2.0 - 0.04, size.y), DARK_GLASS, upright)
