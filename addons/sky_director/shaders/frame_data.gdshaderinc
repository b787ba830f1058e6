// Generated from sky-core's `gpu/table.rs`. Edit that, and run:
// cargo run --package sky-core --example write_shader_includes
//
// Each frame's values. Directions are in the scene's axes, and colours are linear.

uniform highp sampler2D frame_data : filter_nearest, repeat_disable;

// How far the clouds have drifted along the prevailing wind and to the right of it, in units of four tiles of
// their texture. It wraps at 1, so a layer that moves at a whole multiple of it has no jump.
vec2 frame_drift() { return floats_at(frame_data, ivec2(0, 0)).xy; }

// The x and z of the direction in which the prevailing wind blows.
vec2 frame_downwind() { return floats_at(frame_data, ivec2(0, 0)).zw; }

// The fog's colour, already graded.
vec3 frame_fog_color() { return floats_at(frame_data, ivec2(1, 0)).xyz; }

// The sine of the elevation up to which the fog hides most of the sky.
float frame_haze() { return floats_at(frame_data, ivec2(1, 0)).w; }

// A tint to add at a colour's luminance, and the share of the colour to keep.
vec4 frame_grade() { return floats_at(frame_data, ivec2(2, 0)).xyzw; }

// Whether the sun lights the air.
bool frame_has_sun_glow() { return (int(floats_at(frame_data, ivec2(3, 0)).x) & 1) != 0; }

// Whether a moon lights the air.
bool frame_has_moon_glow() { return (int(floats_at(frame_data, ivec2(3, 0)).x) & 2) != 0; }

// Whether the gradient from horizon to zenith has any light.
bool frame_has_gradient() { return (int(floats_at(frame_data, ivec2(3, 0)).x) & 4) != 0; }

// Whether stars show.
bool frame_has_stars() { return (int(floats_at(frame_data, ivec2(3, 0)).x) & 8) != 0; }

// Whether an aurora shows.
bool frame_has_aurora() { return (int(floats_at(frame_data, ivec2(3, 0)).x) & 16) != 0; }

// Whether a rainbow shows.
bool frame_has_rainbow() { return (int(floats_at(frame_data, ivec2(3, 0)).x) & 32) != 0; }

// Whether lightning lights the clouds.
bool frame_has_flash() { return (int(floats_at(frame_data, ivec2(3, 0)).x) & 64) != 0; }

// How many moons are drawn.
int frame_moon_count() { return (int(floats_at(frame_data, ivec2(3, 0)).x) >> 7) & 15; }

// The share of the sky under cumulus.
float frame_cumulus_cover() { return floats_at(frame_data, ivec2(3, 0)).y; }

// The share of the sky under cirrus.
float frame_cirrus_cover() { return floats_at(frame_data, ivec2(3, 0)).z; }

// How far the clouds have closed into a deck, from 0 to 1.
float frame_veil() { return floats_at(frame_data, ivec2(3, 0)).w; }

// Toward the sun.
vec3 frame_sun_direction() { return floats_at(frame_data, ivec2(4, 0)).xyz; }

// The sun's radius as drawn, in radians.
float frame_sun_radius() { return floats_at(frame_data, ivec2(4, 0)).w; }

// The colour at the middle of the sun's disc.
vec3 frame_sun_color() { return floats_at(frame_data, ivec2(5, 0)).xyz; }

// The brightness of the ring around an eclipsed sun.
float frame_corona() { return floats_at(frame_data, ivec2(5, 0)).w; }

// The gradient's colour overhead.
vec3 frame_zenith() { return floats_at(frame_data, ivec2(6, 0)).xyz; }

// The gradient's colour at the horizon.
vec3 frame_horizon() { return floats_at(frame_data, ivec2(7, 0)).xyz; }

// The scene's X axis in galactic coordinates.
vec3 frame_galactic_x() { return floats_at(frame_data, ivec2(8, 0)).xyz; }

// Stars fade out as they near this magnitude.
float frame_magnitude_limit() { return floats_at(frame_data, ivec2(8, 0)).w; }

