extends "case.gd"
## Red rain in a black world.

const RED_RAIN := {
	"budget": {"weatherShareOfTotalLiveParticles": 1},
	"look":
	{
		"phases":
		{"day": {"sky": "#000", "fog": "#000", "fogDensity": 0, "ambient": "#fff", "intensity": 0, "elevation": -80}},
		"weather": {"rain": {"fogDensityAdd": 0}},
		"particles": {"spawnBox": [16, 12, 16], "nearFade": 0, "kinds": {"rain": {"alpha": 1, "color": "#f00"}}},
	},
}

## Nodes that move, in metres a second.
var velocities := {}


func _process(delta):
	for node in velocities:
		node.position += velocities[node] * delta


func add_block(size: Vector3, at: Vector3) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return add_mesh(box, {"albedo_color": Color.BLACK, "shading_mode": 0}, {"position": at})


func add_rain(rain := {}) -> SkyDirector:
	var world := RED_RAIN.duplicate(true)
	world.look.particles.kinds.rain.merge(rain, true)
	add_block(Vector3(200, 1, 200), Vector3.DOWN * 0.5)
	camera.position.y = 1.6
	var properties := {"world_file": write_world("caravan", world), "process_callback": SkyDirector.PROCESS_IDLE}
	var director := add_director(properties, view)
	director.send_command("weather rain")
	return director


## The red pixels in part of the picture, over several frames.
func rain_in(region: Rect2i, frame_count := 6) -> int:
	var count := 0
	await picture(3)
	for frame in frame_count:
		var part := (await picture(1)).get_region(region)
		part.convert(Image.FORMAT_R8)
		count += region.get_area() - Array(part.get_data()).filter(func(red): return red < 30).size()
	return count
