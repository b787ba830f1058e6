@tool
extends PanelContainer
## What the panels share: a limit to their size, a way in for keyboard and gamepad, and colours that a theme can set.

const Fit := preload("fit.gd")
## Under the theme type SkyPanel, or in the editor its own.
const COLORS: Dictionary[StringName, Color] = {&"warning_color": Color("ffcc73"), &"error_color": Color("ff806b")}

## The size past which it wraps or scrolls, if that is before the edge of the screen. An axis of 0 has no limit.
@export var size_limit := Vector2.ZERO


## Gives the focus to the first control, so that arrows or a D-pad go on from there.
func focus_first() -> void:
	for control: Control in find_children("*", "Control", true, false):
		var is_usable: bool = control.focus_mode == FOCUS_ALL and not control.get(&"disabled")
		if is_usable and control.is_visible_in_tree():
			control.grab_focus()
			return


## Godot's default ui_accept has no gamepad button.
func _input(event: InputEvent) -> void:
	var pad := event as InputEventJoypadButton
	if not pad or pad.button_index != JOY_BUTTON_A or pad.is_action(&"ui_accept") or Engine.is_editor_hint():
		return
	var focused := get_viewport().gui_get_focus_owner()
	if focused and is_ancestor_of(focused):
		get_viewport().set_input_as_handled()
		var accept := InputEventAction.new()
		accept.action = &"ui_accept"
		accept.pressed = pad.pressed
		Input.parse_input_event(accept)


func _color(color_name: StringName) -> Color:
	for type: StringName in [&"SkyPanel", &"Editor"]:
		if has_theme_color(color_name, type):
			return get_theme_color(color_name, type)
	return COLORS[color_name]
