extends Node3D
## The GM arena: a valley with three areas, a town, and the GM panel to steer its sky.

const FlyCamera := preload("fly_camera.gd")
const Modes := preload("modes/modes.gd")
const Terrain := preload("arena/terrain.gd")
const SHIPPED := "res://addons/sky_director/data/worlds/%s.json"
const WORLDS: Array[String] = ["earth", "caravan", "city", "mars", "airless", "two_moons"]
## The colour of the ground in the worlds where nothing grows.
const BARREN: Dictionary[String, Color] = {"mars": Color("a5683f"), "airless": Color("77767a")}

var _world := WORLDS[0]

@onready var _director: SkyDirector = $SkyDirector
@onready var _camera: FlyCamera = $Camera
@onready var _modes: Modes = $Modes
@onready var _overlay: CanvasLayer = $Overlay
@onready var _worlds: OptionButton = %Worlds
@onready var _valley_file := _director.world_file


func _ready() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_4X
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
		button.pressed.connect(_modes.choose.bind(Modes.Mode.VALLEY))
		button.pressed.connect(_camera.fly_to.bind(view))
		%Places.add_child(button)
	_camera.global_transform = ($Views/Meadow as Node3D).global_transform
	%PhotoMode.closed.connect(_set_photo_mode.bind(false))
	_director.world_changed.connect(_show_world)
	_modes.town_built.connect(_show_world)
	multiplayer.peer_connected.connect(_on_peer_connected)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_F1:
		_overlay.visible = not _overlay.visible
	elif event.is_pressed() and (event as InputEventKey).keycode == KEY_P:
		_set_photo_mode(true)


func _set_photo_mode(on: bool) -> void:
	# A photo is of one view.
	if on and _modes.mode == Modes.Mode.SPLIT:
		_modes.choose(Modes.Mode.VALLEY)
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
