extends Node3D
## A house with a porch, its fence and jetty, lanterns, and the people who live there.

const Figure := preload("figure.gd")
const MeshKit := preload("mesh_kit.gd")
const Terrain := preload("terrain.gd")
const CLOTH := preload("res://addons/sky_director/materials/cloth.tres")
const PLASTER := Color("dccfb4")
const TIMBER := Color("5b402c")
const PLANKS := Color("8c6a48")
const TILES := Color("93452f")
const STONE := Color("85807a")
const FLAME := Color("ffb45e")

@export var terrain: Terrain

var _kit := MeshKit.new(3)
var _panes := MeshKit.new()


func _ready() -> void:
	var yard := Vector3.UP * Terrain.YARD_HEIGHT
	_house(yard)
	_porch(yard)
	_fence()
	_jetty()
	for at: Vector2 in [Vector2(7.5, 9.0), Vector2(-3.5, 10.5), Vector2(118.0, 11.0)]:
		_lamp_post(terrain.ground_at(at))
	_figure(yard + Vector3(-2.3, 0.45, 4.6), Color("b5482f"))
	_figure(terrain.ground_at(Vector2(6.0, 10.5)), Color("35609c"))
	_figure(terrain.ground_at(Vector2(4.6, 11.3)), Color("d1a63a"))
	_banner(terrain.ground_at(Vector2(-6.5, 5.5)))
	var buildings := _kit.add_to(self)
	buildings.set_meta(&"surface", "wood")
	buildings.create_trimesh_collision()
	var glass := StandardMaterial3D.new()

	glass.albedo_color = Color("3a4650")
	glass.roughness = 0.2
	glass.emission_enabled = true
	glass.emission = FLAME
	var panes := _panes.add_to(self)
	panes.material_override = glass
	panes.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(SkyLantern.new())


func _house(at: Vector3) -> void:
	_kit.box(at + Vector3(0.0, 0.0, 0.0), Vector3(8.3, 1.0, 5.8), STONE)
	_kit.box(at + Vector3(0.0, 2.0, 0.0), Vector3(8.0, 3.0, 5.5), PLASTER)
	for side: float in [-1.0, 1.0]:
		var gable := at + Vector3(4.0 * side, 3.5, 0.0)
		var half := Vector3(0.0, 0.0, 2.75 * side)
		_kit.triangle(gable + half, gable + Vector3.UP * 2.3, gable - half, PLASTER)
		_kit.box(gable, Vector3(0.14, 0.2, 5.6), TIMBER)
		_kit.box(gable + Vector3.UP * 1.1, Vector3(0.12, 2.2, 0.18), TIMBER)
		for row in 7:
			var down := (row + 0.5) / 7.0
			var course := at + Vector3(0.0, 5.95 - down * 2.75, down * 3.3 * side)
			_kit.box(
				course,
				Vector3(9.0, 0.1, 0.72),
				TILES.darkened(_kit.random.randf() * 0.2),
				Basis(Vector3.RIGHT, 0.6 * side)
			)
		for x: float in [-4.0, -1.0, 1.0, 4.0]:
			_kit.box(at + Vector3(x, 2.0, 2.75 * side), Vector3(0.22, 3.0, 0.22), TIMBER)
		_window(at + Vector3(2.5 * side, 2.0, 2.75), Basis.IDENTITY)
		_window(at + Vector3(4.0 * side, 2.0, 0.0), Basis(Vector3.UP, PI / 2.0))
	_kit.box(at + Vector3(0.0, 1.55, 2.75), Vector3(1.1, 2.1, 0.12), Color("3f5a58"))
	_kit.box(at + Vector3(-2.4, 5.4, -0.8), Vector3(0.8, 2.4, 0.8), STONE)
	_kit.box(at + Vector3(-2.4, 6.6, -0.8), Vector3(1.0, 0.16, 1.0), STONE.darkened(0.2))


func _window(at: Vector3, turn: Basis) -> void:
	_panes.box(at, Vector3(1.1, 1.1, 0.1), Color.WHITE, turn)
	for offset: float in [-0.55, 0.0, 0.55]:
		_kit.box(at + turn.x * offset, Vector3(0.08, 1.2, 0.16), TIMBER, turn)
		_kit.box(at + turn.y * offset, Vector3(1.2, 0.08, 0.16), TIMBER, turn)


