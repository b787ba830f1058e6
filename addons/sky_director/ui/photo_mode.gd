extends "panel.gd"
## Lets a player pose the sky and the camera, and take a picture. It is on while it is visible.
##
## It changes only what this machine shows, and puts all back when it is hidden or freed.

signal photo_saved(path: String)
## The player has closed it, which hides it.
signal closed

const Session := preload("photo_session.gd")
const Touch := preload("touch.gd")
const Words := preload("words.gd")
const HINT := "Right mouse, WASD, Q and E, or the sticks: fly"
const TOUCH_HINT := "Drag the view: look. Two fingers: fly"
const USUAL_FOCUS_METRES := 10.0
const LEAST_FOCUS_REACH_METRES := 200.0

## Empty finds the one that drives this panel's world.
@export var director: SkyDirector
@export_dir var folder := "user://photos"
## Pauses the tree on opening, in an offline game.
@export var freezes := true

var _session: Session

@onready var _time: HSlider = %Time
@onready var _weather: OptionButton = %Weather
@onready var _freeze: CheckButton = %Freeze
@onready var _notice: Label = %Notice
@onready var _capture: Button = %Capture


func _ready() -> void:
	visibility_changed.connect(_switch)
	tree_entered.connect(_switch, CONNECT_DEFERRED)
	tree_exiting.connect(_end)
	_time.value_changed.connect(func(minutes: float) -> void: _show_preset({"time": minutes / 60.0}))
	_weather.item_selected.connect(
		func(index: int) -> void: _show_preset({"weather": _weather.get_item_metadata(index)})
	)
	(%FieldOfView as Range).value_changed.connect(func(degrees: float) -> void: _session.camera.fov = degrees)
	(%ViewSize as Range).value_changed.connect(func(doublings: float) -> void: _session.camera.zoom = doublings)
	(%Exposure as Range).value_changed.connect(func(stops: float) -> void: _session.expose(stops))
	for slider: Range in [%Focus, %Blur]:
		slider.value_changed.connect(func(_value: float) -> void: _session.focus(%Focus.value, %Blur.value))
	_freeze.toggled.connect(func(on: bool) -> void: _session.freeze(on))
	_capture.pressed.connect(_take_players_photo)
	(%Fold as Button).toggled.connect(_fold)
	(%Close as Button).pressed.connect(_close)
	for row: Control in [%FocusLabel, %Focus, %BlurLabel, %Blur]:
		row.visible = RenderingServer.get_current_rendering_method() != "gl_compatibility"
	# After the rest of its scene, whose camera and director it needs.
	_switch.call_deferred()


func _process(_delta: float) -> void:
	_notice.visible = not _notice.text.is_empty()
	if not _session:
		return
	if not is_instance_valid(_session.director):
		_close()
		return
	var sky := _session.director
	var lock := sky.get_time_lock()
	var minutes := floori(sky.get_shown_time_of_day() * 60.0 + 0.001)
	(%TimeLabel as Label).text = "%s %s" % [tr("Time"), Words.time(minutes)]
	_time.set_value_no_signal(minutes)
	(%ViewSize as Range).set_value_no_signal(_session.camera.zoom)
	_time.editable = lock.is_empty()
	for button: Button in %Presets.get_children():
		button.disabled = not lock.is_empty() and "time" in button.get_meta(&"preset")
	(%Lock as Label).text = "%s: %s." % [tr("Locked"), tr(lock)]
	(%Lock as Label).visible = not lock.is_empty()
	(%Hint as Label).text = TOUCH_HINT if ($Touch as Touch).is_in_use else HINT
	_freeze.visible = _session.can_freeze()
	if not _freeze.visible:
		_session.freeze(false)


## The game gets no input meanwhile.
func _unhandled_input(event: InputEvent) -> void:
	if _session:
		get_viewport().set_input_as_handled()
		var is_back := (
			event is InputEventJoypadButton and (event as InputEventJoypadButton).button_index == JOY_BUTTON_B
		)
		if event.is_action_pressed(&"ui_cancel") or (is_back and event.is_pressed()):
			_close()


## Saves the view as a PNG in [member folder], from 1 to 4 times its size and without any interface.
## Returns its path, or nothing if it fails or Photo Mode is closed meanwhile.
func capture(times: int) -> String:
	# Without a display, no frame is ever drawn.
	if not _session or _capture.disabled or DisplayServer.get_name() == "headless":
		return ""
	if not _session.start_picture(clampi(times, 1, 4)):
		_notice.text = tr("That is too large for this screen. Choose a smaller size.")
		return ""
	_capture.disabled = true
	var image: Image = await _session.shutter.picture_taken
	_capture.disabled = false
	return _save(image) if image else ""


