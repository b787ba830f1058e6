// A lake that mirrors the sky. COLOR.r is its depth, from 0 to 1.
shader_type spatial;

#include "res://addons/sky_director/shaders/weather.gdshaderinc"

uniform sampler2D mottle : filter_linear_mipmap, repeat_enable;
uniform vec3 shallow : source_color = vec3(0.20, 0.33, 0.28);
uniform vec3 deep : source_color = vec3(0.04, 0.13, 0.18);

varying vec2 place;

void vertex() {
	place = VERTEX.xz;
}

void fragment() {
	vec2 ripple = vec2(
		texture(mottle, place * vec2(0.09, 0.04) + TIME * 0.01).r,
		texture(mottle, place * vec2(0.07, 0.05) - TIME * 0.01).r
	) - 0.5;
	ripple += sky_ripples(vec3(place.x, 0.0, place.y)) * 6.0;
	NORMAL = mat3(VIEW_MATRIX) * normalize(vec3(ripple.x * 0.16, 1.0, ripple.y * 0.16));
	ALBEDO = mix(shallow, deep, sqrt(clamp(COLOR.r, 0.0, 1.0)));
	ROUGHNESS = 0.1;
}