func _porch(at: Vector3) -> void:
	_kit.box(at + Vector3(0.0, 0.2, 4.1), Vector3(8.0, 0.5, 2.5), PLANKS)
	_kit.box(at + Vector3(0.0, 0.05, 5.6), Vector3(1.8, 0.35, 0.6), PLANKS)
	_kit.box(at + Vector3(0.0, 3.05, 4.3), Vector3(8.5, 0.1, 2.9), TILES.darkened(0.15), Basis(Vector3.RIGHT, 0.16))
	for board in 21:
		var ceiling := at + Vector3(board * 0.4 - 4.0, 2.97, 4.3)
		_kit.box(
			ceiling, Vector3(0.37, 0.04, 2.8), TIMBER.lightened(_kit.random.randf() * 0.1), Basis(Vector3.RIGHT, 0.16)
		)
		_kit.box(
			at + Vector3(board * 0.38 - 3.8, 0.46, 4.1),
			Vector3(0.36, 0.03, 2.56),
			PLANKS.darkened(_kit.random.randf() * 0.3)
		)
	for side: float in [-1.0, 1.0]:
		for x: float in [1.1, 3.85]:
			_kit.box(at + Vector3(x * side, 1.65, 5.2), Vector3(0.16, 2.5, 0.16), TIMBER)
		_kit.box(at + Vector3(2.5 * side, 1.3, 5.2), Vector3(2.7, 0.08, 0.1), TIMBER)
		for post in 6:
			_kit.box(at + Vector3((1.5 + post * 0.39) * side, 0.9, 5.2), Vector3(0.06, 0.8, 0.06), PLANKS)
	_lantern(at + Vector3(-0.6, 2.35, 5.3))
	for step in 9:
		var stone := terrain.ground_at(Vector2(step * step * 0.09 + sin(step * 2.0) * 0.15, 6.5 + step * 0.85))
		_kit.blob(stone, Vector3(0.45, 0.07, 0.36), STONE.lightened(0.1))


func _fence() -> void:
	var last := Vector3.ZERO
	for post in 13:
		var foot := terrain.ground_at(Vector2.from_angle(0.6 - post * 0.19) * 11.5)
		_kit.cone(foot, foot + Vector3.UP * 1.15, Vector2(0.08, 0.07), PLANKS, 5)
		for rail: float in [0.45, 0.9] if post > 0 else []:
			_kit.cone(last + Vector3.UP * rail, foot + Vector3.UP * rail, Vector2(0.045, 0.045), PLANKS, 4)
		last = foot


func _jetty() -> void:
	var shore := Vector2(-10.0, 12.0)
	while terrain.height_at(shore) > 0.5:
		shore.x -= 0.5
	var start := Vector3(shore.x, 0.55, shore.y)
	for plank in 26:
		var at := start + Vector3.LEFT * plank * 0.5
		_kit.box(at, Vector3(0.45, 0.08, 2.0), PLANKS.darkened(_kit.random.randf() * 0.25))
		for side: float in [-1.0, 1.0] if plank % 5 == 0 else []:
			_kit.cone(at + Vector3(0.0, -3.0, side), at + Vector3(0.0, 0.5, side), Vector2(0.1, 0.1), TIMBER, 6)
	_lamp_post(start + Vector3(-12.3, 0.0, -0.8))
	_figure(start + Vector3(-11.0, 0.04, 0.3), Color("3f7f5e"))


func _lamp_post(foot: Vector3) -> void:
	_kit.cone(foot, foot + Vector3.UP * 2.7, Vector2(0.08, 0.06), TIMBER, 6)
	_kit.box(foot + Vector3(0.22, 2.6, 0.0), Vector3(0.65, 0.07, 0.07), TIMBER)
	_lantern(foot + Vector3(0.45, 2.25, 0.0))


func _lantern(at: Vector3) -> void:
	_panes.box(at, Vector3(0.2, 0.28, 0.2), Color.WHITE)
	_kit.cone(at + Vector3.UP * 0.14, at + Vector3.UP * 0.34, Vector2(0.2, 0.0), Color("2b2724"), 6)
	var lamp := OmniLight3D.new()
	lamp.position = at
	lamp.light_color = FLAME
	lamp.light_energy = 2.2
	lamp.omni_range = 9.0
	add_child(lamp)


func _figure(feet: Vector3, cloak: Color) -> void:
	var figure := Figure.new()
	figure.position = feet
	figure.cloak = cloak
	figure.marked = false
	add_child(figure)


func _banner(foot: Vector3) -> void:
	_kit.cone(foot, foot + Vector3.UP * 5.5, Vector2(0.07, 0.04), TIMBER, 6)
	var sheet := PlaneMesh.new()
	sheet.orientation = PlaneMesh.FACE_Z
	sheet.size = Vector2(1.5, 0.8)
	sheet.center_offset.x = 0.75
	sheet.subdivide_width = 12
	var banner := MeshInstance3D.new()
	banner.mesh = sheet
	banner.material_override = CLOTH.duplicate()
	(banner.material_override as ShaderMaterial).set_shader_parameter(&"reach", Vector3.RIGHT * 1.5)
	banner.position = foot + Vector3.UP * 5.0
	add_child(banner)
