extends Camera3D
## Looks down at a point of its parent's ground, from the street to above the whole town.
##
## WASD or a drag pans. Q and E, the right mouse button or two fingers turn. R and F, the wheel or a pinch zooms.

const Gestures := preload("res://addons/sky_director/ui/camera_gestures.gd")
const NEAREST_METRES := 14.0
const FARTHEST_METRES := 420.0
## At the nearest and the farthest zoom.
const PITCH_DEGREES := Vector2(38.0, 52.0)
const RANGE_METRES := 150.0
const FIELD_OF_VIEW := 45.0
## What an orthographic camera stands back by besides, so that no roof is behind it.
const CLEARANCE_METRES := 50.0
const EASING_SECONDS := 0.15
const PICTURES_A_SECOND := 0.8
const RADIANS_A_SECOND := 1.5
const RADIANS_A_PIXEL := 0.005
## Zoom is in doublings of the distance.
const ZOOM_A_SECOND := 1.5
const ZOOM_A_NOTCH := 0.25
const ZOOM_A_PIXEL := 0.006

## The point that it looks at.
var target := Vector3.ZERO
var yaw := 0.5
## The distance from the target that it eases to.
var metres := 200.0:
	set(value):
		metres = clampf(value, NEAREST_METRES, FARTHEST_METRES)

var _shown_metres := metres


func _ready() -> void:
	fov = FIELD_OF_VIEW
	var gestures := Gestures.new()
	gestures.looked.connect(_drag)
	gestures.moved.connect(_on_two_fingers)
	add_child(gestures)
	finish_zoom()
	make_current()


func _process(delta: float) -> void:
	if current and not get_viewport().gui_get_focus_owner() is LineEdit:
		_pan(Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S)).limit_length() * PICTURES_A_SECOND * delta)
		yaw += _axis(KEY_Q, KEY_E) * RADIANS_A_SECOND * delta
		_zoom_out(_axis(KEY_R, KEY_F) * ZOOM_A_SECOND * delta)
	_shown_metres *= (metres / _shown_metres) ** (1.0 - exp(-delta / EASING_SECONDS))
	_place()


func _unhandled_input(event: InputEvent) -> void:
	# A finger also comes as an emulated mouse.
	if event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	var button := event as InputEventMouseButton
	var motion := event as InputEventMouseMotion
	if button and button.pressed and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		var notches := button.factor if button.factor else 1.0
		_zoom_out(notches * (ZOOM_A_NOTCH if button.button_index == MOUSE_BUTTON_WHEEL_DOWN else -ZOOM_A_NOTCH))
	elif motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		yaw -= motion.relative.x * RADIANS_A_PIXEL
	elif motion and motion.button_mask:
		_drag(-motion.relative)
	elif event is InputEventMagnifyGesture:
		metres /= (event as InputEventMagnifyGesture).factor
	elif event is InputEventPanGesture:
		_zoom_out((event as InputEventPanGesture).delta.y * ZOOM_A_NOTCH / 4.0)


## Goes to [member metres] at once.
func finish_zoom() -> void:
	_shown_metres = metres
	_place()


## Both projections show the same height of picture at the target, so a switch keeps the framing.
func _place() -> void:
	var zoom := log(_shown_metres / NEAREST_METRES) / log(FARTHEST_METRES / NEAREST_METRES)
	var is_orthographic := projection == PROJECTION_ORTHOGONAL
	var back := _shown_metres + (CLEARANCE_METRES if is_orthographic else 0.0)
	basis = Basis.from_euler(Vector3(-deg_to_rad(lerpf(PITCH_DEGREES.x, PITCH_DEGREES.y, zoom)), yaw, 0.0))
	position = target + basis.z * back
	size = 2.0 * _shown_metres * tan(deg_to_rad(fov / 2.0))
	near = _shown_metres * 0.02
	# An orthographic camera's shadows are spread over all of its depth.
	far = back + size if is_orthographic else 6000.0


## By a share of the picture's height, right and down.
func _pan(pictures: Vector2) -> void:
	var step := Vector3(pictures.x, 0.0, pictures.y / basis.z.y).rotated(Vector3.UP, yaw) * size
	target = (target + step).limit_length(RANGE_METRES)


func _drag(pixels: Vector2) -> void:
	_pan(pixels / get_viewport().get_visible_rect().size.y)


func _on_two_fingers(pixels: Vector3) -> void:
	yaw += pixels.x * RADIANS_A_PIXEL
	_zoom_out(pixels.z * ZOOM_A_PIXEL)


func _zoom_out(doublings: float) -> void:
	metres *= 2.0 ** doublings


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
