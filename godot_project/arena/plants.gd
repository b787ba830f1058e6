extends Node3D
## Scatters trees, rocks, reeds and grass over the terrain.

const Batch := preload("batch.gd")
const MeshKit := preload("mesh_kit.gd")
const Terrain := preload("terrain.gd")
const PLANT := preload("res://addons/sky_director/materials/solid.tres")
const BARK := Color("5a4332")

@export var terrain: Terrain
@export var director: SkyDirector

var _flowers: Array[MultiMeshInstance3D] = []
var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 7
	for variant in 3:
		_dress(_scatter(_pine(variant), 900, 340.0, _wood_chance), 9.0, 0.45, 0.0)
		_dress(_scatter(_broadleaf(variant), 110, 130.0, _grove_chance), 6.0, 0.5, 1.0)
	_scatter(_rock(), 420, 230.0, _rock_chance).remove_from_group(&"living")
	_dress(_scatter(_tuft(Color("74863c"), 1.3), 9000, 130.0, _reed_chance, false), 1.3, 0.4, 0.8, 0.0)
	_dress(_scatter(_tuft(Color("66803a"), 0.3), 6000, 34.0, _grass_chance, false), 0.3, 0.12, 0.7, 0.7)
	for petals: Color in [Color("f4eedc"), Color("e9c548"), Color("9a86d6")]:
		_flowers.append(_scatter(_flower(petals), 260, 34.0, _grass_chance, false))
		_dress(_flowers.back(), 0.3, 0.08, 0.0)
	director.season_changed.connect(_on_season_changed)
	_on_season_changed(director.get_season())


func _on_season_changed(season: StringName) -> void:
	for bed in _flowers:
		bed.multimesh.visible_instance_count = -1 if season in [&"spring", &"summer"] else 0


## Gives plants the addon's material, so that they sway, turn with the season and carry snow.
func _dress(plants: GeometryInstance3D, height: float, bend: float, seasonal: float, snow: float = 1.0) -> void:
	var material: ShaderMaterial = PLANT.duplicate()
	material.set_shader_parameter(&"albedo", Color.WHITE)
	material.set_shader_parameter(&"vertex_colors", true)
	material.set_shader_parameter(&"reach", Vector3.UP * height)
	material.set_shader_parameter(&"bend", bend)
	material.set_shader_parameter(&"flutter", bend * 0.1)
	material.set_shader_parameter(&"seasonal", seasonal)
	material.set_shader_parameter(&"snow", snow)
	material.set_shader_parameter(&"puddles", 0.0)
	plants.material_override = material


func _wood_chance(at: Vector3) -> float:
	var flat := Vector2(at.x, at.z)
	var clearing := smoothstep(26.0, 60.0, flat.length()) * smoothstep(0.1, 0.35, absf(at.z) / flat.length())
	return maxf(terrain.woods_at(flat), 0.05) * clearing if _is_meadow(at) else 0.0


func _grove_chance(at: Vector3) -> float:
	# The yard and the view from it across the lake stay open.
	var open := at.length() < 13.0 or (at.x < 45.0 and at.z > -10.0 and at.z < 34.0)
	return 0.5 if _is_meadow(at) and not open else 0.0


func _rock_chance(at: Vector3) -> float:
	return 0.0 if at.length() < 26.0 or at.y < -0.5 else (1.0 if at.y < 0.8 else 0.35)


func _reed_chance(at: Vector3) -> float:
	return terrain.woods_at(Vector2(at.x, at.z) * 5.0) if absf(at.y) < 0.45 else 0.0


func _grass_chance(at: Vector3) -> float:
	var flat := Vector2(at.x, at.z)
	var is_lawn := _is_meadow(at) and at.length() > 7.0 and terrain.trodden_at(flat) < 0.3
	return 0.25 + terrain.woods_at(flat * 9.0) if is_lawn else 0.0


func _is_meadow(at: Vector3) -> bool:
	return at.y > 0.9 and terrain.sand_at(Vector2(at.x, at.z)) < 0.2


