// Weather for your own spatial shaders. docs/shaders.md has examples.
// Positions and normals are in world space, and colours are as ALBEDO takes them.
//
// Local names start with s_, because Godot confuses a local with a uniform or varying of yours that has its name.
#ifndef SKY_WEATHER
#define SKY_WEATHER

#include "globals.gdshaderinc"
#include "shelter.gdshaderinc"

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// Compatibility's ALBEDO is sRGB.
#define SKY_LINEAR(color) pow(color, vec3(2.2))
#define SKY_ALBEDO(color) pow(color, vec3(1.0 / 2.2))
#else
#define SKY_LINEAR(color) (color)
#define SKY_ALBEDO(color) (color)
#endif

// What the weather has left on one spot. The amounts are from 0 to 1.
struct SkyCover {
	float wet;
	float puddle;
	float snow;
	// The normal of the water or the snow, and elsewhere the surface's own.
	vec3 normal;
};

// From 0 while a street is in view to 1 when a whole town is, for the view that is zoomed out most.
float sky_overview() {
	return sky_view_foci[0].z;
}

// Where a spot gets its weather: from the view that is nearest to it.
struct SkyLocale {
	// As `sky_ground`.
	vec4 ground;
	float column;
	vec4 place;
};

SkyLocale sky_locale(vec3 s_position) {
	SkyLocale s_locale = SkyLocale(sky_ground, 0.0, sky_shelter_place);
	if (sky_view_foci[1].w > 0.0) {
		mat4 s_foci = transpose(sky_view_foci);
		vec4 s_x = s_foci[0] - s_position.x;
		vec4 s_z = s_foci[1] - s_position.z;
		vec4 s_squares = s_x * s_x + s_z * s_z + 1.0 + (1.0 - s_foci[3]) * 1e18;
		vec4 s_weights = min(min(s_squares.x, s_squares.y), min(s_squares.z, s_squares.w)) / s_squares;
		float s_column = s_weights.x > 0.999 ? 0.0 : (s_weights.y > 0.999 ? 1.0 : (s_weights.z > 0.999 ? 2.0 : 3.0));
		s_weights = smoothstep(0.6, 1.0, s_weights);
		s_weights /= dot(s_weights, vec4(1.0));
		vec4 s_place = sky_view_places * vec4(equal(vec4(s_column), vec4(0.0, 1.0, 2.0, 3.0)));
		s_locale = SkyLocale(sky_view_grounds * s_weights, s_column, s_place);
	}
	return s_locale;
}

float sky_exposure_in(SkyLocale s_locale, vec3 s_position, vec3 s_normal) {
	vec4 s_place = s_locale.place;
	float s_texel = 2.0 / (max(s_place.z, 1e-6) * float(textureSize(sky_shelter, 0).y));
	// A high camera's map is coarse, and a slope or a wall beside a spot must not count as a roof over it.
	float s_coarseness = max(s_texel * 4.0, 1.0);
	vec2 s_at = s_position.xz + s_normal.xz * 0.45 * s_coarseness;
	vec2 s_part = fract((s_at - s_place.xy) / s_texel - 0.5);
	vec4 s_heights = vec4(
		shelter_height(sky_shelter, s_locale.column, s_place, s_at + vec2(-0.5, -0.5) * s_texel),
		shelter_height(sky_shelter, s_locale.column, s_place, s_at + vec2(0.5, -0.5) * s_texel),
		shelter_height(sky_shelter, s_locale.column, s_place, s_at + vec2(-0.5, 0.5) * s_texel),
		shelter_height(sky_shelter, s_locale.column, s_place, s_at + vec2(0.5, 0.5) * s_texel)
	);
	vec4 s_open = 1.0 - smoothstep(0.35, 0.7, (s_heights - s_position.y) / sqrt(s_coarseness));
	float s_exposure = mix(mix(s_open.x, s_open.y, s_part.x), mix(s_open.z, s_open.w, s_part.x), s_part.y);
	s_exposure = s_coarseness > 3.0 ? max(max(s_open.x, s_open.y), max(s_open.z, s_open.w)) : s_exposure;
	if (sky_roof_0[0].w > 0.0) {
		vec3 s_beside = s_position + s_normal * vec3(0.45, 0.0, 0.45);
		s_exposure *= 1.0 - smoothstep(0.35, 0.7, max(
			max(below_roof(sky_shelter, sky_roof_0, s_beside), below_roof(sky_shelter, sky_roof_1, s_beside)),
			max(below_roof(sky_shelter, sky_roof_2, s_beside), below_roof(sky_shelter, sky_roof_3, s_beside))
		));
	}
	return s_exposure;
}

