extends CanvasLayer
## Lays out the demo's panels, and the menu that shows and hides them.

const Fit := preload("res://addons/sky_director/ui/fit.gd")
const Modes := preload("modes/modes.gd")
const SkyPanel := preload("res://addons/sky_director/ui/panel.gd")
const Touch := preload("res://addons/sky_director/ui/touch.gd")
## Each has a button of the same name in the menu.
const PANELS: Array[String] = ["GmPanel", "ClockBar", "Bar", "Lobby"]
## A smaller window shows one panel at a time.
const ROOM_FOR_ALL := Vector2(1000, 560)
const GM_PANEL_WIDTH := 340.0
const LEAST_GM_PANEL_WIDTH := 280.0
const HINTS: Dictionary[Modes.Mode, String] = {
	Modes.Mode.VALLEY: "Right mouse: look   WASD: fly   F1: hide",
	Modes.Mode.TOWN: "Drag: pan   Right mouse: turn   Wheel: zoom",
	Modes.Mode.CART: "Right mouse: look   F1: hide",
	Modes.Mode.SPLIT: "The meadow and the dunes   F1: hide",
}
const TOUCH_HINTS: Dictionary[Modes.Mode, String] = {
	Modes.Mode.VALLEY: "Drag: look   Two fingers: fly",
	Modes.Mode.TOWN: "Drag: pan   Two fingers: turn and zoom",
	Modes.Mode.CART: "Drag: look",
	Modes.Mode.SPLIT: "The meadow and the dunes",
}

@export var modes: Modes

var _shows_one_panel := false

@onready var _menu: Control = $Menu


func _ready() -> void:
	# A phone's own pixels are too small to read or to touch.
	if OS.has_feature("mobile") or OS.has_feature("web"):
		get_window().content_scale_factor = DisplayServer.screen_get_scale()
	for panel in PANELS:
		_menu_button(panel).toggled.connect(_show_panel.bind(panel))
	# A browser has no ENet.
	_menu_button("Lobby").visible = not OS.has_feature("web")
	for panel in PANELS:
		_menu_button(panel).button_pressed = _menu_button(panel).visible
		(get_node(panel) as Control).visible = _menu_button(panel).visible


func _process(_delta: float) -> void:
	var screen := get_viewport().get_visible_rect().size
	var is_small := screen.x < ROOM_FOR_ALL.x or screen.y < ROOM_FOR_ALL.y
	if is_small != _shows_one_panel:
		_shows_one_panel = is_small
		for panel in PANELS:
			_menu_button(panel).button_pressed = panel == "ClockBar" or (_menu_button(panel).visible and not is_small)
	(%FlyingHint as Label).text = (TOUCH_HINTS if ($Menu/Touch as Touch).is_in_use else HINTS)[modes.mode]
	_arrange_panels(screen)


func _menu_button(panel: String) -> Button:
	return _menu.get_node("Row/" + panel)


func _show_panel(on: bool, panel: String) -> void:
	(get_node(panel) as Control).visible = on
	for other in PANELS:
		if on and _shows_one_panel and other != panel:
			_menu_button(other).button_pressed = false


## Each panel keeps itself on the screen. This keeps them off each other.
func _arrange_panels(screen: Vector2) -> void:
	var gm_panel: SkyPanel = $GmPanel
	var clock_bar: SkyPanel = $ClockBar
	var places: Control = $Bar
	var below_menu := _menu.get_rect().end.y + Fit.GAP
	var beside_menu := _menu.position.x - 2.0 * Fit.GAP
	var is_beside := beside_menu >= LEAST_GM_PANEL_WIDTH
	gm_panel.offset_top = Fit.GAP if is_beside else below_menu
	gm_panel.offset_right = Fit.GAP + minf(GM_PANEL_WIDTH, beside_menu if is_beside else screen.x - 2.0 * Fit.GAP)
	gm_panel.size_limit.y = clock_bar.position.y - 2.0 * Fit.GAP if clock_bar.visible else 0.0
	clock_bar.size_limit.x = places.position.x - 2.0 * Fit.GAP if places.visible else 0.0
	($Lobby as Control).offset_top = below_menu
	Fit.wrap_row(%Places as HFlowContainer, Fit.room(places).x)
	# An upright screen has no room for the picture beside the controls, so the controls keep to the upper half.
	(%PhotoMode as SkyPanel).size_limit.y = screen.y / 2.0 if screen.y > screen.x else 0.0
