// A marked character's silhouette in fog.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_never;

#include "marker.gdshaderinc"

void fragment() {
	vec2 background = fogged_and_bright(VERTEX);
	ALBEDO = marking(background.y);
	ALPHA = background.x * mix(0.1, 0.9, background.y);
}
