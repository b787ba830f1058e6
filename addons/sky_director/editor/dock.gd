@tool
extends VBoxContainer
## The Sky dock: it steers the open scene's sky or the running game's, and edits the world.

const Forecast := preload("forecast.gd")
const GameLink := preload("game_link.gd")
const GmPanel := preload("../ui/gm_panel.gd")
const WorldTab := preload("world_tab.gd")
const REFRESH_SECONDS := 0.25

var link: GameLink

var _seconds_to_refresh := 0.0

@onready var world_tab: WorldTab = %World
@onready var _panel: GmPanel = %GmPanel
@onready var _steer_game: CheckButton = %SteerGame


func _ready() -> void:
	set_process(not is_part_of_edited_scene())
	(%AddDirector as Button).pressed.connect(_add_director)
	_panel.command_sent.connect(_on_command_sent)


func _process(delta: float) -> void:
	_seconds_to_refresh -= delta
	if _seconds_to_refresh > 0.0:
		return
	_seconds_to_refresh = REFRESH_SECONDS
	var scene := EditorInterface.get_edited_scene_root()
	var in_scene := SkyDirector.find(scene)
	world_tab.follow(in_scene)
	if not is_visible_in_tree():
		return
	link.ask()
	_steer_game.visible = link.mirror != null
	_steer_game.tooltip_text = link.problem
	_panel.director = link.mirror if _steer_game.button_pressed else null
	var steered := _panel.director if _panel.director else in_scene
	(%Empty as Control).visible = not steered
	(%AddDirector as Button).disabled = not scene
	(%Tabs as Control).visible = steered != null
	(%Forecast as Forecast).show_for(steered)


func _on_command_sent(command: String) -> void:
	if _panel.director:
		link.send(command)


func _add_director() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene or SkyDirector.find(scene):
		return
	var director := SkyDirector.new()
	director.name = "SkyDirector"
	var undo := EditorInterface.get_editor_undo_redo()
	undo.create_action("Add SkyDirector", UndoRedo.MERGE_DISABLE, scene)
	undo.add_do_method(scene, &"add_child", director, true)
	undo.add_do_property(director, &"owner", scene)
	undo.add_do_reference(director)
	undo.add_undo_method(scene, &"remove_child", director)
	undo.commit_action()
	EditorInterface.edit_node(director)
	_seconds_to_refresh = 0.0
