extends Node3D
## The GM arena: a valley with three areas, and the GM panel to steer its sky.

const Fit := preload("res://addons/sky_director/ui/fit.gd")
const SkyPanel := preload("res://addons/sky_director/ui/panel.gd")
const Touch := preload("res://addons/sky_director/ui/touch.gd")
const FlyCamera := preload("fly_camera.gd")
const Terrain := preload("arena/terrain.gd")
const SHIPPED := "res://addons/sky_director/data/worlds/%s.json"
const WORLDS: Array[String] = ["earth", "caravan", "city", "mars", "airless", "two_moons"]
## The colour of the ground in the worlds where nothing grows.
const BARREN: Dictionary[String, Color] = {"mars": Color("a5683f"), "airless": Color("77767a")}
## Each has a button of the same name in the menu.
const PANELS: Array[String] = ["GmPanel", "ClockBar", "Bar", "Lobby"]
## A smaller window shows one panel at a time.
const ROOM_FOR_ALL := Vector2(1000, 560)
const GM_PANEL_WIDTH := 340.0
const LEAST_GM_PANEL_WIDTH := 280.0
const HINT := "Right mouse: look   WASD: fly   F1: hide"
const TOUCH_HINT := "Drag: look   Two fingers: fly"

var _world := WORLDS[0]
var _shows_one_panel := false

@onready var _director: SkyDirector = $SkyDirector
@onready var _camera: FlyCamera = $Camera
@onready var _overlay: CanvasLayer = $Overlay
@onready var _menu: Control = $Overlay/Menu
@onready var _worlds: OptionButton = %Worlds
@onready var _valley_file := _director.world_file


func _ready() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_4X
	# A phone's own pixels are too small to read or to touch.
	if OS.has_feature("mobile") or OS.has_feature("web"):
		get_window().content_scale_factor = DisplayServer.screen_get_scale()
	for panel in PANELS:
		_menu_button(panel).toggled.connect(_show_panel.bind(panel))
		_menu_button(panel).button_pressed = true
	(%OpenPhoto as Button).pressed.connect(_set_photo_mode.bind(true))
	for world in WORLDS:
		_worlds.add_item(world.capitalize())
	_worlds.item_selected.connect(_on_world_selected)
	for area: AreaWeather in $Areas.get_children():
		area.set_meta(&"id", area.area)
	for view: Node3D in $Views.get_children():
		var button := Button.new()
		button.text = view.name
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		button.pressed.connect(_camera.fly_to.bind(view))
		%Places.add_child(button)
	_camera.global_transform = ($Views/Meadow as Node3D).global_transform
	%PhotoMode.closed.connect(_set_photo_mode.bind(false))
	_director.world_changed.connect(_show_world)
	multiplayer.peer_connected.connect(_on_peer_connected)


func _process(_delta: float) -> void:
	var screen := get_viewport().get_visible_rect().size
	var is_small := screen.x < ROOM_FOR_ALL.x or screen.y < ROOM_FOR_ALL.y
	if is_small != _shows_one_panel:
		_shows_one_panel = is_small
		for panel in PANELS:
			_menu_button(panel).button_pressed = not is_small or panel == "ClockBar"
	(%FlyingHint as Label).text = TOUCH_HINT if ($Overlay/Menu/Touch as Touch).is_in_use else HINT
	_arrange_panels(screen)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_F1:
		_overlay.visible = not _overlay.visible
	elif event.is_pressed() and (event as InputEventKey).keycode == KEY_P:
		_set_photo_mode(true)


func _menu_button(panel: String) -> Button:
	return _menu.get_node("Row/" + panel)


func _show_panel(on: bool, panel: String) -> void:
	(_overlay.get_node(panel) as Control).visible = on
	for other in PANELS:
		if on and _shows_one_panel and other != panel:
			_menu_button(other).button_pressed = false


## Each panel keeps itself on the screen. This keeps them off each other.
func _arrange_panels(screen: Vector2) -> void:
	var gm_panel: SkyPanel = $Overlay/GmPanel
	var clock_bar: SkyPanel = $Overlay/ClockBar
	var places: Control = $Overlay/Bar
	var below_menu := _menu.get_rect().end.y + Fit.GAP
	var beside_menu := _menu.position.x - 2.0 * Fit.GAP
	var is_beside := beside_menu >= LEAST_GM_PANEL_WIDTH
	gm_panel.offset_top = Fit.GAP if is_beside else below_menu
	gm_panel.offset_right = Fit.GAP + minf(GM_PANEL_WIDTH, beside_menu if is_beside else screen.x - 2.0 * Fit.GAP)
	gm_panel.size_limit.y = clock_bar.position.y - 2.0 * Fit.GAP if clock_bar.visible else 0.0
	clock_bar.size_limit.x = places.position.x - 2.0 * Fit.GAP if places.visible else 0.0
	($Overlay/Lobby as Control).offset_top = below_menu
	Fit.wrap_row(%Places as HFlowContainer, Fit.room(places).x)
	# An upright screen has no room for the picture beside the controls, so the controls keep to the upper half.
	(%PhotoMode as SkyPanel).size_limit.y = screen.y / 2.0 if screen.y > screen.x else 0.0


func _set_photo_mode(on: bool) -> void:
	_overlay.visible = not on
	_camera.set_process(not on)
	(%PhotoMode as Control).visible = on


## The server names the world, and each player loads their own copy of it.
@rpc("call_local", "reliable")
func choose_world(world: String) -> void:
	if not world in WORLDS or world == _world:
		return
	# Not every world has the valley's areas, so they stand down until the new one is in.
	for area: AreaWeather in $Areas.get_children():
		area.area = &""
	_world = world
	_worlds.select(WORLDS.find(world))
	_director.world_file = _valley_file if world == "earth" else SHIPPED % world


func _show_world() -> void:
	for area: AreaWeather in $Areas.get_children():
		if area.get_meta(&"id") in _director.get_areas():
			area.area = area.get_meta(&"id")
	($Terrain as Terrain).set_barren(BARREN.get(_world, Color.TRANSPARENT))
	get_tree().call_group(&"living", &"set_visible", not _world in BARREN)


func _on_world_selected(index: int) -> void:
	if multiplayer.is_server():
		choose_world.rpc(WORLDS[index])
	else:
		_worlds.select(WORLDS.find(_world))


func _on_peer_connected(peer: int) -> void:
	if multiplayer.is_server():
		choose_world.rpc_id(peer, _world)
