extends Node
## All that Photo Mode borrows from the game. It takes it on entering the tree, and gives it back on leaving.

const Lens := preload("lens.gd")
const PhotoCamera := preload("photo_camera.gd")
const BORROWED: Array[StringName] = [&"preview_time", &"preview_weather", &"exposure", &"viewer"]
const QUALITY: Array[StringName] = [
	&"msaa_3d", &"screen_space_aa", &"use_taa", &"use_debanding", &"mesh_lod_threshold", &"positional_shadow_atlas_size"
]
## Practical attributes expose as f/16 at 1/100 s does.
const PRACTICAL_APERTURE_AND_SHUTTER := 16.0 * 16.0 * 100.0
const MOST_PIXELS_ACROSS := 16384
const SETTLING_FRAMES := 4
## What the director needs, once it has a new viewer, to find the ground that a high camera looks at.
const OPENING_FRAMES := 12
## In a scene with several views, the first one's rain is on this layer alone.
const FIRST_VIEW_LAYER := 1 << 22

var director: SkyDirector
var camera := PhotoCamera.new()
var shutter := Shutter.new()

var _before: Dictionary[StringName, Variant] = {}
var _game_camera: Camera3D
var _mouse_mode := Input.mouse_mode
var _has_frozen := false
var _attributes: CameraAttributes
var _opened_at_frame := Engine.get_frames_drawn()


func _init(sky: SkyDirector) -> void:
	director = sky
	camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(camera)


func _enter_tree() -> void:
	for property in BORROWED:
		_before[property] = director.get(property)
	_game_camera = get_viewport().get_camera_3d()
	if _game_camera:
		Lens.copy(_game_camera, camera)
		camera.transform = _game_camera.global_transform.orthonormalized()
		_attributes = _game_camera.attributes
	camera.current = true
	director.viewer = camera
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _exit_tree() -> void:
	freeze(false)
	Input.mouse_mode = _mouse_mode
	if is_instance_valid(_game_camera) and _game_camera.is_inside_tree():
		_game_camera.make_current()
	if is_instance_valid(director):
		for property in _before:
			var was: Variant = _before[property]
			director.set(property, was if typeof(was) != TYPE_OBJECT or is_instance_valid(was) else null)


## A game that others share cannot be held up.
func can_freeze() -> bool:
	var peer := multiplayer.multiplayer_peer
	return director.get_status().role == &"offline" and (not peer or peer is OfflineMultiplayerPeer)


## It leaves alone a game that was already paused.
func freeze(on: bool) -> void:
	if on and not get_tree().paused and can_freeze():
		get_tree().paused = true
		_has_frozen = true
	elif not on and _has_frozen:
		get_tree().paused = false
		_has_frozen = false


func expose(stops: float) -> void:
	director.exposure = _before[&"exposure"] * 2.0 ** stops


## A `blur` of 0 leaves the game's own depth of field.
func focus(metres: float, blur: float) -> void:
	Lens.set_attributes(camera, _attributes)
	if blur > 0.0:
		var lens := _practical_copy(_attributes if _attributes else camera.get_world_3d().camera_attributes)
		lens.dof_blur_amount = blur * 0.25
		lens.dof_blur_far_enabled = true
		lens.dof_blur_far_distance = metres * 1.15
		lens.dof_blur_far_transition = metres * 1.5
		lens.dof_blur_near_enabled = true
		lens.dof_blur_near_distance = metres * 0.8
		lens.dof_blur_near_transition = metres * 0.5
		camera.attributes = lens


## Physical attributes tie the blur to the exposure, so they give way to practical ones that expose alike.
static func _practical_copy(attributes: CameraAttributes) -> CameraAttributesPractical:
	if attributes is CameraAttributesPractical:
		return attributes.duplicate()
	var copy := CameraAttributesPractical.new()
	var physical := attributes as CameraAttributesPhysical
	if physical:
		for property: StringName in [&"exposure_multiplier", &"auto_exposure_enabled", &"auto_exposure_scale"]:
			copy.set(property, physical.get(property))
		var settings := physical.exposure_aperture ** 2.0 * physical.exposure_shutter_speed
		copy.exposure_sensitivity = physical.exposure_sensitivity * PRACTICAL_APERTURE_AND_SHUTTER / settings
	return copy


## Starts a picture of the 3D view alone, at `times` its size in pixels, which the [member shutter] will bring.
## Returns false if that is more than a texture can hold.
func start_picture(times: int) -> bool:
	var screen := get_viewport()
	var pixels := (
		Vector2i((screen.get_visible_rect().size * screen.get_stretch_transform().get_scale()).round()) * times
	)
	if maxi(pixels.x, pixels.y) > MOST_PIXELS_ACROSS:
		return false
	var view := SubViewport.new()
	view.size = pixels
	view.world_3d = screen.find_world_3d()
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	for property in QUALITY:
		view.set(property, screen.get(property))
	var twin := Camera3D.new()
	Lens.copy(camera, twin)
	twin.cull_mask |= FIRST_VIEW_LAYER
	twin.transform = camera.transform
	twin.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	view.add_child(twin)
	add_child(view)
	_develop(view)
	return true


func _develop(view: SubViewport) -> void:
	while Engine.get_frames_drawn() < _opened_at_frame + OPENING_FRAMES:
		await RenderingServer.frame_post_draw
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	for frame in SETTLING_FRAMES:
		await RenderingServer.frame_post_draw
	view.queue_free()
	shutter.picture_taken.emit(view.get_texture().get_image() if is_inside_tree() else null)


## It is counted by reference, so that a game may free Photo Mode as soon as it has its picture.
class Shutter:
	extends RefCounted
	## With null if the picture was given up.
	signal picture_taken(image: Image)
