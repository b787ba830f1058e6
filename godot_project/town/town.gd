extends Node3D
## A market town on the plain east of the dunes. It builds itself when it enters the tree.

const Batch := preload("../arena/batch.gd")
const Greenery := preload("greenery.gd")
const House := preload("house.gd")
const Materials := preload("materials.gd")
const Plan := preload("plan.gd")
const Streets := preload("streets.gd")
const Terrain := preload("../arena/terrain.gd")
## The storeys of each design of house. The later ones stand nearer the square.
const STOREYS: Array[int] = [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3]
## From the middle of a block to the middle of a house.
const SETBACK_METRES := 11.0

var terrain: Terrain

var _greenery := Greenery.new()
var _random := RandomNumberGenerator.new()
var _walls := Materials.weathered({&"snow": 0.9})
var _glass := Materials.lit_glass()


func _ready() -> void:
	position = terrain.ground_at(Terrain.TOWN)
	_random.seed = 4
	add_child(Streets.new())
	_add_dwellings()
	_add_church()
	_greenery.terrain = terrain
	add_child(_greenery)
	add_child(SkyLantern.new())


func _add_dwellings() -> void:
	var places: Array[Array] = []
	places.resize(STOREYS.size())
	for block in Plan.blocks():
		if block in [Plan.SQUARE, Plan.CHURCHYARD]:
			continue
		var is_outskirts := maxi(absi(block.x), absi(block.y)) == Plan.BLOCKS_OUT
		for plot in _plots(block):
			if is_outskirts and _random.randf() < 0.22:
				_greenery.gardens.append(plot.origin)
			else:
				places[_random.randi_range(0, 7) + (0 if is_outskirts else 4)].append(plot)
		for tree in 2:
			_greenery.gardens.append(Plan.middle_of(block) + Vector3(tree * 6.0 - 3.0, 0.0, _random.randfn(0.0, 2.0)))
	# A farm at each end of the high street.
	for side: float in [-1.0, 1.0]:
		var farm := Vector3(side * 140.0, 0.0, Plan.BLOCK_METRES / 2.0)
		places[0].append(Transform3D(Basis(Vector3.UP, -side * PI / 2.0), farm))
	for design in STOREYS.size():
		var house := House.new(design)
		house.build_dwelling(design, STOREYS[design])
		_add_house(house, places[design])


## Three on each of two opposite sides, and one on each of the others.
func _plots(block: Vector2i) -> Array[Transform3D]:
	var plots: Array[Transform3D] = []
	for side in 4:
		var turn := Basis(Vector3.UP, (side + block.x + block.y) * PI / 2.0)
		for x: float in [_random.randf_range(-2.0, 2.0)] if side % 2 else [-9.9, 0.0, 9.9]:
			var offset := Vector3(x, -Plan.PAVEMENT_HEIGHT, SETBACK_METRES - _random.randf() * 0.6)
			plots.append(Transform3D(turn, Plan.middle_of(block) + turn * offset))
	return plots


func _add_church() -> void:
	var middle := Plan.middle_of(Plan.CHURCHYARD) + Vector3.DOWN * Plan.PAVEMENT_HEIGHT
	var church := House.new(0)
	church.build_church()
	_add_house(church, [Transform3D(Basis.IDENTITY, middle)])
	for z: float in [-10.0, 0.0, 10.0]:
		for x: float in [-11.0, 11.0]:
			_greenery.gardens.append(middle + Vector3(x, 0.0, z))


func _add_house(house: House, places: Array) -> void:
	Batch.add_to(self, house.body.commit(), places, _walls)
	var panes := Batch.add_to(self, house.lit_panes.commit(), places, _glass)
	panes.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