func _scatter(mesh: Mesh, tries: int, radius: float, chance: Callable, shadows: bool = true) -> MultiMeshInstance3D:
	var places: Array[Transform3D] = []
	for i in tries:
		var at := terrain.ground_at(Vector2.from_angle(_random.randf() * TAU) * radius * pow(_random.randf(), 0.6))
		if _random.randf() < chance.call(at):
			var turn := Basis(Vector3.UP, _random.randf() * TAU).scaled(Vector3.ONE * _random.randf_range(0.7, 1.3))
			places.append(Transform3D(turn, at))
	var instance := Batch.add_to(self, mesh, places, null)
	if not shadows:
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	instance.add_to_group(&"living")
	return instance


func _pine(variant: int) -> Mesh:
	var kit := MeshKit.new(variant)
	var needles := Color("2f5434").lerp(Color("44683a"), variant / 2.0)
	kit.cone(Vector3.DOWN, Vector3.UP * 3.0, Vector2(0.3, 0.0), BARK, 5)
	var tiers := 5 + variant
	for tier in tiers:
		var foot := 1.2 + tier * 1.25
		var radius := lerpf(2.5, 0.75, tier / (tiers - 1.0))
		kit.cone(
			Vector3.UP * foot,
			Vector3.UP * (foot + 2.6),
			Vector2(radius, 0.0),
			needles.lightened(tier * 0.012),
			10,
			0.22
		)
	return kit.commit()


func _broadleaf(variant: int) -> Mesh:
	var kit := MeshKit.new(variant + 10)
	var leaves: Color = [Color("5c8438"), Color("7a9439"), Color("8fa03e")][variant]
	var fork := Vector3(0.15, 2.3, 0.0)
	kit.cone(Vector3.DOWN * 0.5, fork, Vector2(0.36, 0.22), BARK, 6)
	for bough in 9:
		var out := Vector3.RIGHT.rotated(Vector3.UP, bough * 2.4) * lerpf(2.2, 0.3, pow(bough / 8.0, 2.0))
		var tip := out + Vector3.UP * (3.7 + bough * 0.33)
		kit.cone(fork, tip, Vector2(0.14, 0.0), BARK, 4)
		kit.blob(tip, Vector3(1.45, 1.1, 1.45) * kit.random.randf_range(0.8, 1.1), leaves)
	return kit.commit()


func _rock() -> Mesh:
	var kit := MeshKit.new(20)
	kit.blob(Vector3.ZERO, Vector3(1.1, 0.8, 0.8), Color("8a857d"), 0.4)
	kit.blob(Vector3(1.1, 0.0, 0.5), Vector3(0.5, 0.4, 0.45), Color("7d7973"), 0.4)
	return kit.commit()


func _tuft(color: Color, height: float) -> Mesh:
	var kit := MeshKit.new(30)
	for blade in 7:
		var out := Vector3.RIGHT.rotated(Vector3.UP, blade * 2.4)
		var foot := out * kit.random.randf() * 0.22
		var side := out.cross(Vector3.UP) * 0.022
		var tip := foot + (out * 0.3 + Vector3.UP) * height * kit.random.randf_range(0.6, 1.1)
		# Lit like the ground that it grows from, from either side.
		kit.triangle(foot - side, foot + side, tip, color, Vector3.UP)
		kit.triangle(foot + side, foot - side, tip, color, Vector3.UP)
	return kit.commit()


func _flower(petals: Color) -> Mesh:
	var kit := MeshKit.new(40)
	for stem in 3:
		var head := Vector3(0.18, 0.26 + stem * 0.05, 0.0).rotated(Vector3.UP, stem * 2.4)
		kit.cone(head, head + Vector3.UP * 0.04, Vector2(0.05, 0.0), petals, 5)
		kit.cone(head * Vector3(0.5, 0.0, 0.5), head, Vector2(0.012, 0.0), Color("56733a"), 3)
	return kit.commit()
