// A mark projected on whatever ground lies inside its box. It is unlit and unfogged, and has a light
// edge inside a dark rim, so that one of them contrasts with any ground. `SkyTelegraph` uses it.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_front, depth_test_disabled, depth_draw_never;

#include "globals.gdshaderinc"
#include "output.gdshaderinc"

uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;
// One of the SKY_TELEGRAPH_ constants.
uniform int shape;
// Radius or length; half the angle or half the width; the height that it reaches up and down.
uniform vec3 size = vec3(1.0);
uniform float progress;
uniform bool is_preview;
uniform vec3 box_centre;
uniform vec3 box_size = vec3(1.0);

// Metres outside the shape, which points along -Z.
float outside(vec2 at) {
	at = vec2(abs(at.x), -at.y);
	if (shape == SKY_TELEGRAPH_LINE) {
		return max(at.x - size.y, abs(at.y - size.x * 0.5) - size.x * 0.5);
	}
	float past_side = dot(at, vec2(cos(size.y), -sin(size.y)));
	return shape == SKY_TELEGRAPH_CIRCLE ? length(at) - size.x : max(length(at) - size.x, past_side);
}

void vertex() {
	VERTEX = box_centre + VERTEX * box_size;
}

void fragment() {
	float depth = mix(CLIP_SPACE_FAR, 1.0, textureLod(depths, SCREEN_UV, 0.0).r);
	vec4 seen = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, depth, 1.0);
	mat4 to_local = inverse(MODEL_MATRIX) * INV_VIEW_MATRIX;
	vec3 at = (to_local * vec4(seen.xyz / seen.w, 1.0)).xyz;

	// A pixel's footprint on level ground. The real ground's would jump at every blade of grass.
	vec3 ray = mat3(to_local) * VIEW;
	vec3 turn[2] = {dFdx(ray), dFdy(ray)};
	float range = length(seen.xyz / seen.w);
	float metres = outside(at.xz);
	vec2 slope;
	float footprint = 0.0;
	for (int i = 0; i < 2; i++) {
		vec3 moved = PROJECTION_MATRIX[3][3] == 0.0 ? turn[i] * range : mat3(to_local) * (i == 0 ? dFdx(VERTEX) : dFdy(VERTEX));
		vec2 step_across = moved.xz - ray.xz * moved.y / max(ray.y, 0.08);
		slope[i] = outside(at.xz + step_across) - metres;
		footprint += length(step_across);
	}
	float pixel = max(length(slope), 1e-5);

	// Each band is a few centimetres wide, and never under two pixels.
	float band = clamp(0.05 / pixel, 2.0, 3.0);
	float inside = -metres / pixel + band * 0.5;
	float along = shape == SKY_TELEGRAPH_LINE ? -at.z : length(at.xz);
	float front = progress * size.x - along;
	float glow = exp(min(metres, 0.0) * 2.5);
	float filled = progress > 0.0 && front > 0.0 ? 0.3 + 0.3 * exp(-front * 4.0) : 0.0;
	vec4 color = is_preview
			? vec4(sky_telegraph_light.rgb, 0.05 + 0.16 * glow + filled * 0.4)
			: vec4(sky_telegraph_fill.rgb, min(0.26 + 0.5 * glow + filled, 0.95));
	color = mix(vec4(sky_telegraph_light.rgb, 1.0), color, clamp(inside - band * 2.5 + 0.5, 0.0, 1.0));
	color = mix(vec4(sky_telegraph_dark.rgb, 1.0), color, clamp(inside - band + 0.5, 0.0, 1.0));
	ALBEDO = for_renderer(color.rgb);
	// On steep surfaces it reaches only to the height of grass, so that it does not cover characters.
	vec3 facing = cross(dFdx(at), dFdy(at));
	// At a character's outline the next pixel is far behind, and tells nothing of the slope.
	// A derivative is undefined where only some pixels take it, so it stays out of the `&&`.
	float to_next_pixel = length(fwidth(at));
	bool is_ground = abs(facing.y) > 0.45 * length(facing) && to_next_pixel < footprint * 6.0;
	float reach = is_ground ? size.z : min(size.z, 0.45);
	ALPHA = color.a * clamp(inside + 0.5, 0.0, 1.0) * (1.0 - smoothstep(0.8, 1.0, abs(at.y) / reach));
}