func _take_players_photo() -> void:
	var path := await capture((%Scale as OptionButton).selected + 1)
	# A player cannot reach the files that a browser keeps for a page.
	if path and OS.has_feature("web"):
		JavaScriptBridge.download_buffer(FileAccess.get_file_as_bytes(path), path.get_file(), "image/png")


func _save(image: Image) -> String:
	var stem := folder.path_join(Time.get_datetime_string_from_system().replace(":", "-"))
	var path := stem + ".png"
	var copies := 1
	while FileAccess.file_exists(path):
		copies += 1
		path = "%s-%d.png" % [stem, copies]
	var error := DirAccess.make_dir_recursive_absolute(folder)
	error = error if error else image.save_png(path)
	var place := ProjectSettings.globalize_path(path)
	_notice.text = (
		"%s: %s (%s)" % [tr("Not saved"), place, error_string(error)] if error else "%s: %s" % [tr("Saved"), place]
	)
	if error:
		return ""
	photo_saved.emit(path)
	return path


func _switch() -> void:
	if not is_inside_tree() or not is_visible_in_tree():
		_end()
	elif not _session:
		var sky := director if is_instance_valid(director) else SkyDirector.find(self)
		for control: Control in [%Controls, _capture, %Fold]:
			control.visible = sky != null
		(%Fold as Button).button_pressed = false
		_notice.text = "" if sky else tr("The scene has no SkyDirector.")
		if sky:
			_begin(sky)
		focus_first()


func _begin(sky: SkyDirector) -> void:
	_session = Session.new(sky)
	add_child(_session)
	_session.freeze(freezes)
	_freeze.set_pressed_no_signal(freezes)
	_capture.disabled = false
	(%Lock as Label).add_theme_color_override(&"font_color", _color(&"warning_color"))
	(%FieldOfView as Range).set_value_no_signal(_session.camera.fov)
	(%Exposure as Range).set_value_no_signal(0.0)
	(%Blur as Range).set_value_no_signal(0.0)
	for row: Control in [%FieldOfViewLabel, %FieldOfView]:
		row.visible = _session.camera.projection == Camera3D.PROJECTION_PERSPECTIVE
	for row: Control in [%ViewSizeLabel, %ViewSize]:
		row.visible = _session.camera.is_orthographic()
	_session.camera.ground_found.connect(_fit_focus)

	for button in %Presets.get_children():
		button.free()
	var presets := sky.get_photo_presets()
	for id: String in presets:
		var button := Button.new()
		button.name = id
		button.text = id.capitalize()
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.set_meta(&"preset", presets[id])
		button.pressed.connect(_on_preset.bind(presets[id]))
		%Presets.add_child(button)
	_weather.clear()
	for state: StringName in [&""] + sky.get_weather_states():
		_weather.add_item(Words.title(state) if state else "As it is")
		_weather.set_item_metadata(-1, state)
	_show_preset({})


## The focus starts on what the camera looks at, however far that is.
func _fit_focus() -> void:
	var metres := _session.camera.focus_metres()
	metres = metres if is_finite(metres) else USUAL_FOCUS_METRES
	(%Focus as Range).max_value = maxf(LEAST_FOCUS_REACH_METRES, ceilf(metres * 4.0))
	(%Focus as Range).value = metres


## The hours are sunny ones, so they lift the Overcast preset.
func _on_preset(preset: Dictionary) -> void:
	var overcast: Dictionary = _session.director.get_photo_presets().get("overcast", {})
	var is_overcast: bool = overcast.get("weather") == _session.director.preview_weather
	_show_preset(preset.merged({"weather": &""} if is_overcast else {}))


func _show_preset(preset: Dictionary) -> void:
	var sky := _session.director
	if "time" in preset and sky.get_time_lock().is_empty():
		sky.preview_time = preset.time
	sky.preview_weather = preset.get("weather", sky.preview_weather)
	_weather.select(sky.get_weather_states().find(sky.preview_weather) + 1)


func _end() -> void:
	if _session:
		# While this panel leaves the tree, its children have left already and cannot be removed.
		if _session.is_inside_tree():
			remove_child(_session)
		var ended := _session
		_session = null
		ended.queue_free()
		ended.shutter.picture_taken.emit(null)


## On a small screen the controls cover most of the picture.
func _fold(is_folded: bool) -> void:
	(%Title as Control).visible = not is_folded
	(%Scroller as Control).visible = not is_folded
	(%Fold as Button).text = "Show controls" if is_folded else "Hide controls"
	Fit.trim_offsets(self, Vector2.AXIS_Y, 0.0)


func _close() -> void:
	hide()
	closed.emit()
