@tool
extends LineEdit
## A line for typing commands. Up and Down walk through the earlier ones.

signal command_entered(command: String)

const REMEMBERED := 100

var _history: Array[String] = []
## An index into the history, or its size for the line that is being typed.
var _shown := 0
var _draft := ""


func _ready() -> void:
	text_submitted.connect(_on_submitted)


func _gui_input(event: InputEvent) -> void:
	if not event is InputEventKey:
		return
	if event.is_action_pressed(&"ui_up", true):
		_recall(_shown - 1)
	elif event.is_action_pressed(&"ui_down", true):
		_recall(_shown + 1)


func _recall(index: int) -> void:
	if index < 0 or index > _history.size():
		return
	if _shown == _history.size():
		_draft = text
	_shown = index
	text = _history[index] if index < _history.size() else _draft
	caret_column = text.length()
	accept_event()


func _on_submitted(command: String) -> void:
	if command.strip_edges().is_empty():
		return
	_history.erase(command)
	_history.append(command)
	if _history.size() > REMEMBERED:
		_history.pop_front()
	_shown = _history.size()
	clear()
	command_entered.emit(command)