// The scene's Y axis in galactic coordinates.
vec3 frame_galactic_y() { return floats_at(frame_data, ivec2(9, 0)).xyz; }

// Multiplies the light of the stars and the Milky Way.
float frame_star_brightness() { return floats_at(frame_data, ivec2(9, 0)).w; }

// The scene's Z axis in galactic coordinates.
vec3 frame_galactic_z() { return floats_at(frame_data, ivec2(10, 0)).xyz; }

// Multiplies the light of the Milky Way.
float frame_milky_way() { return floats_at(frame_data, ivec2(10, 0)).w; }

// Toward the sun or moon that lights the clouds.
vec3 frame_cloud_light_direction() { return floats_at(frame_data, ivec2(11, 0)).xyz; }

// How dark the clouds' undersides are, from 0 to 1.
float frame_cloud_darkness() { return floats_at(frame_data, ivec2(11, 0)).w; }

// The direct light on cumulus.
vec3 frame_cloud_lit() { return floats_at(frame_data, ivec2(12, 0)).xyz; }

// The rainbow's brightness.
float frame_rainbow() { return floats_at(frame_data, ivec2(12, 0)).w; }

// The colour of cumulus in shade.
vec3 frame_cloud_shade() { return floats_at(frame_data, ivec2(13, 0)).xyz; }

// The colour of cirrus.
vec3 frame_cirrus_color() { return floats_at(frame_data, ivec2(14, 0)).xyz; }

// Toward where a bolt leaves the cloud.
vec3 frame_flash_direction() { return floats_at(frame_data, ivec2(15, 0)).xyz; }

// The brightness of its flash, from 0 to 1.
float frame_flash_brightness() { return floats_at(frame_data, ivec2(15, 0)).w; }

// The colour of an aurora's lower edge.
vec3 frame_aurora_low_color() { return floats_at(frame_data, ivec2(16, 0)).xyz; }

// The x of the direction in which it hangs.
float frame_aurora_x() { return floats_at(frame_data, ivec2(16, 0)).w; }

// The colour of its top.
vec3 frame_aurora_high_color() { return floats_at(frame_data, ivec2(17, 0)).xyz; }

// The z of the direction in which it hangs.
float frame_aurora_z() { return floats_at(frame_data, ivec2(17, 0)).w; }

// Toward the source that lights the air. The index is SKY_SUN_GLOW or SKY_MOON_GLOW.
vec3 frame_glow_direction(int index) { return floats_at(frame_data, ivec2(18 + index * 3, 0)).xyz; }

// The depth in the atmosphere's table for that source's height, from 0 to 1.
float frame_glow_slice(int index) { return floats_at(frame_data, ivec2(18 + index * 3, 0)).w; }

// Multiplies the table's texels.
vec3 frame_glow_gain(int index) { return floats_at(frame_data, ivec2(19 + index * 3, 0)).xyz; }

// The colour of the haze's forward scattering.
vec3 frame_glow_lobe(int index) { return floats_at(frame_data, ivec2(20 + index * 3, 0)).xyz; }

// Toward a moon.
vec3 frame_moon_direction(int index) { return floats_at(frame_data, ivec2(24 + index * 4, 0)).xyz; }

// Its radius as drawn, in radians.
float frame_moon_radius(int index) { return floats_at(frame_data, ivec2(24 + index * 4, 0)).w; }

// Toward the sun that lights it.
vec3 frame_moon_lit_from(int index) { return floats_at(frame_data, ivec2(25 + index * 4, 0)).xyz; }

// The brightness of its night side, as a share of its colour.
float frame_moon_earthshine(int index) { return floats_at(frame_data, ivec2(25 + index * 4, 0)).w; }

// Toward its north pole.
vec3 frame_moon_north(int index) { return floats_at(frame_data, ivec2(26 + index * 4, 0)).xyz; }

// Shifts its surface texture, so that moons differ.
float frame_moon_variant(int index) { return floats_at(frame_data, ivec2(26 + index * 4, 0)).w; }

// The colour of its brightest highlands when it is full.
vec3 frame_moon_color(int index) { return floats_at(frame_data, ivec2(27 + index * 4, 0)).xyz; }
