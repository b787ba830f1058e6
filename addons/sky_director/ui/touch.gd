extends Node
## Lets a finger work the controls under this node's parent, and makes them large enough for one.
##
## Godot's controls know a finger only as an emulated mouse, which moves a slider and opens a list as soon as it lands.
## This waits to see whether the finger taps, scrolls or slides, and needs no emulation.

enum Gesture { TAP, SCROLL, SLIDE }

const ChoiceList := preload("choice_list.gd")
## In pixels: the least size of a target in WCAG's criterion 2.5.5.
const TARGET_SIZE := 44.0
## How far a tap may wander, in pixels.
const TAP_SLOP := 10.0

## Windows and Linux do not report a touch screen, so the first touch also sets this.
var is_in_use := DisplayServer.is_touchscreen_available()

var _finger := -1
var _gesture := Gesture.TAP
var _travel := Vector2.ZERO
var _has_taken_mouse_press := false


func _ready() -> void:
	_adopt(get_parent())


func _input(event: InputEvent) -> void:
	if event is InputEventScreenTouch and not is_in_use:
		is_in_use = true
		_adopt(get_parent())
	if event is InputEventMouseButton and event.device == InputEvent.DEVICE_ID_EMULATION:
		if event.is_pressed():
			_has_taken_mouse_press = _takes_mouse_from(get_viewport().gui_get_hovered_control())
		if _has_taken_mouse_press:
			get_viewport().set_input_as_handled()


func _adopt(node: Node) -> void:
	if node is ScrollBar or (node is Window and node != get_parent()):
		return
	if not node.child_entered_tree.is_connected(_adopt):
		node.child_entered_tree.connect(_adopt)
		if node is Control:
			(node as Control).gui_input.connect(_on_gui_input.bind(node))
	if is_in_use and (node is BaseButton or node is Slider or node is LineEdit):
		var control := node as Control
		var least := TARGET_SIZE * control.get_theme_default_base_scale()
		control.custom_minimum_size = control.custom_minimum_size.maxf(least)
	for child in node.get_children():
		_adopt(child)


## A line that is being edited keeps the mouse, which places its caret.
func _takes_mouse_from(control: Control) -> bool:
	if not control or (control is LineEdit and (control as LineEdit).is_editing()):
		return false
	return control.child_entered_tree.is_connected(_adopt)


func _on_gui_input(event: InputEvent, control: Control) -> void:
	# A touch that is emulated comes with a real click.
	if event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	var touch := event as InputEventScreenTouch
	var drag := event as InputEventScreenDrag
	if touch or drag:
		control.accept_event()
	if touch and touch.pressed:
		_finger = touch.index
		_gesture = Gesture.TAP
		_travel = Vector2.ZERO
	elif touch and touch.index == _finger:
		_finger = -1
		if _gesture == Gesture.TAP and not touch.canceled:
			_tap(control, touch.position)
	elif drag and drag.index == _finger:
		_drag(control, drag)


func _drag(control: Control, drag: InputEventScreenDrag) -> void:
	_travel += drag.relative
	if _gesture == Gesture.TAP and _travel.length() > TAP_SLOP * control.get_theme_default_base_scale():
		var is_sideways := absf(_travel.x) > absf(_travel.y)
		_gesture = Gesture.SLIDE if control is HSlider and is_sideways else Gesture.SCROLL
	if _gesture == Gesture.SLIDE:
		_slide(control as HSlider, drag.position.x)
	elif _gesture == Gesture.SCROLL:
		_scroll(control, -drag.relative.y)


func _tap(control: Control, at: Vector2) -> void:
	if control.focus_mode == Control.FOCUS_NONE or control.get(&"disabled"):
		return
	control.grab_focus(true)
	if control is OptionButton:
		var list := ChoiceList.new()
		var touch: Node = (get_script() as GDScript).new()
		touch.set(&"is_in_use", true)
		list.add_child(touch)
		list.open(control as OptionButton)
	elif control is BaseButton:
		var button := control as BaseButton
		button.button_pressed = button.toggle_mode and not button.button_pressed
		button.pressed.emit()
	elif control is HSlider:
		_slide(control as HSlider, at.x)
	elif control is LineEdit:
		(control as LineEdit).edit()


func _slide(slider: HSlider, x: float) -> void:
	if slider.editable:
		var grabber := slider.get_theme_icon(&"grabber").get_width()
		var along := (x - grabber / 2.0) / (slider.size.x - grabber)
		slider.ratio = 1.0 - along if slider.is_layout_rtl() else along


## What the innermost scroll bar cannot take goes to the next one out.
func _scroll(from: Control, pixels: float) -> void:
	var control := from
	while control:
		if control is ScrollContainer or control is RichTextLabel:
			var bar: VScrollBar = control.call(&"get_v_scroll_bar")
			var before := bar.value
			bar.value += pixels
			pixels -= bar.value - before
		control = control.get_parent_control()
