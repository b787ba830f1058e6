// The sun and the moons.

uniform sampler2D moon_surface : hint_normal, filter_linear_mipmap, repeat_enable;

// How much of a pixel at `angle` from a disc's middle the disc covers.
float disc_cover(float angle, float radius, float pixel) {
	return clamp((radius - angle) / pixel + 0.5, 0.0, 1.0);
}

// The disc, darker and redder toward its limb.
vec3 sun_disc(float angle, float radius, float pixel) {
	float facing = sqrt(max(1.0 - angle * angle / (radius * radius), 0.0));
	return (1.0 - vec3(0.5, 0.62, 0.74) * (1.0 - facing)) * disc_cover(angle, radius, pixel);
}

// The glare that an eye or a lens puts around a bright disc, falling to nothing at `reach`.
float glare(float angle, float radius, float reach) {
	float near = radius / (radius + max(angle - radius, 0.0) * 0.9);
	float far = max(1.0 - angle / reach, 0.0);
	return near * near * far * far;
}

// The light of one moon. Its alpha hides what is behind it.
vec4 moon(vec3 view, int index, float pixel) {
	vec3 centre = frame_moon_direction(index);
	float radius = frame_moon_radius(index);
	float angle = distance(view, centre);
	float reach = radius * 2.0 + 0.1;
	if (angle > reach) {
		return vec4(0.0);
	}
	vec3 sun = frame_moon_lit_from(index);
	vec3 color = frame_moon_color(index);
	float cover = disc_cover(angle, radius, pixel);
	float lit_share = 0.5 - 0.5 * dot(sun, centre);
	float light = glare(angle, radius, reach) * lit_share * lit_share * 0.06;
	if (cover > 0.0) {
		vec3 north = frame_moon_north(index);
		vec3 right = cross(centre, north);
		vec2 place = vec2(dot(view, right), dot(view, north)) / radius;
		float facing = sqrt(max(1.0 - dot(place, place), 0.0));
		// Features crowd toward the limb, as on a ball.
		vec2 uv = place * vec2(0.5, -0.5) * (1.0 - 0.16 * facing) + 0.5 + frame_moon_variant(index) * vec2(0.37, 0.29);
		vec3 surface = textureLod(moon_surface, uv, log2(max(pixel / radius * 100.0, 1.0))).rgb;

		vec3 ball = right * place.x + north * place.y - centre * facing;
		float sunward = dot(ball, sun);
		float bumped = sunward + dot(right * (0.5 - surface.r) + north * (surface.g - 0.5), sun) * 0.8;
		// Dust scatters light back the way it came, so a full moon is evenly bright (Lommel-Seeliger).
		float lit = max(bumped, 0.0) * smoothstep(-0.04, 0.06, sunward);
		light += surface.b * (mix(2.0 * lit / (lit + facing + 0.12), lit, 0.3) + frame_moon_earthshine(index)) * cover;
	}
	return vec4(color * light, cover);
}
