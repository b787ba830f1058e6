// The sky of every world, built up from the back: stars, sun, moons, air, clouds and haze.
//
// It must not mention the time, the camera's position or a light, or Godot refilters the radiance
// map every frame. What changes arrives through a texture instead.
shader_type sky;

#include "constants.gdshaderinc"
#include "floats.gdshaderinc"
#include "frame_data.gdshaderinc"
#include "atmosphere.gdshaderinc"
#include "stars.gdshaderinc"
#include "discs.gdshaderinc"
#include "clouds.gdshaderinc"
#include "phenomena.gdshaderinc"
#include "output.gdshaderinc"
#include "tonemapper.gdshaderinc"

// Light above this is eased toward 1.
uniform float shoulder = 1.0;
// Written to make the engine refresh reflections.
uniform int refreshes;

const float SUN_GLARE_REACH = 0.5;
// Haze of this depth lets no light through, even the sun's.
const float HIDING_DEPTH = 3.2;

vec3 graded(vec3 color, vec4 grade) {
	return max(color * grade.a + grade.rgb * dot(color, SKY_LUMINANCE), 0.0);
}

// Eases light above the shoulder toward 1. Easing each channel alone would bleach a sunset,
// and easing them together would flatten it.
vec3 eased(vec3 color) {
	vec4 light = vec4(color, max(max(color.r, color.g), max(color.b, 1e-6)));
	vec4 over = max(light - shoulder, 0.0);
	vec4 each = light - over * over / (over + 1.0 - shoulder);
	return shoulder < 1.0 ? mix(each.rgb, color * each.a / light.a, SKY_SHOULDER_HUE_SHARE) : color;
}

// `pixel` is the angle that one pixel spans. Reflections get no stars, and no sun's disc, which the key
// light already reflects. `blaze` is the light of the sun that is past what a screen can show.
vec3 above_horizon(vec3 view, float pixel, bool for_reflections, out vec3 blaze) {
	vec3 color = vec3(0.0);
	if (frame_has_gradient()) {
		float low = 1.0 - min(view.y * 2.0, 1.0);
		color = mix(frame_zenith(), frame_horizon(), low * low * low);
	}
	if (frame_has_sun_glow()) {
		color += air(view, SKY_SUN_GLOW);
	}
	if (frame_has_moon_glow()) {
		color += air(view, SKY_MOON_GLOW);
	}

	vec4 moons = vec4(0.0);
	int moon_count = frame_moon_count();
	for (int i = 0; i < moon_count; i++) {
		moons += moon(view, i, pixel) * (1.0 - moons.a);
	}
	vec3 beyond = moons.rgb;
	if (frame_has_stars() && !for_reflections) {
		float through_air = frame_has_gradient() ? smoothstep(-0.02, 0.25, view.y) : 1.0;
		beyond += stars(view, pixel) * through_air * (1.0 - moons.a);
	}

	if (frame_has_aurora()) {
		beyond += aurora(view);
	}
	vec3 sun = frame_sun_direction();
	float sun_radius = frame_sun_radius();
	float angle = distance(view, sun);
	vec3 disc = vec3(0.0);
	if (angle < SUN_GLARE_REACH && sun_radius > 0.0) {
		vec3 light = frame_sun_color();
		float halo = glare(angle, sun_radius, SUN_GLARE_REACH);
		beyond += light * halo * 0.11 + frame_corona() * halo * halo * (1.0 - moons.a);
		disc = for_reflections ? vec3(0.0) : light * sun_disc(angle, sun_radius, pixel) * (1.0 - moons.a);
		// A tonemapper with room to spare gets a glare that it can roll off, and that glow can spread.
		disc += for_reflections ? vec3(0.0) : light * halo * halo * 0.4 * (1.0 - 1.0 / tone_white) * (1.0 - moons.a);
	}

	float cumulus_cover = frame_cumulus_cover();
	float cirrus_cover = frame_cirrus_cover();
	float veil = frame_veil();
	vec4 clouds = vec4(0.0);
	if (cumulus_cover + cirrus_cover > 0.0) {
		vec4 drift = vec4(frame_drift(), frame_downwind());
		vec3 ray = along_wind(view, drift);
		if (veil > 0.0) {
			vec3 deck = frame_cloud_shade() * SKY_DECK_GAIN;
			color = mix(color, deck, veil);
		}
		if (cumulus_cover > 0.0) {
			clouds = cumulus(view, ray, drift, cumulus_cover, veil, color);
		}
		if (cirrus_cover > 0.0 && clouds.a < 1.0 && cloud_steps > 0.0) {
			clouds += cirrus(view, ray, drift, cirrus_cover) * (1.0 - clouds.a) * (1.0 - veil);
		}
	}
	float clear = 1.0 - clouds.a;
	float open = clear * clear * (1.0 - veil);

	vec4 grade = frame_grade();
	color = color * clear + clouds.rgb + beyond * open;
	if (frame_has_rainbow()) {
		color += rainbow(view, sun) * frame_rainbow();
	}
	if (frame_has_flash()) {
		color += lightning(view, veil > 0.0 ? min(color.g / max(frame_cloud_shade().g, 1e-6), 2.0) : clouds.a + 0.15);
	}
	blaze = graded(disc * open * open, grade);
	return eased(graded(color, grade));
}

void sky() {
	float pixel = max(length(dFdy(EYEDIR)), 1e-6);
	vec3 color = frame_fog_color();
	vec3 blaze = vec3(0.0);
	float depth = frame_haze() / max(abs(EYEDIR.y), 1e-6);
	if (EYEDIR.y > 0.0) {
		if (depth < HIDING_DEPTH) {
			float through_haze = exp(-depth * depth);
			color = mix(color, above_horizon(EYEDIR, pixel, AT_CUBEMAP_PASS, blaze), through_haze);
			blaze *= through_haze;
		}
	} else {
		// Where a scene has no ground, and in reflections, darkened fog stands in for the ground.
		color *= 1.0 - 0.7 * smoothstep(0.0, 0.35, -EYEDIR.y) * (AT_CUBEMAP_PASS ? 0.86 : exp(-depth * depth * 9.0));
	}
	// Reflections are of the light that the scene is lit by, which no tonemapper changes.
	if (is_tonemapped && !AT_CUBEMAP_PASS) {
		color = light_for(color);
	}
	color += blaze * sqrt(tone_white);
	COLOR = for_renderer(AT_CUBEMAP_PASS ? color : dithered(color, FRAGCOORD.xy));
}
