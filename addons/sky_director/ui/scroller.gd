@tool
extends ScrollContainer
## The part of a panel that scrolls. It is as tall as its content, for as long as the panel has room.

const Fit := preload("fit.gd")
const SkyPanel := preload("panel.gd")
## In pixels, so that a row and a part of the next always show.
const LEAST_HEIGHT := 64.0

@export var panel: SkyPanel

@onready var _content: Control = get_child(0)


func _ready() -> void:
	_content.minimum_size_changed.connect(_fit)


## No one signal tells of every change to the room: the window, the anchors and any ancestor all count.
func _process(_delta: float) -> void:
	_fit()


func _fit() -> void:
	if not is_visible_in_tree():
		return
	var panel_room := Fit.limited_room(panel, panel.size_limit).y
	Fit.trim_offsets(panel, Vector2.AXIS_Y, panel_room)
	var rest_of_panel := panel.get_minimum_size().y - get_combined_minimum_size().y
	var room := maxf(panel_room - rest_of_panel, LEAST_HEIGHT)
	custom_minimum_size.y = minf(_content.get_combined_minimum_size().y + get_minimum_size().y, floorf(room))