// From 0 under a roof to 1 under open sky.
float sky_exposure(vec3 s_position, vec3 s_normal) {
	return sky_exposure_in(sky_locale(s_position), s_position, s_normal);
}

// The slope of the rings that drops make: one drop at a time in each cell of a grid.
vec2 sky_rings(vec2 s_at) {
	vec3 s_chance = fract(floor(s_at).xyx * vec3(0.1031, 0.1130, 0.0973));
	s_chance = fract((s_chance + dot(s_chance, s_chance.yzx + 19.19)).xxy * (s_chance.yzz + 31.7));
	vec2 s_offset = fract(s_at) - 0.35 - 0.3 * s_chance.xy;
	float s_age = fract(sky_cycle(1.4) + s_chance.z);
	float s_behind = length(s_offset) - s_age * 0.3;
	return normalize(s_offset + 1e-5) * sin(s_behind * 75.0) * (1.0 - smoothstep(0.0, 0.06, abs(s_behind))) * (1.0 - s_age);
}

vec2 sky_ripples_in(float s_rainfall, vec3 s_position) {
	if (s_rainfall <= 0.0) {
		return vec2(0.0);
	}
	float s_sharp = 1.0 - smoothstep(0.02, 0.07, length(fwidth(s_position.xz)));
	return (sky_rings(s_position.xz * 1.9) + sky_rings(s_position.zx * 2.7 + 0.37).yx) * s_rainfall * s_sharp * 0.35;
}

// The slope that rain gives standing water.
vec2 sky_ripples(vec3 s_position) {
	return sky_ripples_in(sky_locale(s_position).ground.w, s_position);
}

// How wet, flooded and snowy a spot is, given its slope and any roof over it.
SkyCover sky_cover(vec3 s_position, vec3 s_normal) {
	SkyLocale s_locale = sky_locale(s_position);
	vec4 s_ground = s_locale.ground;
	SkyCover s_cover = SkyCover(0.0, 0.0, 0.0, s_normal);
	if (s_ground.x + s_ground.y + s_ground.z > 0.0) {
		vec4 s_broad = texture(sky_noise, s_position.xz * 0.06);
		// From high up the pattern would be seen to repeat, so a larger one takes over.
		if (sky_overview() > 0.0) {
			s_broad = mix(s_broad, texture(sky_noise, s_position.zx * 0.0047), sky_overview() * 0.8);
		}
		float s_open = sky_exposure_in(s_locale, s_position, s_normal);
		s_cover.wet = s_open * smoothstep(0.0, 0.6, s_ground.x * 1.4 - s_broad.r * 0.8) * smoothstep(-0.6, 0.5, s_normal.y);
		float s_level = s_ground.y * 0.44 * s_open * smoothstep(0.975, 0.997, s_normal.y);
		s_cover.puddle = smoothstep(0.0, 0.035, s_level - s_broad.r) * step(0.001, s_level) * (1.0 - 0.85 * sky_overview());
		s_cover.wet = max(s_cover.wet, smoothstep(-0.08, 0.0, s_level - s_broad.r) * min(s_level * 8.0, 1.0));
		if (s_ground.y > 0.0) {
			vec2 s_ripples = sky_ripples_in(s_ground.w, s_position);
			s_cover.normal = mix(s_normal, vec3(s_ripples.x, 1.0, s_ripples.y), s_cover.puddle);
		}
		if (s_ground.z > 0.0) {
			vec4 s_fine = texture(sky_noise, s_position.xz * 0.7);
			float s_lying = s_ground.z * 1.25 * s_open * smoothstep(0.1, 0.7, s_normal.y);
			s_cover.snow = smoothstep(0.0, 0.22, s_lying - max(s_broad.r * 0.55 + s_fine.r * 0.45, 0.05));
			vec2 s_drifts = (0.5 - s_broad.gb) * 0.9 + (0.5 - s_fine.gb) * 0.4;
			s_cover.normal = mix(s_cover.normal, s_normal + vec3(s_drifts.x, 0.3, s_drifts.y), s_cover.snow);
		}
		s_cover.normal = normalize(s_cover.normal);
	}
	return s_cover;
}

const vec3 SKY_SNOW = vec3(0.84, 0.87, 0.92);

