@tool
extends Node
## What every test has: checks, and ways to set up a sky. Its children go when the test ends.

const CARAVAN := "res://addons/sky_director/data/worlds/caravan.json"
const GM_PANEL := "res://addons/sky_director/ui/gm_panel.tscn"

var checks := 0
var failures := []
var expected_logs := []


func check(condition: bool, what: String):
	checks += 1
	if not condition:
		failures.append(what)


func same(found, expected, what := ""):
	check(found == expected, "%s: expected %s, found %s" % [what, expected, found])


## For numbers, vectors and colours.
func near(found, expected, tolerance: float, what := ""):
	check(gap(found, expected) <= tolerance, "%s: expected %s ± %s, found %s" % [what, expected, tolerance, found])


func gap(a, b) -> float:
	if a is Color:
		return maxf(absf(a.r - b.r), maxf(absf(a.g - b.g), absf(a.b - b.b)))
	return absf(a - b) if a is float or a is int else a.distance_to(b)


func expect_log(part: String):
	expected_logs.append(part)


## Adds `node` with these properties, and returns it.
func add(node: Node, properties := {}, parent: Node = self):
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


## A director on the caravan world that moves only when it is advanced.
func add_director(properties := {}, parent: Node = self) -> SkyDirector:
	var defaults := {"world_file": CARAVAN, "process_callback": SkyDirector.PROCESS_MANUAL}
	return add(SkyDirector.new(), defaults.merged(properties, true), parent)


## Compatibility needs another energy of a light with shadows. Without them it is the world's on every renderer.
func keep_shadows_off():
	get_tree().node_added.connect(_switch_shadow_off)


func _switch_shadow_off(node: Node):
	if node is DirectionalLight3D:
		node.shadow_enabled = false


## A browser makes the sky's textures over its first frames.
func textures_made():
	while OS.has_feature("web") and Engine.get_process_frames() < 300:
		await frames(1)


func gm(director: SkyDirector, commands: Array):
	for command in commands:
		director.send_command(command)


func frames(count: int):
	for frame in count:
		await get_tree().process_frame


## An array that gains each emission's arguments.
func record(source: Signal) -> Array:
	var heard := []
	source.connect(func(...arguments): heard.append(arguments))
	return heard


func write_file(file_name: String, text: String) -> String:
	var path := "user://" + file_name
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


## A file that extends a shipped world.
func write_world(base: String, patch: Dictionary) -> String:
	return write_file("world.json", JSON.stringify(patch.merged({"extends": base})))


## A climate with one season that no shipped world has.
func monsoon(weather: String) -> String:
	var season := {"season": "core:monsoon", "days": 3, "weather_weights": [{"weather": weather, "weight": 1}]}
	var climate := {"kind": "climate", "id": "a:b", "day_ticks": 9000, "weather_period_ticks": 900, "seasons": [season]}
	return write_file("monsoon.json", JSON.stringify(climate))


func environment_of(director: SkyDirector) -> Environment:
	return director.get_driven_environment().environment


func live_particles(director: SkyDirector) -> int:
	var particles := director.get_driven_particles()
	return roundi(particles.amount * particles.amount_ratio) if particles.emitting and particles.visible else 0


## Presses and releases the mouse over a control, `along` its width.
func click(control: Control, along := 0.5):
	await frames(2)
	var at := control.get_global_transform_with_canvas() * (control.size * Vector2(along, 0.5))
	var motion := InputEventMouseMotion.new()
	motion.position = at
	control.get_viewport().push_input(motion, true)
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = at
		event.pressed = pressed
		control.get_viewport().push_input(event, true)
	await frames(1)


func press_key(keycode: Key, unicode := 0):
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = keycode
		event.unicode = unicode
		event.pressed = pressed
		get_viewport().push_input(event)


func button(panel: Node, path: String) -> Button:
	return panel.get_node("%" + path)
