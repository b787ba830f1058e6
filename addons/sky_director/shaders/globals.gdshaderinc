// What the director tells every shader. The addon registers these itself, so they are not in the
// project's settings. Colours are linear.
#ifndef SKY_GLOBALS
#define SKY_GLOBALS

#include "constants.gdshaderinc"

// Wetness, puddles, snow depth and rainfall, each from 0 to 1.
global uniform vec4 sky_ground;
// The prevailing wind's x and z; the wind's speed in metres a second; gustiness. Wander and gusts are not in these.
global uniform vec4 sky_wind;
// The season's grade for plants: a tint to add at their luminance, and the share of their own colour to keep.
global uniform vec4 sky_ground_cover;
// Cloud cover; the strength of cloud shadows; terminator softness.
global uniform vec4 sky_light;
// The fog's density times SKY_FOG_DENSITY_SCALE, the metres at which it begins, and its luminance; how dark it is, from 0 to 1.
global uniform vec4 sky_fog;
// Real seconds, which wrap at SKY_CLOCK_WRAP; how far cloud shadows have drifted; the lanterns' level;
// the gust, from -1 in a lull to 1, which gustiness scales.
global uniform vec4 sky_motion;
// How far the wind has turned from the prevailing one, in radians clockwise from above; the same without the gust;
// how far cloud shadows have drifted across it.
global uniform vec4 sky_veer;
global uniform vec4 sky_telegraph_fill;
global uniform vec4 sky_telegraph_light;
global uniform vec4 sky_telegraph_dark;
global uniform sampler2D sky_noise : filter_linear_mipmap, repeat_enable;
global uniform sampler2D sky_shelter : filter_nearest, repeat_disable;
global uniform vec4 sky_shelter_place;
// All of the above are the first view's. These have a column for each view.
// Its x and z; in the first column, `sky_overview()`; 1 if it is one of several views.
global uniform mat4 sky_view_foci;
// Its `sky_ground`, if it is one of several.
global uniform mat4 sky_view_grounds;
// Its `sky_shelter_place`.
global uniform mat4 sky_view_places;
// The nearest moving shelters. Those in use come first.
global uniform mat4 sky_roof_0;
global uniform mat4 sky_roof_1;
global uniform mat4 sky_roof_2;
global uniform mat4 sky_roof_3;

// From 0 to 1, `s_hertz` times a second. At a multiple of 1 / SKY_CLOCK_WRAP it never jumps, unlike TIME.
float sky_cycle(float s_hertz) {
	return fract(sky_motion.x * s_hertz);
}

// `sky_gust` at a given time.
float sky_gust_at(float s_seconds, vec2 s_place, vec2 s_downwind, float s_gustiness) {
	vec2 s_at = vec2(dot(s_place, s_downwind), dot(s_place, vec2(-s_downwind.y, s_downwind.x)));
	float s_ripple = sin(s_at.x * 0.31 + s_at.y * 0.13 - fract(s_seconds * 0.47) * TAU);
	return (1.0 + s_gustiness * sky_motion.w) * (1.0 + s_gustiness * 0.35 * s_ripple);
}

// What the gust multiplies the wind's speed by. It is the gust in `get_wind`, with ripples that run downwind and
// average out, so that a field does not move as one.
float sky_gust(vec2 s_place, vec2 s_downwind, float s_gustiness) {
	return sky_gust_at(sky_motion.x, s_place, s_downwind, s_gustiness);
}

vec2 sky_turned(vec2 s_direction, float s_clockwise) {
	return s_direction * cos(s_clockwise) + vec2(-s_direction.y, s_direction.x) * sin(s_clockwise);
}

// The x and z of the direction in which the wind blows, once it has wandered and the gust has turned it.
vec2 sky_veered(vec2 s_downwind) {
	return sky_turned(s_downwind, sky_veer.x);
}
#endif
