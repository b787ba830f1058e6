extends Node3D
## A cloaked figure which can be named, and marked so that neither night nor fog hides it.

const MeshKit := preload("mesh_kit.gd")

@export var cloak := Color("35609c")
@export var marked := true
@export var title := ""
@export var hostile := false


func _ready() -> void:
	var kit := MeshKit.new(3)
	for side: float in [-1.0, 1.0]:
		var across := Vector3.RIGHT * side
		kit.cone(across * 0.1, across * 0.1 + Vector3.UP * 0.6, Vector2(0.07, 0.09), Color("33302e"), 10)
		kit.cone(across * 0.33 + Vector3.UP * 0.8, across * 0.18 + Vector3.UP * 1.38, Vector2(0.05, 0.08), cloak, 10)
	kit.cone(Vector3.UP * 0.5, Vector3.UP * 1.42, Vector2(0.3, 0.17), cloak, 16)
	kit.blob(Vector3.UP * 1.56, Vector3.ONE * 0.14, Color("d9a984"), 0.05)
	kit.cone(Vector3.UP * 1.63, Vector3.UP * 1.84, Vector2(0.3, 0.0), Color("b89a5c"), 16)
	var body := kit.add_to(self)
	if marked:
		body.add_child(SkyMarker.new())
	if title:
		var plate := SkyNameplate.new()
		plate.text = title
		plate.hostile = hostile
		plate.position.y = 2.05
		add_child(plate)
