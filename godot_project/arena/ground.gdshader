// Grass, with earth in the yard, sand in the dunes and on the shore, rock on slopes and snow on the peaks.
shader_type spatial;

#include "res://addons/sky_director/shaders/lighting.gdshaderinc"

uniform sampler2D mottle : filter_linear_mipmap, repeat_enable;
uniform vec3 grass : source_color = vec3(0.29, 0.42, 0.17);
uniform vec3 dry_grass : source_color = vec3(0.47, 0.51, 0.22);
uniform vec3 forest : source_color = vec3(0.17, 0.28, 0.16);
uniform vec3 sand : source_color = vec3(0.78, 0.65, 0.45);
uniform vec3 earth : source_color = vec3(0.47, 0.39, 0.28);
uniform vec3 rock : source_color = vec3(0.42, 0.40, 0.39);
uniform vec3 snow : source_color = vec3(0.86, 0.88, 0.92);
uniform vec4 dust : source_color = vec4(0.0);

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX;
	facing = NORMAL;
}

void fragment() {
	float level = facing.y;
	float broad = texture(mottle, place.xz * 0.0023).r;
	float fine = texture(mottle, place.xz * 0.04).r;
	vec3 color = mix(grass, dry_grass, smoothstep(0.35, 0.8, broad * 0.6 + fine * 0.4));
	color = sky_season(color, 0.7);
	color = mix(color, forest, smoothstep(12.0, 40.0, place.y) * (1.0 - smoothstep(0.35, 0.75, broad)));
	float wave = place.x * 9.0 + place.z * 3.0 + fine * 9.0;
	float ripples = sin(wave + 0.6 * sin(wave)) * 0.07 * (1.0 - smoothstep(0.5, 2.0, fwidth(wave)));
	float shore = 1.0 - smoothstep(0.35, 0.75, place.y + fine * 0.5 - 0.25);
	color = mix(color, sand * (0.85 + 0.25 * fine + ripples), smoothstep(0.3, 0.7, COLOR.r + fine * 0.4 - 0.2));
	color = mix(color, sand * 0.55, shore);
	float altitude = place.y + broad * 90.0;
	color = mix(color, rock * (0.6 + 0.7 * broad), max(1.0 - smoothstep(0.78, 0.88, level), smoothstep(130.0, 180.0, altitude)));
	color = mix(color, snow, smoothstep(235.0, 255.0, altitude + level * 60.0 - 50.0));
	ALBEDO = mix(color, dust.rgb * (0.45 + 0.6 * broad + 0.35 * fine), dust.a);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	SkyCover cover = sky_cover(place, normalize(facing));
	// Only the trodden yard holds puddles.
	float trodden = smoothstep(0.3, 0.7, COLOR.g + fine * 0.6 - 0.3);
	ALBEDO = mix(ALBEDO, earth * (0.8 + 0.4 * fine), trodden * (1.0 - dust.a));
	cover.puddle *= trodden;
	sky_apply(cover, ALBEDO, ROUGHNESS, SPECULAR);
	NORMAL = mat3(VIEW_MATRIX) * normalize(mix(facing, cover.normal, max(cover.puddle, cover.snow)));
	sky_sunlight = sky_cloud_light(place);
}
