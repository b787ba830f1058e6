@tool
extends Control
## A timeline of the coming weather, with one row for each area.

const Words := preload("../ui/words.gd")
const SLOTS := 8
const MOST_AREAS := 64
## By a word in a state's id. Others get a hue of their own.
const COLORS: Dictionary[String, Color] = {
	"clear": Color("e8c55c"),
	"wind": Color("9fd3c0"),
	"overcast": Color("a3a9b3"),
	"fog": Color("cfd3d8"),
	"rain": Color("6fa3dc"),
	"thunder": Color("a590dd"),
	"snow": Color("f0f5fb"),
	"dust": Color("d3ae7e"),
	"sand": Color("d68f52"),
}

## For each area, its slots. The first starts now.
var _rows: Dictionary[StringName, Array] = {}


func show_for(director: SkyDirector) -> void:
	var rows: Dictionary[StringName, Array] = {}
	if director and is_visible_in_tree() and director.get_weather_states():
		var now := floorf(director.get_elapsed())
		for area: StringName in [&""] + director.get_areas().slice(0, MOST_AREAS):
			rows[area] = [{"weather": director.get_weather(area), "starts_at": now}]
			rows[area].append_array(director.get_forecast(area, SLOTS))
	if rows != _rows:
		_rows = rows
		custom_minimum_size.y = _line() * (rows.size() * 2.3 + 1.0)
		queue_redraw()


func _draw() -> void:
	var line := _line()
	if _rows.is_empty():
		_write("This world has no weather.", Rect2(0.0, 0.0, size.x, line))
		return
	_write("Now", Rect2(0.0, 0.0, size.x, line))
	_write(_wait(_rows[&""].back().starts_at), Rect2(0.0, 0.0, size.x, line), HORIZONTAL_ALIGNMENT_RIGHT)
	var top := line
	for area in _rows:
		_write(Words.title(area) if area else "Outside the areas", Rect2(0.0, top, size.x, line))
		var slots := _rows[area]
		var start := 0
		for next in range(1, slots.size()):
			if next == SLOTS or slots[next].weather != slots[start].weather:
				var from := _x(slots[start].starts_at)
				var bar := Rect2(from, top + line, maxf(_x(slots[next].starts_at) - from - 1.0, 0.0), line)
				draw_rect(bar, _color(slots[start].weather))
				_write(" " + Words.title(slots[start].weather), bar, HORIZONTAL_ALIGNMENT_LEFT, Color("15171c"))
				start = next
		top += line * 2.3


func _get_tooltip(at: Vector2) -> String:
	var row := floori((at.y / _line() - 1.0) / 2.3)
	if row < 0 or row >= _rows.size():
		return ""
	var slots: Array = _rows.values()[row]
	var slot: Dictionary = slots[slots.rfind_custom(func(it: Dictionary) -> bool: return _x(it.starts_at) <= at.x)]
	return "%s, %s" % [Words.title(slot.weather), _wait(slot.starts_at)]


func _wait(elapsed: float) -> String:
	return "in %d min at 1x" % roundi((elapsed - _rows[&""][0].starts_at) / 60.0)


func _x(elapsed: float) -> float:
	return clampf(inverse_lerp(_rows[&""][0].starts_at, _rows[&""].back().starts_at, elapsed), 0.0, 1.0) * size.x


func _color(weather: String) -> Color:
	for word in COLORS:
		if word in weather:
			return COLORS[word]
	return Color.from_ok_hsl(weather.hash() % 360 / 360.0, 0.6, 0.72)


func _line() -> float:
	return get_theme_font(&"font", &"Label").get_height(get_theme_font_size(&"font_size", &"Label")) * 1.1


func _write(text: String, box: Rect2, alignment := HORIZONTAL_ALIGNMENT_LEFT, color := Color.TRANSPARENT) -> void:
	var font := get_theme_font(&"font", &"Label")
	var font_size := get_theme_font_size(&"font_size", &"Label")
	color = color if color.a > 0.0 else get_theme_color(&"font_color", &"Label")
	if box.size.x > font_size:
		draw_string(
			font,
			box.position + Vector2.DOWN * font.get_ascent(font_size),
			text,
			alignment,
			box.size.x,
			font_size,
			color
		)
