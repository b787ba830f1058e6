extends RefCounted
## Where the town's streets and blocks are, in metres from the middle of its square.

const BLOCKS_OUT := 2
## From the middle of one street to the middle of the next.
const BLOCK_METRES := 40.0
const STREET_METRES := 7.0
## What a block's pavement leaves for houses.
const PLOT_METRES := 29.6
const STREET_HEIGHT := 0.1
const PAVEMENT_HEIGHT := 0.22
const SQUARE := Vector2i.ZERO
const CHURCHYARD := Vector2i(0, -1)
## The corners of a round of the streets, which passes the square.
const ROUND: Array[Vector2] = [
	Vector2(-20, 20), Vector2(60, 20), Vector2(60, -60), Vector2(-60, -60), Vector2(-60, 60), Vector2(-20, 60)
]


## A grid without its corners.
static func blocks() -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for z in range(-BLOCKS_OUT, BLOCKS_OUT + 1):
		for x in range(-BLOCKS_OUT, BLOCKS_OUT + 1):
			if mini(absi(x), absi(z)) < BLOCKS_OUT:
				found.append(Vector2i(x, z))
	return found


static func middle_of(block: Vector2i) -> Vector3:
	return Vector3(block.x * BLOCK_METRES, PAVEMENT_HEIGHT, block.y * BLOCK_METRES)
