extends Node3D
## A ride round the town in a closed cart. The right mouse button or a finger looks around.

const Cart := preload("../town/cart.gd")
const Gestures := preload("res://addons/sky_director/ui/camera_gestures.gd")
const Plan := preload("../town/plan.gd")
const METRES_A_SECOND := 8.0
const CORNER_METRES := 9.0
## The cart points from this far behind it on the road to this far ahead, which eases it into a corner.
const STEERING_METRES := 4.0
const LOOK_PER_PIXEL := 0.003

var camera := Camera3D.new()

var _cart := Cart.new()
var _road := Curve3D.new()
var _travelled_metres := 0.0


## Its parent is the town.
func _ready() -> void:
	_lay_road()
	add_child(_cart)
	_process(0.0)
	camera.position = Vector3(0.2, Cart.FLOOR_HEIGHT + 1.2, 0.3)
	camera.rotation = Vector3(-0.04, 0.3, 0.0)
	camera.fov = 65.0
	camera.near = 0.1
	camera.far = 6000.0
	_cart.add_child(camera)
	camera.make_current()
	var gestures := Gestures.new()
	gestures.looked.connect(_look)
	add_child(gestures)


func _process(delta: float) -> void:
	_travelled_metres += METRES_A_SECOND * delta
	_cart.position = _road_at(0.0)
	_cart.basis = Basis.looking_at(_road_at(STEERING_METRES) - _road_at(-STEERING_METRES))


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_look(motion.screen_relative)


func _lay_road() -> void:
	var corners: Array[Vector3] = []
	for corner in Plan.ROUND:
		corners.append(Vector3(corner.x, Plan.STREET_HEIGHT, corner.y))
	for i in corners.size():
		var back := corners[i].direction_to(corners[i - 1]) * CORNER_METRES
		var ahead := corners[i].direction_to(corners[(i + 1) % corners.size()]) * CORNER_METRES
		_road.add_point(corners[i] + back, Vector3.ZERO, -back * 0.6)
		_road.add_point(corners[i] + ahead, -ahead * 0.6, Vector3.ZERO)
	_road.closed = true


func _road_at(metres_ahead: float) -> Vector3:
	return _road.sample_baked(fposmod(_travelled_metres + metres_ahead, _road.get_baked_length()))


func _look(pixels: Vector2) -> void:
	camera.rotation.y -= pixels.x * LOOK_PER_PIXEL
	camera.rotation.x = clampf(camera.rotation.x - pixels.y * LOOK_PER_PIXEL, -1.3, 1.3)
