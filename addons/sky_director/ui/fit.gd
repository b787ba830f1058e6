@tool
extends RefCounted
## Keeps controls within the screen.

## In pixels, between a panel and the edge of the screen that it grows toward.
const GAP := 12.0
## In pixels. A panel in any less room would be of no use, so it overflows instead.
const LEAST_ROOM := Vector2(200, 160)
## In pixels, so that a button fits in the narrowest panel.
const WIDEST_BUTTON := 200.0
## How much of a change in size moves a control's left or top side.
const NEAR_SHARE: Dictionary[Control.GrowDirection, float] = {
	Control.GROW_DIRECTION_BEGIN: 1.0, Control.GROW_DIRECTION_END: 0.0, Control.GROW_DIRECTION_BOTH: 0.5
}


## How large a control can grow, from where it is anchored, before it leaves the screen.
static func room(control: Control) -> Vector2:
	var parent := control.get_parent()
	if parent is MarginContainer:
		var margin := func(side: String) -> int: return (parent as Control).get_theme_constant("margin_" + side)
		var margins := Vector2(margin.call("left") + margin.call("right"), margin.call("top") + margin.call("bottom"))
		return room(parent as Control) - margins
	if parent is Container:
		return room(parent as Control)
	var parent_to_screen := control.get_global_transform_with_canvas() * control.get_transform().affine_inverse()
	var screen := parent_to_screen.affine_inverse() * control.get_viewport_rect().grow(-GAP)
	var found := Vector2(
		_room_along(control, Vector2.AXIS_X, control.grow_horizontal, screen),
		_room_along(control, Vector2.AXIS_Y, control.grow_vertical, screen)
	)
	return found.max(LEAST_ROOM)


## An axis of 0 in `limit` has none.
static func limited_room(control: Control, limit: Vector2) -> Vector2:
	return room(control).min(Vector2(limit.x if limit.x else INF, limit.y if limit.y else INF))


## Moving a control fixes its size of the moment in its offsets, and those would keep it from shrinking.
static func trim_offsets(control: Control, axis: int, most: float) -> void:
	var near_side := axis as Side
	var far_side := (axis + 2) as Side
	var excess := control.get_offset(far_side) - control.get_offset(near_side) - most
	var is_stretched := control.get_anchor(near_side) != control.get_anchor(far_side)
	if excess <= 0.0 or is_stretched or control.get_parent() is Container or Engine.is_editor_hint():
		return
	var grow := control.grow_vertical if axis == Vector2.AXIS_Y else control.grow_horizontal
	var near_share: float = NEAR_SHARE[grow]
	control.set_offset(near_side, control.get_offset(near_side) + excess * near_share)
	control.set_offset(far_side, control.get_offset(far_side) - excess * (1.0 - near_share))


## Makes a row wide enough for one line, or wraps it and its labels at `most_width`.
static func wrap_row(row: HFlowContainer, most_width: float) -> void:
	var separation := row.get_theme_constant(&"h_separation")
	var width := 0.0
	for child: Control in row.get_children():
		if child is Label:
			(child as Label).autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
			child.custom_minimum_size.x = minf(_text_width(child as Label), most_width)
		if child.visible:
			width += child.get_combined_minimum_size().x + separation
	row.custom_minimum_size.x = clampf(width - separation, 0.0, most_width)


## Wraps the text of a button that would otherwise widen its panel.
static func wrap_button(button: Button) -> void:
	var widest := WIDEST_BUTTON * button.get_theme_default_base_scale()
	if button.get_minimum_size().x > widest:
		button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		button.custom_minimum_size.x = widest


static func _room_along(control: Control, axis: int, grow: Control.GrowDirection, screen: Rect2) -> float:
	var near_side := axis as Side
	var far_side := (axis + 2) as Side
	var area := control.get_parent_area_size()[axis]
	var begin := control.get_anchor(near_side) * area + control.get_offset(near_side)
	var end := control.get_anchor(far_side) * area + control.get_offset(far_side)
	if control.get_anchor(near_side) != control.get_anchor(far_side):
		return end - begin
	var scale := absf(control.scale[axis])
	if grow == Control.GROW_DIRECTION_END:
		return (screen.end[axis] - begin) / scale
	if grow == Control.GROW_DIRECTION_BEGIN:
		return (end - screen.position[axis]) / scale
	var middle := (begin + end) / 2.0
	return 2.0 * minf(middle - screen.position[axis], screen.end[axis] - middle) / scale


## A label that wraps does not tell how wide it would be on one line.
static func _text_width(label: Label) -> float:
	var font_size := label.get_theme_font_size(&"font_size")
	var text := label.get_theme_font(&"font").get_string_size(label.text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size)
	return ceilf(text.x + label.get_theme_stylebox(&"normal").get_minimum_size().x)
