@tool
extends RefCounted
## How the panels write ids, dates and times for people.


## `core:dust_haze` is "Dust Haze", translated.
static func title(id: String) -> String:
	return TranslationServer.translate(id.substr(id.find(":") + 1).capitalize())


## Takes what [method SkyDirector.get_date] gives, and the key of the day to show.
static func date(of: Dictionary, day_key: String = "day") -> String:
	if of.month_name.is_empty():
		return "%d-%02d-%02d" % [of.year, of.month, of[day_key]]
	return "%d %s %d" % [of[day_key], title(of.month_name), of.year]


## Minutes since midnight, as in "09:05".
static func time(minutes: int) -> String:
	return "%02d:%02d" % [floori(minutes / 60.0), minutes % 60]


static func celsius(degrees: float) -> String:
	return "%d °C" % roundi(degrees)
