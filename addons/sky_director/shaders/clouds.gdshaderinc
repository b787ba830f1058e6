// Cumulus and cirrus. Lengths are in kilometres, and a ray's X is along the prevailing wind.
//
// shape    the texture's smooth field; cumulus stands where it is above a level that rises with
//          height, which gives a flat base and a domed top
// depth    how far the shape is above that level: positive inside a cloud
// drift    how far the clouds have drifted, in units of four tiles, and the prevailing wind's x and z
// billows  the cauliflower on the shape. One sample serves a whole ray, so the march is through
//          smooth values and needs few steps and no dithering

uniform sampler2D cloud_shapes : hint_default_transparent, filter_linear, repeat_enable;
uniform sampler2D cloud_billows : hint_default_transparent, filter_linear, repeat_enable;
// The most samples along a ray. With 0 the layer is flat, and there is no cirrus.
uniform float cloud_steps = 12.0;

const float CLOUD_TILE = SKY_CLOUD_TILE_KM;
const float CLOUD_BASE = SKY_CUMULUS_BASE_KM;
const float CLOUD_HEIGHT = SKY_CUMULUS_THICKNESS_KM;
const float CIRRUS_BASE = SKY_CIRRUS_KM;
// Far smaller than a real planet, so that a ray near the horizon still crosses the layer quickly.
const float CLOUD_PLANET = 110.0;

float distance_to_height(float up, float height) {
	float rise = CLOUD_PLANET * up;
	return sqrt(rise * rise + height * (2.0 * CLOUD_PLANET + height)) - rise;
}

vec3 along_wind(vec3 direction, vec4 drift) {
	return vec3(dot(direction.xz, drift.zw), direction.y, dot(direction.xz, vec2(-drift.w, drift.z)));
}

// How much the level has risen, `height` of the way up the layer.
float narrowing(float height) {
	return height * (0.05 + 0.33 * height);
}

// Light that is scattered on toward the eye from near the source.
float forward_glow(float cos_angle) {
	float spread = 1.0 / (1.0 + 14.0 * (1.0 - cos_angle));
	return spread * (0.8 + 1.6 * spread);
}

// Premultiplied colour and opacity.
vec4 cirrus(vec3 view, vec3 ray, vec4 drift, float cover) {
	vec2 place = ray.xz * distance_to_height(ray.y, CIRRUS_BASE) / (CLOUD_TILE * 1.6);
	// Its fibres lie at a slant to the wind.
	vec2 uv = mat2(vec2(0.8, -0.6), vec2(0.6, 0.8)) * place - mat2(vec2(3.0, -2.0), vec2(2.0, 3.0)) * drift.xy;
	float amount = textureLod(cloud_shapes, uv, 0.0).a - mix(0.72, 0.25, cover);
	if (amount <= 0.0) {
		return vec4(0.0);
	}
	float opacity = min(amount * amount * 9.0 / (1.0 + amount * 9.0), 0.7) * smoothstep(0.0, 0.2, ray.y);
	float glow = forward_glow(dot(view, frame_cloud_light_direction()));
	return vec4(frame_cirrus_color() * (0.9 + 0.7 * glow), 1.0) * opacity;
}

// Follows a ray up through the layer, from `start` across `travel` of the texture. Returns the
// share of light that gets through, and the height at which the rest was stopped.
vec2 march(vec2 start, vec2 travel, float base_depth, float level, float density) {
	float stride = 1.0 / min(cloud_steps, cloud_steps * (0.3 + length(travel) * 4.0));
	float clear = 1.0;
	float hit = 0.0;
	float last = base_depth;
	for (float low = 0.0; low < 0.999 && clear > 0.07; low += stride) {
		float high = min(low + stride, 1.0);
		float depth = textureLod(cloud_shapes, start + travel * high, 0.0).r - level - narrowing(high);
		// Depth is taken to change evenly along a step, so a cloud's side is found between samples.
		float inside = max(last, 0.0) + max(depth, 0.0);
		float share = inside / (abs(last) + abs(depth) + 1e-6);
		float thickness = inside * share * density * (high - low);
		float passed = 1.0 / (1.0 + thickness);
		float enters = last < 0.0 ? 1.0 - share : 0.0;
		hit += clear * (1.0 - passed) * mix(low, high, enters + 0.5 * share * passed);
		clear *= passed;
		last = depth;
	}
	return vec2(clear, hit / max(1.0 - clear, 1e-4));
}

