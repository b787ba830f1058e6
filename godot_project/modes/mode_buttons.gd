extends HFlowContainer
## A button for each of the demo's modes, and the strategy camera's switch of projection.

const Modes := preload("modes.gd")

@export var modes: Modes

var _buttons: Array[Button] = []

@onready var _orthographic := CheckBox.new()


func _ready() -> void:
	for title: String in Modes.Mode:
		var button := Button.new()
		button.text = title.capitalize()
		button.name = button.text
		button.toggle_mode = true
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.pressed.connect(modes.choose.bind(Modes.Mode[title]))
		add_child(button)
		_buttons.append(button)
	_orthographic.text = "Orthographic"
	_orthographic.name = _orthographic.text
	_orthographic.toggled.connect(modes.set_orthographic)
	add_child(_orthographic)
	modes.changed.connect(_show_mode)
	_show_mode()


func _show_mode() -> void:
	for mode in _buttons.size():
		_buttons[mode].set_pressed_no_signal(mode == modes.mode)
	_orthographic.visible = modes.mode == Modes.Mode.TOWN
	_orthographic.set_pressed_no_signal(modes.is_orthographic)
