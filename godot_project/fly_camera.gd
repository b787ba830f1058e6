extends Camera3D
## Hold the right mouse button to look; fly with WASD, Q and E, and faster with Shift.
## One finger looks, and two slide or pinch to fly.

const Gestures := preload("res://addons/sky_director/ui/camera_gestures.gd")
const Terrain := preload("arena/terrain.gd")
const SPEED := 14.0
const LOOK_PER_PIXEL := 0.003
const METRES_PER_PIXEL := 0.08
const FLIGHT_SECONDS := 3.0

@export var terrain: Terrain

var _flight: Tween


func _ready() -> void:
	var gestures := Gestures.new()
	gestures.looked.connect(_look)
	gestures.moved.connect(func(pixels: Vector3) -> void: translate_object_local(pixels * METRES_PER_PIXEL))
	add_child(gestures)


func _process(delta: float) -> void:
	if get_viewport().gui_get_focus_owner() is LineEdit:
		return
	var wish := basis * Vector3(_axis(KEY_A, KEY_D), 0.0, _axis(KEY_W, KEY_S)) + Vector3.UP * _axis(KEY_Q, KEY_E)
	position += wish.limit_length() * SPEED * delta * (4.0 if Input.is_key_pressed(KEY_SHIFT) else 1.0)
	position.y = maxf(position.y, maxf(terrain.height_at(Vector2(position.x, position.z)), 0.0) + 0.8)


func _unhandled_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	if button or event is InputEventScreenTouch:
		get_viewport().gui_release_focus()
	if button and button.button_index == MOUSE_BUTTON_RIGHT:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if button.pressed else Input.MOUSE_MODE_VISIBLE
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look(motion.screen_relative)


func fly_to(view: Node3D) -> void:
	if _flight:
		_flight.kill()
	_flight = create_tween().set_trans(Tween.TRANS_SINE)
	_flight.tween_property(self, ^"global_transform", view.global_transform, FLIGHT_SECONDS)


func _look(pixels: Vector2) -> void:
	rotation.y -= pixels.x * LOOK_PER_PIXEL
	rotation.x = clampf(rotation.x - pixels.y * LOOK_PER_PIXEL, -1.55, 1.55)


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
