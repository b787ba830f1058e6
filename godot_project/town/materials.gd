extends RefCounted
## The town's materials.

const SOLID := preload("res://addons/sky_director/materials/solid.tres")
const FLAME := Color("ffb45e")


## The addon's ready material in a mesh's own colours, with these shader parameters.
static func weathered(parameters: Dictionary[StringName, Variant] = {}) -> ShaderMaterial:
	var material: ShaderMaterial = SOLID.duplicate()
	material.set_shader_parameter(&"albedo", Color.WHITE)
	material.set_shader_parameter(&"vertex_colors", true)
	material.set_shader_parameter(&"puddles", 0.0)
	for parameter in parameters:
		material.set_shader_parameter(parameter, parameters[parameter])
	return material


## As it is at night. A SkyLantern puts it out by day.
static func lit_glass() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = Color("3a4650")
	material.roughness = 0.2
	material.emission_enabled = true
	material.emission = FLAME
	material.emission_energy_multiplier = 1.0
	return material


## Stands in for a lamp's light on the ground, since Compatibility and Mobile give a mesh only eight lights.
static func lamplight() -> StandardMaterial3D:
	var falloff := GradientTexture2D.new()
	falloff.fill = GradientTexture2D.FILL_RADIAL
	falloff.fill_from = Vector2(0.5, 0.5)
	falloff.fill_to = Vector2(0.5, 0.0)
	falloff.gradient = Gradient.new()
	falloff.gradient.offsets = [0.0, 0.25, 0.6, 1.0]
	falloff.gradient.colors = [Color.WHITE, Color(0.72, 0.72, 0.72), Color(0.25, 0.25, 0.25), Color.BLACK]
	var material := StandardMaterial3D.new()
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.blend_mode = BaseMaterial3D.BLEND_MODE_ADD
	material.albedo_color = Color.BLACK
	# SkySurfaces lays no snow on a see-through material that has a texture.
	material.albedo_texture = falloff
	material.metallic_specular = 0.0
	material.disable_ambient_light = true
	material.disable_fog = true
	material.emission_enabled = true
	material.emission = FLAME
	material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY
	material.emission_texture = falloff
	material.emission_energy_multiplier = 0.4
	return material
