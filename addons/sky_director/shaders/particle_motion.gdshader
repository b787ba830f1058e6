// Moves every kind of weather particle.
//
// rank        a particle's fixed place in the system, 0 to 1; the kinds share out the lowest ranks
// generation  how many lives it has had; with its index, this seeds its place and the scatter of its velocity
// age         how far through this life it is, 0 to 1
// form        a streak, or for a share of each kind a splash on the ground or a broad veil
//
// Particles hold still in the world and wrap around the box, so the box can move at any speed.
shader_type particles;
render_mode keep_data, disable_velocity, disable_force;

#include "globals.gdshaderinc"
#include "shelter.gdshaderinc"

const float SPLASH_SECONDS = 0.22;
// How long the eye takes in a particle that the camera rushes past.
const float SHUTTER_SECONDS = 1.0 / 60.0;

uniform float shares[SKY_PARTICLE_KINDS];
// Wind speed, fall speed, gust speed, lifetime.
uniform vec4 kind_motion[SKY_PARTICLE_KINDS];
// Width, stretch, and the shares that are splashes and veils.
uniform vec4 kind_shape[SKY_PARTICLE_KINDS];
// The share of the weather's wind that carries it, the metres that it flutters, and 1 for dust.
uniform vec4 kind_drift[SKY_PARTICLE_KINDS];
uniform vec4 kind_color[SKY_PARTICLE_KINDS];
// The box, as `ParticleBox` in the library describes it.
uniform mat3 box_edges;
uniform vec3 box_lead;
uniform vec3 box_shift;
uniform vec3 slant;
// What sizes and speeds are multiplied by, and from 0 for a camera near the ground to 1 for a high one.
uniform vec2 zoom = vec2(1.0, 0.0);
uniform vec3 camera_velocity;
// For an orthographic camera, the height of the ground in its picture, and 1.
uniform vec2 splash_ground;
// Downwind x and z, the weather's wind speed, and its gustiness.
uniform vec4 wind = vec4(1.0, 0.0, 0.0, 0.0);
uniform int count = 1;
// Set with reduced flashing, as a passing veil covers enough of the screen to count as a flash.
uniform bool faint_veils;
uniform sampler2D shelter : filter_nearest, repeat_disable;
uniform float shelter_column;
uniform vec4 shelter_place;
uniform mat4 moving_roofs[SKY_MOVING_ROOFS];

vec3 random(uint index, uint generation, uint salt) {
	// The hash is symmetric, so each component gets its own offset, or equal inputs would give equal outputs.
	uvec3 v = uvec3(index, generation, salt) * 747796405u + uvec3(2891336453u, 1013904223u, 374761393u);
	for (int i = 0; i < 3; i++) {
		v += v.yzx * v.zxy;
		v ^= v >> 15u;
	}
	return vec3(v >> 8u) / 16777216.0;
}

