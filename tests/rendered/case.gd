extends "../case.gd"
## A test with a camera and a picture of its own.

const Contract := preload("../contract.gd")

var view: SubViewport
var camera: Camera3D


func _enter_tree():
	var always := SubViewport.UPDATE_ALWAYS
	view = add(
		SubViewport.new(), {"size": Vector2i(256, 256), "own_world_3d": true, "render_target_update_mode": always}
	)
	camera = add(Camera3D.new(), {"far": 5000.0}, view)


## Godot 4.6 reports a leak at exit for each 3D world that has had a probe, in an empty project too.
## So tests share the root's.
func allow_probes():
	# The engine complains if a world is freed as it is replaced.
	set_meta("replaced_world", view.find_world_3d())
	view.own_world_3d = false
	print('expected: 7 RIDs of type "Texture" were leaked')


func aim(toward: Vector3, field_of_view := 60.0):
	camera.basis = Basis.looking_at(toward, Vector3.UP if absf(toward.y) < 0.999 else Vector3.BACK)
	camera.fov = field_of_view


func picture(after_frames := 2) -> Image:
	await textures_made()
	for frame in after_frames:
		await RenderingServer.frame_post_draw
	return view.get_texture().get_image()


## The mean of a patch in linear light, which sees through dithering.
func mean(image: Image, centre := Vector2i(128, 128), reach := 6) -> Color:
	var sum := Color(0, 0, 0, 0)
	for y in range(-reach, reach):
		for x in range(-reach, reach):
			sum += image.get_pixelv(centre + Vector2i(x, y)).srgb_to_linear()
	return sum / sum.a


## Within 2/255, or within 0.002 in linear light, on each channel.
func shows(linear: Color, expected: Color, what: String):
	var close := func(channel):
		var encoded_gap := absf(linear.linear_to_srgb()[channel] - expected[channel])
		return encoded_gap <= 2.0 / 255.0 or absf(linear[channel] - expected.srgb_to_linear()[channel]) <= 0.002
	check(
		range(3).all(close),
		"%s: expected %s, found %s" % [what, expected.to_html(false), linear.linear_to_srgb().to_html(false)]
	)


func material(properties: Dictionary) -> StandardMaterial3D:
	var made := StandardMaterial3D.new()
	for property in properties:
		made.set(property, properties[property])
	return made


func add_mesh(mesh: PrimitiveMesh, material_properties := {}, properties := {}) -> MeshInstance3D:
	mesh.material = material(material_properties)
	return add(MeshInstance3D.new(), properties.merged({"mesh": mesh}), view)


## A card that fills the middle of the picture.
func hold_up(card: MeshInstance3D, distance: float):
	card.global_transform = camera.global_transform.translated_local(Vector3.FORWARD * distance)
	card.scale = Vector3.ONE * distance * 0.4


## How many pixels are clearly redder than they are green and blue.
func reds(image: Image) -> int:
	image = image.duplicate()
	image.convert(Image.FORMAT_RGB8)
	var bytes := image.get_data()
	var count := 0
	for at in range(0, bytes.size(), 3):
		count += int(bytes[at] > maxi(bytes[at + 1], bytes[at + 2]) + 20)
	return count


## The pixels at which two pictures clearly differ.
func differences(a: Image, b: Image, threshold := 0.02) -> Array[Vector2]:
	var found: Array[Vector2] = []
	for y in a.get_height():
		for x in a.get_width():
			if gap(a.get_pixel(x, y), b.get_pixel(x, y)) > threshold:
				found.append(Vector2(x, y))
	return found
