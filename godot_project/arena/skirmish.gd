extends Node3D
## A fight in the dunes, whose warnings must be read in any weather.

const Figure := preload("figure.gd")
const Terrain := preload("terrain.gd")
const WIND_UP_SECONDS := 2.5

@export var terrain: Terrain


func _ready() -> void:
	_figure(Vector2(116.0, 18.5), Color("35609c"), "You", false)
	var raider := _figure(Vector2(122.5, 13.0), Color("7a3f8c"), "Raider", true)
	_figure(Vector2(143.0, 10.0), Color("8c3f3f"), "Archer", true)
	var sweep := _mark(Vector2(raider.position.x, raider.position.z), SkyTelegraph.SHAPE_CONE, 6.0)
	sweep.rotation.y = 2.1
	var blast := _mark(Vector2(123.0, 20.5), SkyTelegraph.SHAPE_CIRCLE, 2.4)
	_mark(Vector2(116.0, 18.5), SkyTelegraph.SHAPE_CIRCLE, 1.0).preview = true
	for telegraph: SkyTelegraph in [sweep, blast]:
		create_tween().set_loops().tween_property(telegraph, ^"progress", 1.0, WIND_UP_SECONDS).from(0.0)


func _figure(at: Vector2, cloak: Color, title: String, hostile: bool) -> Node3D:
	var figure := Figure.new()
	figure.position = terrain.ground_at(at)
	figure.cloak = cloak
	figure.title = title
	figure.hostile = hostile
	add_child(figure)
	return figure


func _mark(at: Vector2, shape: int, length: float) -> SkyTelegraph:
	var telegraph := SkyTelegraph.new()
	telegraph.position = terrain.ground_at(at)
	telegraph.shape = shape
	telegraph.length = length
	add_child(telegraph)
	return telegraph