void process() {
	float rank = (float(INDEX) + 0.5) / float(count);
	int kind = 0;
	float reached = shares[0];
	while (kind < SKY_PARTICLE_KINDS - 1 && reached <= rank) {
		kind++;
		reached += shares[kind];
	}
	vec4 motion = kind_motion[kind];
	vec4 shape = kind_shape[kind];
	vec3 own = random(INDEX, 0u, 0u);
	bool is_splash = own.y < shape.z * (1.0 - smoothstep(1.5, 4.0, zoom.x));
	bool is_veil = !is_splash && own.y > 1.0 - shape.w;

	// CUSTOM.x is the part of a life lived, and CUSTOM.y counts whole lives.
	float lived = CUSTOM.x + DELTA / (is_splash ? SPLASH_SECONDS : max(motion.w, 0.001));
	CUSTOM.x = fract(lived);
	CUSTOM.y = mod(CUSTOM.y + floor(lived), 4096.0);
	float age = fract(CUSTOM.x + own.x);
	uint generation = uint(CUSTOM.y + floor(CUSTOM.x + own.x)) % 4096u;

	// The engine does not apply VELOCITY here, so it stores how far the weather's wind has carried the particle in
	// this life. CUSTOM.w is its age in the last frame.
	float blown = is_splash ? 0.0 : kind_drift[kind].x * wind.z * sky_gust(TRANSFORM[3].xz / zoom.x, wind.xy, wind.w);
	vec2 veered = sky_veered(wind.xy);
	vec3 carried = vec3(veered.x, 0.0, veered.y) * blown;
	VELOCITY = age < CUSTOM.w ? vec3(0.0) : VELOCITY + carried * DELTA;
	CUSTOM.w = age;
	vec2 wandered = sky_turned(wind.xy, sky_veer.y);
	vec3 downwind = vec3(wandered.x, 0.0, wandered.y);
	vec3 scatter = (random(INDEX, generation, 1u) * 2.0 - 1.0) * motion.z;
	vec3 velocity = is_splash ? vec3(0.0) : downwind * motion.x + (slant - vec3(0.0, 1.0, 0.0)) * motion.y + scatter;
	vec3 flutter = sin(age * motion.w * (1.3 + own * 1.7) + own.zxy * 40.0) * kind_drift[kind].y;
	vec3 travel = velocity * age * motion.w + VELOCITY + flutter;
	velocity += carried;

	// Most of the box lies ahead of the camera, so that most of the particles are in view.
	float boxes = is_veil ? 2.0 : 1.0;
	vec3 forward = -EMISSION_TRANSFORM[2].xyz;
	vec3 centre = EMISSION_TRANSFORM[3].xyz + forward * box_lead * mix(boxes, 1.0, zoom.y);
	vec3 moved = inverse(box_edges) * (travel * zoom.x - centre) + box_shift;
	vec3 in_box = fract(random(INDEX, generation, 2u) + moved / boxes) - 0.5;
	vec3 at = centre + box_edges * in_box * boxes;
	if (is_splash && splash_ground.y > 0.0 && forward.y < -0.17) {
		at += forward * (splash_ground.x - at.y) / forward.y;
	}
	vec3 edge = smoothstep(0.0, is_veil ? 0.25 : 0.08, 0.5 - abs(in_box));
	COLOR = kind_color[kind];
	COLOR.a *= edge.x * edge.z * (is_splash ? 1.0 : (is_veil ? 1.0 : edge.y) * smoothstep(0.0, is_veil ? 0.35 : 0.12, min(age, 1.0 - age)));

	vec2 size = shape.x * vec2(1.0, shape.y);
	float top = shelter_height(shelter, shelter_column, shelter_place, at.xz);
	if (is_splash) {
		at.y = max(top, centre.y - 1e3);
		for (int i = 0; i < SKY_MOVING_ROOFS; i++) {
			// From a little higher, as a cabin's floor is above the road.
			float below = below_roof(shelter, moving_roofs[i], at + vec3(0.0, 1.0, 0.0));
			at.y += below > 0.0 ? below + 1.0 : 0.0;
		}
		bool is_in_reach = abs(at.y - centre.y) < length(box_edges[1]) * 2.0 || splash_ground.y > 0.0 && top > NO_SHELTER;
		size = vec2(0.11 + 0.09 * own.z) * float(is_in_reach);
	} else if (is_veil) {
		// Of dust, pale sheets sweep along the ground, and dark billows roll above them. Spray and snow are fainter.
		float height = own.z * own.z;
		at.y = top > NO_SHELTER && zoom.y < 1.0 ? mix(top + 0.7 + 10.0 * height, at.y, zoom.y) : at.y;
		size = vec2(1.5 + 5.0 * height, 10.0) * (0.8 + 0.7 * own.x);
		vec4 as_dust = mix(vec4(vec3(0.9), 2.6), vec4(0.2, 0.14, 0.1, 2.0), smoothstep(0.06, 0.16, height));
		COLOR *= mix(vec4(vec3(0.8), 0.5), as_dust, kind_drift[kind].z);
		COLOR.a *= faint_veils ? 0.13 : 1.0 - 0.6 * zoom.y;
	} else if (at.y + size.y * zoom.x < top) {
		size = vec2(0.0);
	} else {
		// A walk makes no difference. At speed a particle leans toward the camera, and its light is spread along a longer streak.
		vec3 rush = camera_velocity * smoothstep(1.0, 8.0, length(camera_velocity));
		float stretched = size.y + max(length(velocity - rush) - length(velocity), 0.0) * SHUTTER_SECONDS;
		COLOR.a *= max(sqrt(size.y / max(stretched, 1e-6)), 0.5);
		size.y = stretched;
		velocity -= rush;
		if (splash_ground.y > 0.0) {
			// Without perspective they would all look alike, so the farther ones are drawn smaller and fainter.
			float nearness = pow(in_box.z + 0.5, 2.0);
			size *= mix(0.55, 1.4, nearness);
			COLOR.a *= mix(0.12, 1.0, nearness);
		}
	}

	// Y lies along the streak and carries its length. X carries its width, and Z over X its form:
	// 1 for a streak, 2 for a veil, and from 3 to 4 for a splash as it ages.
	size *= zoom.x * float(reached > rank);
	vec3 along = normalize(velocity + vec3(0.0, -0.0001, 0.0));
	vec3 across = normalize(cross(along, vec3(0.31, 0.17, 0.93)));
	TRANSFORM[0] = vec4(across * size.x, 0.0);
	TRANSFORM[1] = vec4(along * size.y, 0.0);
	TRANSFORM[2] = vec4(cross(across, along) * size.x * (is_splash ? 3.0 + age : (is_veil ? 2.0 : 1.0)), 0.0);
	TRANSFORM[3] = vec4(at, 1.0);
}
