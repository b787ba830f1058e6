extends Camera3D
## Photo Mode's free camera.
##
## Right mouse, IJKL or the right stick look. WASD, Q and E, or the left stick and the triggers move.
## One finger looks, and two move.

const Gestures := preload("camera_gestures.gd")
const METRES_A_SECOND := 6.0
const RADIANS_A_SECOND := 1.6
const RADIANS_A_PIXEL := 0.003
const METRES_A_PIXEL := 0.03
const DEAD_ZONE := 0.2
const MOVE_KEYS: Dictionary[Key, Vector3] = {
	KEY_W: Vector3.FORWARD,
	KEY_S: Vector3.BACK,
	KEY_A: Vector3.LEFT,
	KEY_D: Vector3.RIGHT,
	KEY_E: Vector3.UP,
	KEY_Q: Vector3.DOWN,
}
const LOOK_KEYS: Dictionary[Key, Vector2] = {
	KEY_I: Vector2.UP, KEY_K: Vector2.DOWN, KEY_J: Vector2.LEFT, KEY_L: Vector2.RIGHT
}

var _axes: Dictionary[JoyAxis, float] = {}
var _last_usec := Time.get_ticks_usec()


func _ready() -> void:
	var gestures := Gestures.new()
	gestures.looked.connect(func(pixels: Vector2) -> void: _turn(pixels * RADIANS_A_PIXEL))
	gestures.moved.connect(func(pixels: Vector3) -> void: translate_object_local(pixels * METRES_A_PIXEL))
	add_child(gestures)


## The sticks fly, so that only the D-pad walks the panel.
func _input(event: InputEvent) -> void:
	var stick := event as InputEventJoypadMotion
	if stick:
		_axes[stick.axis] = stick.axis_value if absf(stick.axis_value) > DEAD_ZONE else 0.0
		get_viewport().set_input_as_handled()
	var mouse := event as InputEventMouseMotion
	if mouse and mouse.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_turn(mouse.screen_relative * RADIANS_A_PIXEL)


## It counts real time, as the game's may be slowed or stopped.
func _process(_delta: float) -> void:
	var seconds := minf((Time.get_ticks_usec() - _last_usec) / 1e6, 0.1)
	_last_usec = Time.get_ticks_usec()
	var rise := _axis(JOY_AXIS_TRIGGER_RIGHT) - _axis(JOY_AXIS_TRIGGER_LEFT)
	var move := Vector3(_axis(JOY_AXIS_LEFT_X), rise, _axis(JOY_AXIS_LEFT_Y))
	var look := Vector2(_axis(JOY_AXIS_RIGHT_X), _axis(JOY_AXIS_RIGHT_Y))
	for key in MOVE_KEYS:
		move += MOVE_KEYS[key] * float(Input.is_physical_key_pressed(key))
	for key in LOOK_KEYS:
		look += LOOK_KEYS[key] * float(Input.is_physical_key_pressed(key))
	if look:
		_turn(look * RADIANS_A_SECOND * seconds)
	translate_object_local(move * METRES_A_SECOND * seconds * (4.0 if Input.is_key_pressed(KEY_SHIFT) else 1.0))


func _axis(axis: JoyAxis) -> float:
	return _axes.get(axis, 0.0)


## A narrow view turns more slowly.
func _turn(radians: Vector2) -> void:
	radians *= fov / 70.0
	rotation = Vector3(clampf(rotation.x - radians.y, -PI / 2.0, PI / 2.0), rotation.y - radians.x, rotation.z)
