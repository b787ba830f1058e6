// The shelter maps: the height of the topmost thing over each place around a view. One atlas holds them all.
//
// tile   a map's column, which is its view's number, and its row: 0 for the scene, 1 for the roof that moves with the view
// place  a map's centre x and z, one over its width, and the height of its floor. All 0 is no map
// code   a height as three digits of five bits, spaced so that every renderer's output keeps them
// roof   a moving shelter: a matrix from the scene to a unit cube. Its last row has its kind and the cube's height in
//        metres. The kind is 0 for none, 1 for a box that is dry throughout, and from 2 up a map in that column less 2
#ifndef SKY_SHELTER
#define SKY_SHELTER

#include "constants.gdshaderinc"

const float NO_SHELTER = -1e9;

// The colour that stores a height, given as a share of the map's depth.
vec3 shelter_code(float s_share) {
	int s_steps = int(clamp(s_share, 0.0, 1.0) * 32767.0 + 0.5);
	return vec3(ivec3(s_steps >> 10, s_steps >> 5, s_steps) & ivec3(31)) * (6.0 / 255.0) + 64.0 / 255.0;
}

// What a map stores at a point, as a share of its depth. It is 0 or less where the map has nothing.
float shelter_share(sampler2D s_atlas, vec2 s_tile, vec2 s_uv) {
	float s_texels = float(textureSize(s_atlas, 0).y / 2);
	vec3 s_code = texelFetch(s_atlas, ivec2((s_tile + clamp(s_uv, 0.0, 0.9999)) * s_texels), 0).rgb;
	float s_steps = dot(floor(s_code * (255.0 / 6.0) - (64.0 / 6.0 - 0.5)), vec3(1024.0, 32.0, 1.0));
	return all(lessThan(abs(s_uv - 0.5), vec2(0.5))) ? s_steps / 32767.0 : 0.0;
}

// The scene's height of the topmost thing at an x and z, or NO_SHELTER.
float shelter_height(sampler2D s_atlas, float s_column, vec4 s_place, vec2 s_at) {
	float s_share = shelter_share(s_atlas, vec2(s_column, 0.0), (s_at - s_place.xy) * s_place.z + 0.5);
	return s_share > 0.0 && s_place.z > 0.0 ? s_place.w + s_share * max(SKY_SHELTER_DEPTH, 1.0 / s_place.z) : NO_SHELTER;
}

// The metres by which a point is below a moving roof, or 0 if it is not.
float below_roof(sampler2D s_atlas, mat4 s_roof, vec3 s_position) {
	vec3 s_at = (s_roof * vec4(s_position, 1.0)).xyz;
	if (s_roof[0].w < 0.5 || any(greaterThan(abs(s_at - 0.5), vec3(0.5)))) {
		return 0.0;
	}
	float s_top = s_roof[0].w < 1.5 ? 1.0 : shelter_share(s_atlas, vec2(s_roof[0].w - 2.0, 1.0), s_at.xz);
	return max(s_top - s_at.y, 0.0) * s_roof[1].w;
}
#endif
