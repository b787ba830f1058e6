## The day-night contract's figures, against which the caravan world is tested.

const PHASES := {
	"dawn": [12.0, 70.0, 0.8, 0.01, "ffb27a", "7c6f78", "e8aa86", "d9ad92"],
	"day": [55.0, -20.0, 1.3, 0.004, "fff1dc", "8a97a8", "93c0e8", "b8cad9"],
	"dusk": [9.0, -110.0, 0.7, 0.008, "ff9554", "6a5866", "c47a5e", "b0806c"],
	"night": [40.0, -150.0, 0.3, 0.009, "9fb4ff", "2b3450", "0c1322", "18203a"],
}
const PARTICLE_CAPS := [0, 200, 500, 800]


static func phase(id: String) -> Dictionary:
	var row: Array = PHASES[id]
	return {
		"toward": toward(row[0], row[1]),
		"energy": row[2],
		"fog_density": row[3],
		"light": Color(row[4]),
		"ambient": Color(row[5]),
		"sky": Color(row[6]),
		"fog": Color(row[7]),
	}


static func toward(elevation: float, azimuth: float) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.RIGHT, deg_to_rad(elevation)).rotated(Vector3.UP, -deg_to_rad(azimuth))
