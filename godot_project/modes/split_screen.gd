extends CanvasLayer
## Two views of one world, each in a SubViewport. The director finds their cameras, as its own viewport has none.

const RAINY_AREA := &"dewgrass_meadow"

var director: SkyDirector
## Where each camera stands.
var places: Array[Node3D] = []

var _halves := BoxContainer.new()
var _has_forced_rain := false


func _ready() -> void:
	layer = -1
	_halves.set_anchors_preset(Control.PRESET_FULL_RECT)
	_halves.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_halves.resized.connect(func() -> void: _halves.vertical = _halves.size.y > _halves.size.x)
	add_child(_halves)
	for place in places:
		_add_view(place)
	while get_viewport().get_camera_3d():
		get_viewport().get_camera_3d().clear_current(false)
	# It never rains in the dunes, so this sets the views apart. A GM's choice of weather is left alone.
	if multiplayer.is_server() and RAINY_AREA in director.get_areas() and not director.is_weather_forced(RAINY_AREA):
		director.force_weather(&"rain", RAINY_AREA)
		_has_forced_rain = true


## Gives the meadow its own weather back, unless a GM has chosen another since.
func release_rain() -> void:
	var is_ours := _has_forced_rain and multiplayer.is_server() and RAINY_AREA in director.get_areas()
	if is_ours and director.get_weather(RAINY_AREA) == &"rain":
		director.release_weather(RAINY_AREA)


func _add_view(place: Node3D) -> void:
	var camera := Camera3D.new()
	camera.transform = place.global_transform
	camera.fov = 65.0
	camera.near = 0.1
	camera.far = 6000.0
	var view := SubViewport.new()
	view.msaa_3d = get_viewport().msaa_3d
	view.audio_listener_enable_3d = place == places[0]
	view.add_child(camera)
	var half := SubViewportContainer.new()
	half.stretch = true
	half.mouse_filter = Control.MOUSE_FILTER_IGNORE
	half.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	half.size_flags_vertical = Control.SIZE_EXPAND_FILL
	half.add_child(view)
	_halves.add_child(half)