// Premultiplied colour and opacity. Far clouds fade into `haze`.
vec4 cumulus(vec3 view, vec3 ray, vec4 drift, float cover, float veil, vec3 haze) {
	bool solid = cloud_steps > 0.0;
	float near = distance_to_height(ray.y, CLOUD_BASE);
	float span = distance_to_height(ray.y, CLOUD_BASE + CLOUD_HEIGHT) - near;
	vec2 along = ray.xz / CLOUD_TILE;
	vec2 start = along * near - drift.xy * 4.0;

	// Billows lie on a gentler dome than the layer does, so they stay round near the horizon.
	vec2 dome = ray.xz / (ray.y + 0.5) * 0.7 - drift.xy * 24.0 - vec2(0.0, drift.x);
	vec4 billows = textureLod(cloud_billows, dome, 0.0) - 0.5;
	if (solid) {
		vec4 fine = textureLod(cloud_billows, dome.yx * 3.0, 0.0) - 0.5;
		billows += vec4(fine.r * 0.3, fine.bg * 0.35, fine.a * 0.7);
	}
	float roughness = billows.r * 0.15 + billows.a * mix(0.03, 0.1, ray.y);
	// The shape is normally distributed, and this is near enough its quantile for `cover`.
	float odds = 1.0 - 2.0 * cover;
	float level = 0.5 + odds * (0.16 + 0.4 * odds * odds * odds * odds) - roughness;

	vec4 base = textureLod(cloud_shapes, start, 0.0);
	float base_depth = base.r - level;
	float density = span * max(29.0 + billows.a * 37.0 + 17.0 * ray.y, 6.0);
	vec2 through = vec2(1.0 / (1.0 + pow(max(base_depth, 0.0) * 24.0, 2.0)), 0.12);
	if (solid) {
		through = march(start, along * span, base_depth, level, density);
	}
	float clear = through.x;
	float hit = through.y;
	if (clear > 0.997) {
		return vec4(0.0);
	}

	vec4 source = vec4(frame_cloud_light_direction(), frame_cloud_darkness());
	vec3 toward = along_wind(source.xyz, drift);
	// The way to the source across the billows' dome.
	vec2 lean = toward.xz * (ray.y + 0.5) - ray.xz * (toward.y + 0.5 * dot(toward, ray));
	float relief = dot(billows.gb, lean) / (length(lean) + 0.3);

	float blocked = max(base_depth + dot(base.gb - 0.5, toward.xz) * 0.5 + relief * 0.16 - toward.y * 0.05, 0.0) * 2.0;
	if (solid) {
		blocked = 0.0;
		vec2 surface = start + along * span * hit;
		for (float reach = 0.22; reach < 1.0; reach += 0.48) {
			float shape = textureLod(cloud_shapes, surface + toward.xz * reach / CLOUD_TILE, 0.0).r;
			blocked += max(shape - level - narrowing(hit + toward.y * reach / CLOUD_HEIGHT) + relief * 0.16 + 0.03, 0.0);
		}
	}
	float underside = (1.0 - smoothstep(0.0, 0.22, hit)) * smoothstep(-0.02, 0.22, base_depth);
	float direct = (1.0 - relief * 0.55 + billows.r * 0.3) / (1.0 + blocked * (4.0 + blocked * 30.0));
	// A source near the horizon shines in under the layer.
	float from_below = (1.0 - smoothstep(-0.02, 0.1, toward.y)) * (1.0 - smoothstep(-0.5, 0.7, relief * 0.7 + base_depth * 1.5 + hit * 0.6));
	direct = max(direct * (1.0 - 0.6 * underside), from_below * 0.75);

	float cos_angle = dot(view, source.xyz);
	float rim = forward_glow(cos_angle) * (clear * 1.6 + direct * direct * 0.5);
	float ambient = 1.12 - (0.3 + 0.3 * source.w) * underside + billows.r * 0.25;
	// A closed deck has no sunlit side; it is brighter where it is thinner.
	ambient = mix(ambient, exp2((0.5 - base.r - roughness * 1.3) * (1.5 + 2.0 * source.w)), veil);
	vec3 color = frame_cloud_shade() * ambient + frame_cloud_lit() * (direct * (0.56 - 0.12 * cos_angle) + rim);

	float range = near + span * hit;
	color = mix(haze / max(1.0, haze.r * 0.8), color, 1.0 / (1.0 + range * range * 0.003));
	return vec4(color, 1.0) * min((1.0 - clear) * 1.08, 1.0);
}
