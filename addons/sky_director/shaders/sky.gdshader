// The sky of every world, built up from the back: stars, sun, moons, air, clouds and haze.
//
// It must not mention the time, the camera's position or a light, or Godot refilters the radiance
// map every frame. What changes arrives through a texture instead.
shader_type sky;

#include "frame_data.gdshaderinc"
#include "atmosphere.gdshaderinc"
#include "stars.gdshaderinc"
#include "discs.gdshaderinc"
#include "clouds.gdshaderinc"
#include "spectacle.gdshaderinc"
#include "output.gdshaderinc"

// Light above this is eased toward 1.
uniform float shoulder = 1.0;
// Written to make the engine refresh reflections.
uniform int refreshes;

const float SUN_GLARE_REACH = 0.5;
// Haze of this depth lets no light through, even the sun's.
const float HIDING_DEPTH = 3.2;

vec3 graded(vec3 color, vec4 grade) {
	return max(color * grade.a + grade.rgb * dot(color, vec3(0.2126, 0.7152, 0.0722)), 0.0);
}

// Easing each channel alone would bleach a sunset, and easing them together would flatten it.
vec3 eased(vec3 color) {
	vec4 light = vec4(color, max(max(color.r, color.g), max(color.b, 1e-6)));
	vec4 over = max(light - shoulder, 0.0);
	vec4 each = light - over * over / (over + 1.0 - shoulder);
	return shoulder < 1.0 ? mix(each.rgb, color * each.a / light.a, 0.25) : color;
}

// `pixel` is the angle that one pixel spans. Reflections get no sun or stars: lights do that better.
vec3 above_horizon(vec3 view, float pixel, bool for_reflections) {
	vec4 amounts = frame(PARTS);
	int parts = int(amounts.x);

	vec3 color = vec3(0.0);
	if ((parts & PART_GRADIENT) != 0) {
		float low = 1.0 - min(view.y * 2.0, 1.0);
		color = mix(frame(ZENITH).rgb, frame(HORIZON).rgb, low * low * low);
	}
	if ((parts & PART_SUN_GLOW) != 0) {
		color += air(view, SUN_GLOW);
	}
	if ((parts & PART_MOON_GLOW) != 0) {
		color += air(view, MOON_GLOW);
	}

	vec4 moons = vec4(0.0);
	for (int i = 0; i < parts >> 7; i++) {
		moons += moon(view, MOONS + i * 4, pixel) * (1.0 - moons.a);
	}
	vec3 beyond = moons.rgb;
	if ((parts & PART_STARS) != 0 && !for_reflections) {
		float through_air = (parts & PART_GRADIENT) != 0 ? smoothstep(-0.02, 0.25, view.y) : 1.0;
		beyond += stars(view, pixel) * through_air * (1.0 - moons.a);
	}

	if ((parts & PART_AURORA) != 0) {
		beyond += aurora(view);
	}
	vec4 sun = frame(SUN);
	float angle = distance(view, sun.xyz);
	vec3 disc = vec3(0.0);
	if (angle < SUN_GLARE_REACH && sun.w > 0.0) {
		vec4 light = frame(SUN_COLOR);
		float halo = glare(angle, sun.w, SUN_GLARE_REACH);
		beyond += light.rgb * halo * 0.11 + light.a * halo * halo * (1.0 - moons.a);
		disc = for_reflections ? vec3(0.0) : light.rgb * sun_disc(angle, sun.w, pixel) * (1.0 - moons.a);
	}

	vec4 clouds = vec4(0.0);
	if (amounts.y + amounts.z > 0.0) {
		vec4 drift = frame(DRIFT);
		vec3 ray = along_wind(view, drift);
		if (amounts.w > 0.0) {
			vec3 deck = frame(CLOUD_SHADE).rgb * 1.15;
			color = mix(color, deck, amounts.w);
		}
		if (amounts.y > 0.0) {
			clouds = cumulus(view, ray, drift, amounts.y, amounts.w, color);
		}
		if (amounts.z > 0.0 && clouds.a < 1.0 && cloud_steps > 0.0) {
			clouds += cirrus(view, ray, drift, amounts.z) * (1.0 - clouds.a) * (1.0 - amounts.w);
		}
	}
	float clear = 1.0 - clouds.a;
	float open = clear * clear * (1.0 - amounts.w);

	vec4 grade = frame(GRADE);
	color = color * clear + clouds.rgb + beyond * open;
	if ((parts & PART_RAINBOW) != 0) {
		color += rainbow(view, sun.xyz) * frame(CLOUD_LIT).w;
	}
	if ((parts & PART_FLASH) != 0) {
		color += lightning(view, amounts.w > 0.0 ? min(color.g / max(frame(CLOUD_SHADE).g, 1e-6), 2.0) : clouds.a + 0.15);
	}
	return eased(graded(color, grade)) + graded(disc * open * open, grade);
}

void sky() {
	vec4 fog = frame(HAZE);
	float pixel = max(length(dFdy(EYEDIR)), 1e-6);
	vec3 color = fog.rgb;
	float depth = fog.a / max(abs(EYEDIR.y), 1e-6);
	if (EYEDIR.y > 0.0) {
		if (depth < HIDING_DEPTH) {
			color = mix(color, above_horizon(EYEDIR, pixel, AT_CUBEMAP_PASS), exp(-depth * depth));
		}
	} else {
		// Where a scene has no ground, and in reflections, this stands in for it.
		color *= 1.0 - 0.7 * smoothstep(0.0, 0.35, -EYEDIR.y) * (AT_CUBEMAP_PASS ? 0.86 : exp(-depth * depth * 9.0));
	}
	COLOR = for_renderer(AT_CUBEMAP_PASS ? color : dithered(color, FRAGCOORD.xy));
}