// The snow to draw on a surface of this linear colour. It lies thin on what is grey, most of all from high up, so that roads show.
float sky_snow_on(SkyCover s_cover, vec3 s_color) {
	float s_brightest = max(max(s_color.r, s_color.g), max(s_color.b, 1e-4));
	float s_saturation = 1.0 - min(min(s_color.r, s_color.g), s_color.b) / s_brightest;
	float s_paved = (1.0 - smoothstep(0.35, 0.7, s_brightest)) * (1.0 - smoothstep(0.4, 0.65, s_saturation));
	return s_cover.snow * (1.0 - mix(0.38 * s_paved, 0.15 + 0.6 * s_paved, sky_overview()));
}

// The colour of snow. Ambient light is the same from every side, so under an overcast sky only this shows its slopes.
vec3 sky_snow_color(SkyCover s_cover) {
	float s_shade = clamp(length(s_cover.normal.xz) * 1.3 + dot(s_cover.normal.xz, vec2(0.4, -0.5)), 0.0, 1.0);
	return SKY_SNOW * mix(vec3(1.0), vec3(0.56, 0.6, 0.68), s_shade);
}

// Darkens and smooths a surface where it is wet, and whitens it under snow.
void sky_apply(SkyCover s_cover, inout vec3 s_albedo, inout float s_roughness, inout float s_specular) {
	if (s_cover.wet + s_cover.snow > 0.0) {
		vec3 s_color = SKY_LINEAR(s_albedo) * (1.0 - 0.45 * s_cover.wet) * (1.0 - 0.45 * s_cover.puddle);
		s_albedo = SKY_ALBEDO(mix(s_color, sky_snow_color(s_cover), sky_snow_on(s_cover, SKY_LINEAR(s_albedo))));
		s_roughness = mix(mix(s_roughness * (1.0 - 0.55 * s_cover.wet), 0.06, s_cover.puddle), 0.75, s_cover.snow);
		s_specular = mix(s_specular, 0.5, max(s_cover.puddle, s_cover.wet * 0.4));
	}
}

// Gives grass or leaves the season's colour.
vec3 sky_season(vec3 s_albedo, float s_amount) {
	vec3 s_color = SKY_LINEAR(s_albedo);
	vec3 s_seasonal = s_color * sky_ground_cover.a + sky_ground_cover.rgb * dot(s_color, SKY_LUMINANCE);
	return SKY_ALBEDO(mix(s_color, s_seasonal, s_amount));
}

// `sky_sway` at a given time. The engine finds a vertex's motion, for TAA and FSR2, by running it again with the last frame's TIME.
vec3 sky_sway_at(float s_seconds, vec3 s_position, float s_bend, float s_flutter) {
	float s_strength = min(sky_wind.z / 20.0, 1.5) * sky_gust_at(s_seconds, s_position.xz, sky_wind.xy, sky_wind.w);
	float s_rocking = sin(fract(s_seconds * 0.71) * TAU + dot(s_position.xz, vec2(0.37, 0.29)));
	vec3 s_shaking = sin(fract(s_seconds * vec3(2.3, 3.1, 2.7)) * -TAU + dot(s_position, vec3(3.1, 2.3, 2.7)));
	vec2 s_downwind = sky_veered(sky_wind.xy);
	vec3 s_lean = vec3(s_downwind.x, -0.25 * s_strength, s_downwind.y) * (1.0 + 0.3 * s_rocking);
	return (s_lean * s_bend + s_shaking * s_flutter) * s_strength;
}

// How far the wind moves a vertex. In a gale it bends by about `s_bend` metres, and shakes by `s_flutter`.
vec3 sky_sway(vec3 s_position, float s_bend, float s_flutter) {
	return sky_sway_at(sky_motion.x, s_position, s_bend, s_flutter);
}

// The share of the sun's or the moon's light that the clouds let through.
float sky_cloud_light(vec3 s_position) {
	if (sky_light.y <= 0.0) {
		return 1.0;
	}
	vec2 s_at = vec2(dot(s_position.xz, sky_wind.xy), dot(s_position.xz, vec2(-sky_wind.y, sky_wind.x)));
	float s_cloud = textureLod(sky_noise, (s_at / SKY_SHADOW_TILE - vec2(sky_motion.y, sky_veer.z)) * 2.0, 0.0).a;
	return 1.0 - 0.7 * sky_light.y * smoothstep(-0.05, 0.05, s_cloud - mix(0.75, 0.25, sky_light.x));
}

// Lambert's cosine, or the world's soft terminator if it has one.
float sky_diffuse(float s_n_dot_l) {
	return sky_light.z > 0.0 ? smoothstep(-sky_light.z, sky_light.z, s_n_dot_l) : max(s_n_dot_l, 0.0);
}
#endif
