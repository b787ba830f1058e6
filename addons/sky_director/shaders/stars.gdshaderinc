// The stars and the Milky Way. `textures/star_map.rs` explains the two look-ups.

uniform sampler2D star_cells : hint_default_black, filter_nearest, repeat_disable;
uniform highp sampler2D star_list : filter_nearest, repeat_disable;
uniform sampler2D milky_way : hint_default_black, filter_linear, repeat_enable;

// `pixel` is the angle that one pixel spans.
vec3 stars(vec3 view, float pixel) {
	vec3 galactic = mat3(frame_galactic_x(), frame_galactic_y(), frame_galactic_z()) * view;
	vec3 light = vec3(0.0);

	vec2 place = galactic.xy / dot(abs(galactic), vec3(1.0));
	place = galactic.z < 0.0 ? (1.0 - abs(place.yx)) * sign(place) : place;
	float middle = float(SKY_STAR_CELLS / 2);
	ivec2 cell = min(ivec2(place * middle + middle), SKY_STAR_CELLS - 1);
	ivec2 entry = ivec2(texelFetch(star_cells, cell, 0).rg * 255.0 + 0.5);
	if (entry.x + entry.y > 0) {
		vec4 star = floats_at(star_list, entry);
		float magnitude = floor(star.w) * SKY_MAGNITUDE_STEP;
		float warmth = fract(star.w);
		vec3 color = mix(vec3(0.58, 0.74, 1.25), vec3(1.0), smoothstep(0.0, 0.42, warmth));
		color = mix(color, vec3(1.3, 0.86, 0.52), smoothstep(0.42, 1.0, warmth));
		// A screen cannot span eight magnitudes, so each is a step of 1.95 instead of 2.5.
		float flux = exp2(0.96 * (2.2 - magnitude)) * smoothstep(0.0, 1.0, frame_magnitude_limit() - magnitude);
		// The core is about a pixel wide at any zoom, which is as crisp as it can be without twinkling.
		float width = min(pixel * 0.72, SKY_STAR_REACH * 0.45);
		vec3 offset = galactic - star.xyz;
		float squared = dot(offset, offset);
		float falloff = exp(-squared / (width * width)) + 0.035 / (1.0 + squared / (width * width));
		light = color * flux * falloff * (1.0 - smoothstep(0.0, SKY_STAR_REACH * SKY_STAR_REACH, squared)) * min(0.0022 / pixel, 1.4);
	}
	if (frame_milky_way() > 0.0 && abs(galactic.z) < SKY_MILKY_WAY_REACH) {
		vec2 uv = vec2(atan(galactic.y, galactic.x) / TAU, galactic.z / SKY_MILKY_WAY_REACH * 0.5) + 0.5;
		vec3 glow = textureLod(milky_way, uv, 0.0).rgb;
		light += glow * glow * frame_milky_way() * 0.075;
	}
	return light * frame_star_brightness();
}
