extends Node3D
## The GM arena: a valley with three areas, and the GM panel to steer its sky.

const FlyCamera := preload("fly_camera.gd")

@onready var _camera: FlyCamera = $Camera
@onready var _overlay: CanvasLayer = $Overlay


func _ready() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_4X
	for view: Node3D in $Views.get_children():
		var button := Button.new()
		button.text = view.name
		button.pressed.connect(_camera.fly_to.bind(view))
		%Places.add_child(button)
	_camera.global_transform = ($Views/Meadow as Node3D).global_transform


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_F1:
		_overlay.visible = not _overlay.visible
