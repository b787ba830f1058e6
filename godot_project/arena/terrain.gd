extends Node3D
## A valley: a meadow, a lake to its west, dunes to its east, a plain beyond them, and mountains all around.

const LAKE := Vector2(-105.0, -12.0)
const DUNES := Vector2(150.0, 10.0)
const TOWN := Vector2(570.0, 0.0)
const YARD_HEIGHT := 2.2
const TOWN_HEIGHT := 4.0
const CELLS := 220
const REACH := 2400.0

var _ground: MeshInstance3D
var _hills := _noise(3, 0.011, FastNoiseLite.FRACTAL_FBM, 3)
var _peaks := _noise(11, 0.0008, FastNoiseLite.FRACTAL_RIDGED, 5)


func _ready() -> void:
	_ground = _add_surface(_ground_mesh(), preload("ground.gdshader"))
	_ground.create_trimesh_collision()
	var water := _add_surface(_water_mesh(), preload("water.gdshader"))
	water.add_to_group(&"living")
	water.set_meta(&"surface", "water")
	water.create_trimesh_collision()


## Covers the ground with dust of this colour, as far as its alpha says.
func set_barren(dust: Color) -> void:
	(_ground.material_override as ShaderMaterial).set_shader_parameter(&"dust", dust)


func height_at(at: Vector2) -> float:
	var distance := at.length()
	var height := 3.4 + _hills.get_noise_2dv(at) * (3.0 + minf(distance, 300.0) * 0.02)
	# The range opens to the east and west, so that the sun can rise and set in view.
	var side := lerpf(0.02, 1.0, smoothstep(0.15, 0.75, absf(at.y) / maxf(distance, 1.0)))
	var ridge := pow(_peaks.get_noise_2dv(at) * 0.5 + 0.5, 2.2)
	height += side * (smoothstep(70.0, 330.0, distance) * 22.0 + smoothstep(200.0, 1700.0, distance) * ridge * 400.0)
	var from_town := (at - TOWN).abs()
	height = lerpf(TOWN_HEIGHT, height, smoothstep(175.0, 225.0, maxf(from_town.x, from_town.y)))
	var crest := absf(sin(at.x * 0.055 + at.y * 0.03 + _hills.get_noise_2dv(at * 1.4) * 3.0))
	height = lerpf(height, 7.5 - crest * 4.5, sand_at(at))
	var shore := ((at - LAKE) * Vector2(0.72, 1.0)).length() + _hills.get_noise_2dv(at * 1.7) * 14.0
	height = lerpf(-4.0, height, smoothstep(42.0, 80.0, shore))
	return lerpf(YARD_HEIGHT, height, smoothstep(8.0, 22.0, distance))


func ground_at(at: Vector2) -> Vector3:
	return Vector3(at.x, height_at(at), at.y)


## From 0 in the meadow to 1 in the dunes.
func sand_at(at: Vector2) -> float:
	return smoothstep(105.0, 70.0, at.distance_to(DUNES) + _hills.get_noise_2dv(at * 2.0) * 18.0)


## From 0 on the grass to 1 in the yard before the house.
func trodden_at(at: Vector2) -> float:
	return smoothstep(5.5, 2.5, ((at - Vector2(1.0, 8.0)) * Vector2(0.75, 1.1)).length())


## From 0 in the open to 1 in a wood.
func woods_at(at: Vector2) -> float:
	return smoothstep(-0.1, 0.3, _hills.get_noise_2dv(at * 0.9 + Vector2(500.0, 0.0)))


func _ground_mesh() -> Mesh:
	return _grid(
		CELLS,
		func(cell: Vector2) -> Vector3: return ground_at(cell * 90.0 + cell * cell * cell * (REACH - 90.0)),
		func(at: Vector3) -> Color: return Color(sand_at(Vector2(at.x, at.z)), trodden_at(Vector2(at.x, at.z)), 0.0)
	)


func _water_mesh() -> Mesh:
	return _grid(
		60,
		func(cell: Vector2) -> Vector3: return Vector3(LAKE.x + cell.x * 120.0, 0.0, LAKE.y + cell.y * 90.0),
		func(at: Vector3) -> Color: return Color(-height_at(Vector2(at.x, at.z)) / 4.0, 0.0, 0.0).clamp()
	)


## [param place] takes a point of the square from -1 to 1. [param paint] gives data for the shader.
func _grid(cells: int, place: Callable, paint: Callable) -> Mesh:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for z in cells + 1:
		for x in cells + 1:
			var at: Vector3 = place.call(Vector2(x, z) * 2.0 / cells - Vector2.ONE)
			tool.set_color(paint.call(at))
			tool.add_vertex(at)
			if x < cells and z < cells:
				for corner: int in [0, 1, cells + 1, 1, cells + 2, cells + 1]:
					tool.add_index(z * (cells + 1) + x + corner)
	tool.generate_normals()
	return tool.commit()


func _add_surface(mesh: Mesh, shader: Shader) -> MeshInstance3D:
	var material := ShaderMaterial.new()
	material.shader = shader
	var mottle := _noise(5, 0.03, FastNoiseLite.FRACTAL_FBM, 4).get_seamless_image(256, 256)
	mottle.generate_mipmaps()
	material.set_shader_parameter(&"mottle", ImageTexture.create_from_image(mottle))
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(instance)
	return instance


static func _noise(
	noise_seed: int, frequency: float, fractal: FastNoiseLite.FractalType, octaves: int
) -> FastNoiseLite:
	var noise := FastNoiseLite.new()
	noise.seed = noise_seed
	noise.frequency = frequency
	noise.fractal_type = fractal
	noise.fractal_octaves = octaves
	return noise
