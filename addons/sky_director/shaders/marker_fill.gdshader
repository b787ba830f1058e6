// A marked character's silhouette in fog.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_never;

#include "marker.gdshaderinc"

void fragment() {
	vec2 need = fogged_and_bright(VERTEX);
	ALBEDO = marking(need.y);
	ALPHA = need.x * mix(0.1, 0.9, need.y);
}
