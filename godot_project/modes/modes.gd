extends Node
## Switches between the demo's ways of looking: the valley's free camera, the town, the cart and split screen.

signal changed
signal town_built

enum Mode { VALLEY, TOWN, CART, SPLIT }

const CartRide := preload("cart_ride.gd")
const SplitScreen := preload("split_screen.gd")
const StrategyCamera := preload("strategy_camera.gd")
const Terrain := preload("../arena/terrain.gd")
const Town := preload("../town/town.gd")

@export var director: SkyDirector
@export var terrain: Terrain
@export var fly_camera: Camera3D
@export var split_places: Array[Node3D] = []

var mode := Mode.VALLEY
## Of the strategy camera.
var is_orthographic := false:
	set = set_orthographic
## What the mode has added to the scene, which is nothing in the valley.
var rig: Node

var _town: Town


func choose(new_mode: Mode) -> void:
	if new_mode != mode:
		_leave()
		mode = new_mode
		_enter()
	changed.emit()


func set_orthographic(on: bool) -> void:
	is_orthographic = on
	if rig is StrategyCamera:
		(rig as Camera3D).projection = Camera3D.PROJECTION_ORTHOGONAL if on else Camera3D.PROJECTION_PERSPECTIVE
	changed.emit()


func _leave() -> void:
	if rig is SplitScreen:
		(rig as SplitScreen).release_rain()
	if rig:
		rig.get_parent().remove_child(rig)
		rig.queue_free()
		rig = null


func _enter() -> void:
	fly_camera.process_mode = PROCESS_MODE_INHERIT if mode == Mode.VALLEY else PROCESS_MODE_DISABLED
	match mode:
		Mode.VALLEY:
			fly_camera.make_current()
		Mode.TOWN:
			rig = StrategyCamera.new()
			set_orthographic(is_orthographic)
			_find_or_build_town().add_child(rig)
		Mode.CART:
			rig = CartRide.new()
			_find_or_build_town().add_child(rig)
		Mode.SPLIT:
			var screen := SplitScreen.new()
			screen.director = director
			screen.places = split_places
			rig = screen
			add_child(rig)


## It is built on first use, which keeps it out of the demo's start-up.
func _find_or_build_town() -> Town:
	if not _town:
		_town = Town.new()
		_town.name = "Town"
		_town.terrain = terrain
		add_child(_town)
		town_built.emit()
	return _town
