@tool
extends Control
## A timeline of the coming spells of weather, with one row for each area and its temperature below.

const Words := preload("../ui/words.gd")
const SLOTS := 24
const MOST_AREAS := 64
## In lines of text: the area's name, its spells, and its temperature.
const ROW_HEIGHT := 3.2
## By a word in a state's id. Others get a hue of their own.
const COLORS: Dictionary[String, Color] = {
	"clear": Color("e8c55c"),
	"wind": Color("9fd3c0"),
	"overcast": Color("a3a9b3"),
	"fog": Color("cfd3d8"),
	"drizzle": Color("9dbddd"),
	"rain": Color("6fa3dc"),
	"downpour": Color("4f86d6"),
	"thunder": Color("a590dd"),
	"hail": Color("d3b3ea"),
	"snow": Color("f0f5fb"),
	"blizzard": Color("b9e4f2"),
	"dust": Color("d3ae7e"),
	"sand": Color("d68f52"),
}
const INK := Color("15171c")
const TEMPERATURE_COLOR := Color("e58f6b")

## For each area, its slots. The first starts now.
var _rows: Dictionary[StringName, Array] = {}


## A run of slots with one state. Times are in elapsed seconds.
class Spell:
	var weather: StringName
	var starts_at: float
	var ends_at: float
	var coldest := INF
	var warmest := -INF


## The last slot only ends the spell before it.
static func spells_of(slots: Array) -> Array[Spell]:
	var spells: Array[Spell] = []
	for index in slots.size() - 1:
		var slot: Dictionary = slots[index]
		if spells.is_empty() or spells[-1].weather != slot.weather:
			spells.append(Spell.new())
			spells[-1].weather = slot.weather
			spells[-1].starts_at = slot.starts_at
		var spell := spells[-1]
		spell.ends_at = slots[index + 1].starts_at
		spell.coldest = minf(spell.coldest, minf(slot.temperature, slots[index + 1].temperature))
		spell.warmest = maxf(spell.warmest, maxf(slot.temperature, slots[index + 1].temperature))
	return spells


func show_for(director: SkyDirector) -> void:
	var rows: Dictionary[StringName, Array] = {}
	if director and is_visible_in_tree() and director.get_weather_states():
		var now := floorf(director.get_elapsed())
		for area: StringName in [&""] + director.get_areas().slice(0, MOST_AREAS):
			var temperature := snappedf(director.get_temperature(area), 0.1)
			rows[area] = [{"weather": director.get_weather(area), "starts_at": now, "temperature": temperature}]
			rows[area].append_array(director.get_forecast(area, SLOTS))
	if rows != _rows:
		_rows = rows
		custom_minimum_size.y = _line() * (rows.size() * ROW_HEIGHT + 1.0)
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
		for spell in spells_of(_rows[area]):
			var from := _x(spell.starts_at)
			var bar := Rect2(from, top + line, maxf(_x(spell.ends_at) - from - 1.0, 0.0), line)
			draw_rect(bar, _color(spell.weather))
			_write(" " + Words.title(spell.weather), bar, HORIZONTAL_ALIGNMENT_LEFT, INK)
		_draw_temperature(_rows[area], top)
		top += line * ROW_HEIGHT


func _draw_temperature(slots: Array, top: float) -> void:
	var line := _line()
	var shown := slots.filter(func(slot: Dictionary) -> bool: return slot.starts_at <= _rows[&""].back().starts_at)
	var degrees := shown.map(func(slot: Dictionary) -> float: return slot.temperature)
	var coldest: float = degrees.min()
	var warmest: float = degrees.max()
	_write(_between(coldest, warmest), Rect2(0.0, top, size.x, line), HORIZONTAL_ALIGNMENT_RIGHT, TEMPERATURE_COLOR)
	var points := PackedVector2Array()
	for slot: Dictionary in shown:
		var height: float = (slot.temperature - coldest) / maxf(warmest - coldest, 1.0)
		points.append(Vector2(_x(slot.starts_at), top + line * lerpf(3.0, 2.15, height)))
	if points.size() > 1:
		draw_polyline(points, TEMPERATURE_COLOR, 1.0, true)


func _get_tooltip(at: Vector2) -> String:
	var row := floori((at.y / _line() - 1.0) / ROW_HEIGHT)
	if row < 0 or row >= _rows.size():
		return ""
	var spells := spells_of(_rows.values()[row])
	var spell := spells[spells.rfind_custom(func(it: Spell) -> bool: return _x(it.starts_at) <= at.x)]
	var minutes := roundi((spell.ends_at - spell.starts_at) / 60.0)
	var start := "now" if spell == spells[0] else _wait(spell.starts_at)
	var length := ("for %d min or more" if spell == spells[-1] else "for %d min") % minutes
	return "%s %s, %s, %s" % [Words.title(spell.weather), start, length, _between(spell.coldest, spell.warmest)]


func _between(coldest: float, warmest: float) -> String:
	if roundi(coldest) == roundi(warmest):
		return Words.celsius(warmest)
	return "%d to %s" % [roundi(coldest), Words.celsius(warmest)]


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


## Text that is too wide for its box is left out, as the tooltip has it.
func _write(text: String, box: Rect2, alignment := HORIZONTAL_ALIGNMENT_LEFT, color := Color.TRANSPARENT) -> void:
	var font := get_theme_font(&"font", &"Label")
	var font_size := get_theme_font_size(&"font_size", &"Label")
	color = color if color.a > 0.0 else get_theme_color(&"font_color", &"Label")
	var baseline := box.position + Vector2.DOWN * font.get_ascent(font_size)
	if box.size.x >= minf(font.get_string_size(text, alignment, -1.0, font_size).x, size.x):
		draw_string(font, baseline, text, alignment, box.size.x, font_size, color)
