extends RefCounted
## The review's contact sheet: one HTML file that holds its own pictures.

const PAGE := """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Sky review</title>
<style>
body { margin: 2rem; background: #15171c; color: #dfe3ea; font: 15px system-ui, sans-serif }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(420px, 1fr)); gap: 1rem }
figure { margin: 0 } img { width: 100%%; border-radius: 6px }
span { display: inline-block; margin: 2px; padding: 1px 7px; border-radius: 4px; background: #2a2e37 }
.passed { background: #1d4a2f } .failed { background: #a3211a }
</style>
<h1>%s</h1><p>%s</p>
%s
</html>
"""

var count := 0
var failures := PackedStringArray()

var _figures: Dictionary[StringName, String] = {}


## Takes what the studio measured, and returns it in a few words.
func add(area: StringName, title: String, picture: Image, results: Array[Dictionary]) -> String:
	var failures_before := failures.size()
	var words := PackedStringArray()
	var badges := ""
	for result in results:
		var text := "%s %.1f:1" % [result.title, result.contrast]
		var verdict := "failed" if result.contrast < result.needs else ("passed" if result.needs > 0.0 else "")
		if verdict == "failed":
			failures.append("FAILED %s: %s, and it needs %.1f:1" % [title, text, result.needs])
			text += " FAILED"
		words.append(text)
		badges += '<span class="%s" title="%d px tall">%s</span>' % [verdict, result.pixels, text.xml_escape()]
	var jpeg := Marshalls.raw_to_base64(picture.save_jpg_to_buffer(0.88))
	var figure := '<figure><img alt="" src="data:image/jpeg;base64,%s"><figcaption><b>%s</b><br>%s</figcaption></figure>\n'
	_figures[area] = _figures.get(area, "") + figure % [jpeg, title.xml_escape(), badges]
	count += 1
	return ", ".join(words) if failures.size() == failures_before else "FAILED"


func html(heading: String) -> String:
	var sections := ""
	for area in _figures:
		sections += "<h2>%s</h2><section>\n%s</section>\n" % [String(area).xml_escape(), _figures[area]]
	var renderer := RenderingServer.get_current_rendering_method()
	return (
		PAGE
		% [
			heading.xml_escape(),
			"%d captures at Low on %s. Failures: %d." % [count, renderer, failures.size()],
			sections
		]
	)
