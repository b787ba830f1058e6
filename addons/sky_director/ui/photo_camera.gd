extends Camera3D
## Photo Mode's free camera.
##
## Right mouse, IJKL or the right stick look. WASD, Q and E, or the left stick and the triggers move.
## One finger looks, and two move. It moves faster the higher it is.
## An orthographic one pans across its picture, zooms instead of rising, and turns around the ground that it looks at.

## It has measured [method focus_metres].
signal ground_found

const Gestures := preload("camera_gestures.gd")
const Ground := preload("ground.gd")
const METRES_A_SECOND := 6.0
const RADIANS_A_SECOND := 1.6
const RADIANS_A_PIXEL := 0.003
const METRES_A_PIXEL := 0.03
## Above this height, or this orthographic size, its speed grows in proportion.
const SLOW_METRES := 10.0
const DOUBLINGS_A_SECOND := 1.0
const DOUBLINGS_A_PIXEL := 0.005
const ZOOM_RANGE := Vector2(-3.0, 2.0)
## An orthographic camera that looks down less steeply than this (10°) sees its scene from the side.
const SIDE_VIEW_SINE := 0.17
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

## An orthographic camera's size, in doublings of the game's.
var zoom := 0.0:
	set = set_zoom

var _ground_y := 0.0
var _opening_size := 1.0
var _opening_far := 1.0
## To what was last known to be in the middle of its picture, or INF.
var _measured_metres := INF
var _axes: Dictionary[JoyAxis, float] = {}
var _last_usec := Time.get_ticks_usec()


func _ready() -> void:
	_ground_y = position.y
	_opening_size = size
	_opening_far = far
	var gestures := Gestures.new()
	gestures.looked.connect(func(pixels: Vector2) -> void: _turn(pixels * RADIANS_A_PIXEL))
	gestures.moved.connect(_slide)
	add_child(gestures)


## It looks for the ground once, and takes it to be level.
func _physics_process(_delta: float) -> void:
	set_physics_process(false)
	_measured_metres = Ground.distance(self, position, -basis.z)
	var height := INF if is_orthographic() else Ground.distance(self, position, Vector3.DOWN)
	if is_finite(height):
		_ground_y = position.y - height
	elif is_finite(_measured_metres):
		_ground_y = position.y - basis.z.y * _measured_metres
	ground_found.emit()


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
	move *= seconds * (4.0 if Input.is_key_pressed(KEY_SHIFT) else 1.0)
	if not is_orthographic():
		translate_object_local(move * METRES_A_SECOND * _pace())
	elif move:
		_pan(Vector2(move.x, -move.z) * METRES_A_SECOND * size / SLOW_METRES)
		zoom += move.y * DOUBLINGS_A_SECOND


func is_orthographic() -> bool:
	return projection == PROJECTION_ORTHOGONAL


## The distance to the ground in the middle of the picture, or INF if it sees none.
func focus_metres() -> float:
	var height := position.y - _ground_y
	return height / basis.z.y if _looks_down() and height > 0.0 else _measured_metres


## Past the game's size it backs off, or its planes would clip the ground.
func set_zoom(doublings: float) -> void:
	zoom = clampf(doublings, ZOOM_RANGE.x, ZOOM_RANGE.y)
	var new_size := _opening_size * 2.0 ** zoom
	if _looks_down():
		var growth := maxf(new_size, _opening_size) - maxf(size, _opening_size)
		var back := growth / 2.0 / tan(asin(basis.z.y))
		position += basis.z * back
		far = maxf(far + 2.0 * back, _opening_far)
	size = new_size


func _looks_down() -> bool:
	return basis.z.y > SIDE_VIEW_SINE


func _pace() -> float:
	return maxf((position.y - _ground_y) / SLOW_METRES, 1.0)


func _slide(pixels: Vector3) -> void:
	if is_orthographic():
		var screen := get_viewport().get_visible_rect().size
		_pan(Vector2(pixels.x, pixels.y) * size / (screen.y if keep_aspect == KEEP_HEIGHT else screen.x))
		zoom += pixels.z * DOUBLINGS_A_PIXEL
	else:
		translate_object_local(pixels * METRES_A_PIXEL * _pace())


## Right and up in the picture. It keeps its height if it looks down, so that the ground stays between its planes.
func _pan(metres: Vector2) -> void:
	var step := basis * Vector3(metres.x, metres.y, 0.0)
	position += step - basis.z * step.y / basis.z.y if _looks_down() else step


func _axis(axis: JoyAxis) -> float:
	return _axes.get(axis, 0.0)


## A narrow view turns more slowly.
func _turn(radians: Vector2) -> void:
	radians *= 1.0 if is_orthographic() else fov / 70.0
	var arm := focus_metres() if is_orthographic() and is_finite(focus_metres()) else 0.0
	var pivot := position - basis.z * arm
	rotation = Vector3(clampf(rotation.x - radians.y, -PI / 2.0, PI / 2.0), rotation.y - radians.x, rotation.z)
	position = pivot + basis.z * arm
	_measured_metres = arm if arm else _measured_metres
