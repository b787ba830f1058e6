extends RefCounted
## Gives one camera all of another's settings but its place.

## In the order that they are set: physical attributes write the field of view and the clipping planes.
const PROPERTIES: Array[StringName] = [
	&"attributes",
	&"environment",
	&"compositor",
	&"cull_mask",
	&"projection",
	&"keep_aspect",
	&"fov",
	&"size",
	&"frustum_offset",
	&"far",
	&"near",
	&"h_offset",
	&"v_offset",
]


static func copy(from: Camera3D, to: Camera3D) -> void:
	for property in PROPERTIES:
		to.set(property, from.get(property))


## Leaves the framing as it is, even if they are physical.
static func set_attributes(camera: Camera3D, attributes: CameraAttributes) -> void:
	var before := Camera3D.new()
	copy(camera, before)
	camera.attributes = attributes
	for property: StringName in PROPERTIES.slice(1):
		camera.set(property, before.get(property))
	before.free()
