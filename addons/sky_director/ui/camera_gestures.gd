extends Node
## Reads the fingers that land outside every control: one looks, and two slide or pinch.

## The view follows the finger, so this is opposite to its motion.
signal looked(pixels: Vector2)
## Along the camera's own axes. Spreading two fingers goes forward.
signal moved(pixels: Vector3)

var _fingers: Dictionary[int, Vector2] = {}


func _notification(what: int) -> void:
	# A finger that lifts during a pause is not heard of.
	if what == NOTIFICATION_PAUSED:
		_fingers.clear()


func _unhandled_input(event: InputEvent) -> void:
	var touch := event as InputEventScreenTouch
	if touch and touch.pressed and touch.device != InputEvent.DEVICE_ID_EMULATION:
		_fingers[touch.index] = touch.position


## A finger is followed from here, as a control that it crosses would take its events.
func _input(event: InputEvent) -> void:
	if event is InputEventScreenTouch:
		_fingers.erase((event as InputEventScreenTouch).index)
	var drag := event as InputEventScreenDrag
	if not drag or not drag.index in _fingers:
		return
	var before := _fingers[drag.index]
	var step := drag.position - before
	_fingers[drag.index] = drag.position
	if _fingers.size() == 1:
		looked.emit(-step)
	elif _fingers.size() == 2:
		var other: Vector2 = _fingers.values()[1 - _fingers.keys().find(drag.index)]
		var spread := other.distance_to(drag.position) - other.distance_to(before)
		moved.emit(Vector3(-step.x / 2.0, step.y / 2.0, -spread))
