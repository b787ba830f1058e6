extends "panel.gd"
## A player's view of the date, the time and the weather, with Pause, 1x, 2x and 3x.

## What the buttons set. It is always one or the other, as the clock already follows the time scale.
enum Drives { SPEED, TIME_SCALE }

const Words := preload("words.gd")
const REFRESH_MSEC := 100
const FORECAST_SLOTS := 2
## In pixels. With less than this beside the buttons, the text goes above them.
const LEAST_READOUT_WIDTH := 260.0

## Empty finds the one that drives this bar's world.
@export var director: SkyDirector
## Time Scale sets [member Engine.time_scale], which speeds up the whole game. It is for offline play.
@export var drives := Drives.SPEED
## Shows the day's place in a month of 30, for a calendar with short months.
@export var thirty_day_months := false

var _next_refresh_msec := 0

@onready var _speeds: Array[Node] = %Speeds.get_children()
@onready var _row: BoxContainer = %Row
@onready var _lock: Label = %Lock


func _ready() -> void:
	_lock.add_theme_color_override(&"font_color", _color(&"warning_color"))
	for speed in _speeds.size():
		(_speeds[speed] as Button).pressed.connect(_set_speed.bind(speed))
	_refresh()


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() >= _next_refresh_msec and is_visible_in_tree():
		_refresh()


func _find_sky() -> SkyDirector:
	return director if is_instance_valid(director) else SkyDirector.find(self)


func _set_speed(speed: int) -> void:
	var sky := _find_sky()
	if sky and _why_locked(sky).is_empty():
		if drives == Drives.TIME_SCALE:
			Engine.time_scale = speed
		else:
			sky.send_command("/gm cycle " + (str(speed) if speed > 0 else "pause"))
	_refresh()


func _why_locked(sky: SkyDirector) -> String:
	if not sky.get_time_lock().is_empty():
		return sky.get_time_lock()
	if drives == Drives.TIME_SCALE and sky.get_status().role != &"offline":
		return "a shared clock runs at its own pace"
	return sky.get_command_problem()


func _refresh() -> void:
	_next_refresh_msec = Time.get_ticks_msec() + REFRESH_MSEC
	var sky := _find_sky()
	var why_locked := _why_locked(sky) if sky else "the scene has no SkyDirector"
	_lock.text = "%s: %s." % [tr("Locked"), tr(why_locked)]
	_lock.visible = not why_locked.is_empty()
	for button: Button in _speeds:
		button.disabled = _lock.visible
	if sky:
		_show_sky(sky)
	_fit()


func _show_sky(sky: SkyDirector) -> void:
	var clock := sky.get_status()
	var speed: float = Engine.time_scale if drives == Drives.TIME_SCALE else (0.0 if clock.paused else clock.speed)
	for index in _speeds.size():
		(_speeds[index] as Button).set_pressed_no_signal(speed == index)
	var minutes := int(sky.get_shown_time_of_day() * 60.0 + 0.001)
	var date := sky.get_date()
	(%Time as Label).text = Words.time(minutes)
	(%Date as Label).text = (
		"%s  ·  %s" % [Words.date(date, "display_day" if thirty_day_months else "day"), Words.title(date.season)]
	)

	var area := sky.get_viewer_area()
	var coming := sky.get_forecast(area, FORECAST_SLOTS).map(
		func(slot: Dictionary) -> String: return "%s %s" % [Words.title(slot.weather), Words.celsius(slot.temperature)]
	)
	(%Weather as Label).text = (
		("%s  %s" % [Words.title(sky.get_shown_weather()), Words.celsius(sky.get_temperature(area))]).strip_edges()
	)
	(%Forecast as Label).text = "%s %s" % [tr("then"), ", ".join(coming)] if coming else ""


func _fit() -> void:
	var room := Fit.limited_room(self, size_limit).x
	Fit.trim_offsets(self, Vector2.AXIS_X, room)
	var frame := get_minimum_size().x - ($Margin/Rows as Control).get_combined_minimum_size().x
	var width := floorf(room - frame)
	var beside := width - (%Speeds as Control).get_combined_minimum_size().x - _row.get_theme_constant(&"separation")
	var is_stacked := beside < LEAST_READOUT_WIDTH
	if _row.vertical != is_stacked:
		_row.vertical = is_stacked
	Fit.wrap_row(%Readout as HFlowContainer, width if is_stacked else beside)
