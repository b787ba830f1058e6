// The shelter map: the height of the topmost thing over each place around the viewer.
//
// place  the map's centre x and z, one over its width, and the height of its floor. All 0 is no map
// code   a height as three digits of five bits, spaced so that every renderer's output keeps them
#ifndef SKY_SHELTER
#define SKY_SHELTER

#include "constants.gdshaderinc"

const float NO_SHELTER = -1e9;

// The colour that stores a height, given as a share of the map's depth.
vec3 shelter_code(float s_share) {
	int s_steps = int(clamp(s_share, 0.0, 1.0) * 32767.0 + 0.5);
	return vec3(ivec3(s_steps >> 10, s_steps >> 5, s_steps) & ivec3(31)) * (6.0 / 255.0) + 64.0 / 255.0;
}

// The scene's height of the topmost thing at an x and z, or NO_SHELTER.
float shelter_height(sampler2D s_map, vec4 s_place, vec2 s_at) {
	vec2 s_uv = (s_at - s_place.xy) * s_place.z + 0.5;
	vec3 s_digits = floor(textureLod(s_map, s_uv, 0.0).rgb * (255.0 / 6.0) - (64.0 / 6.0 - 0.5));
	float s_steps = dot(s_digits, vec3(1024.0, 32.0, 1.0));
	bool s_is_mapped = s_steps > 0.0 && s_place.z > 0.0 && all(lessThan(abs(s_uv - 0.5), vec2(0.5)));
	return s_is_mapped ? s_place.w + s_steps * (SKY_SHELTER_DEPTH / 32767.0) : NO_SHELTER;
}
#endif
