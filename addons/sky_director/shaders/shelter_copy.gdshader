// Turns the depth that the shelter camera sees into the shelter map.
//
// Whatever is under about a metre wide is left out (a morphological opening), so that a character
// neither keeps the rain off itself nor leaves a dry patch behind.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

#include "output.gdshaderinc"
#include "shelter.gdshaderinc"

uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;

void vertex() {
	POSITION = vec4(VERTEX.xy * 2.0, 0.5, 1.0);
}

void fragment() {
	// The camera is orthogonal and depth is reversed, so depth is the share of the height.
	vec2 stride = 2.0 / VIEWPORT_SIZE;
	vec3 lowest[5];
	for (int y = 0; y < 5; y++) {
		float row[5];
		for (int x = 0; x < 5; x++) {
			row[x] = textureLod(depths, SCREEN_UV + vec2(float(x - 2), float(y - 2)) * stride, 0.0).r;
		}
		lowest[y] = min(min(vec3(row[0], row[1], row[2]), vec3(row[1], row[2], row[3])), vec3(row[2], row[3], row[4]));
	}
	vec3 highest = vec3(0.0);
	for (int y = 0; y < 3; y++) {
		highest = max(highest, min(min(lowest[y], lowest[y + 1]), lowest[y + 2]));
	}
	vec3 code = shelter_code(max(max(highest.x, highest.y), highest.z));
	ALBEDO = for_renderer(pow((code + 0.055) / 1.055, vec3(2.4)));
	ALPHA = 1.0;
}
