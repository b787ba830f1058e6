extends PopupPanel
## An [OptionButton]'s items, for a finger. Godot's own list picks whichever item a scroll ends on.

const WIDTH := 280
const MOST_OF_SCREEN := 0.9


## It frees itself when it closes.
func open(option: OptionButton) -> void:
	var scroller := ScrollContainer.new()
	scroller.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroller.follow_focus = true
	var rows := VBoxContainer.new()
	rows.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for index in option.item_count:
		var row := Button.new()
		row.text = option.get_item_text(index)
		row.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		row.toggle_mode = true
		row.button_pressed = index == option.selected
		row.pressed.connect(_choose.bind(option, index))
		rows.add_child(row)
	scroller.add_child(rows)
	add_child(scroller)
	add_theme_stylebox_override(&"panel", option.get_popup().get_theme_stylebox(&"panel"))
	popup_hide.connect(queue_free)
	option.hidden.connect(hide)
	option.add_child(self)

	var width := WIDTH * get_theme_default_base_scale()
	for row: Control in rows.get_children():
		# A button that wraps needs its width to know its height.
		row.size.x = width
	var height := rows.get_combined_minimum_size().y + get_theme_stylebox(&"panel").get_minimum_size().y
	popup_centered_clamped(Vector2(width, height), MOST_OF_SCREEN)


## Godot closes a popup for a click outside it, but not for a touch.
func _input(event: InputEvent) -> void:
	var touch := event as InputEventScreenTouch
	if touch and touch.pressed and not get_visible_rect().has_point(touch.position):
		hide()


func _choose(option: OptionButton, index: int) -> void:
	hide()
	# A new world may have shortened the list meanwhile.
	if index < option.item_count:
		option.select(index)
		option.item_selected.emit(index)
