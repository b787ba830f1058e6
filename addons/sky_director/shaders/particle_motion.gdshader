// Moves every kind of weather particle.
//
// rank        a particle's fixed place in the system, 0 to 1; the kinds share out the lowest ranks
// generation  how many lives it has had; with its index, this seeds its place and its gust
// age         how far through this life it is, 0 to 1
//
// Particles hold still in the world and wrap around the box, so the box can move at any speed.
shader_type particles;
render_mode keep_data, disable_velocity, disable_force;

const int MAX_KINDS = 16;

uniform float shares[MAX_KINDS];
// Wind speed, fall speed, gust speed, lifetime.
uniform vec4 kind_motion[MAX_KINDS];
// Width, stretch.
uniform vec4 kind_shape[MAX_KINDS];
uniform vec4 kind_color[MAX_KINDS];
uniform vec3 spawn_box = vec3(1.0);
uniform vec3 downwind = vec3(1.0, 0.0, 0.0);
uniform int count = 1;

vec3 random(uint index, uint generation, uint salt) {
	uvec3 v = uvec3(index, generation, salt) * 747796405u + 2891336453u;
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
	while (kind < MAX_KINDS - 1 && reached <= rank) {
		kind++;
		reached += shares[kind];
	}
	vec4 motion = kind_motion[kind];

	// CUSTOM.x is the part of a life lived, and CUSTOM.y counts whole lives.
	float lived = CUSTOM.x + DELTA / max(motion.w, 0.001);
	CUSTOM.x = fract(lived);
	CUSTOM.y = mod(CUSTOM.y + floor(lived), 4096.0);
	float staggered = CUSTOM.x + random(INDEX, 0u, 0u).x;
	float age = fract(staggered);
	uint generation = uint(CUSTOM.y + floor(staggered)) % 4096u;

	vec3 gust = (random(INDEX, generation, 1u) * 2.0 - 1.0) * motion.z;
	vec3 velocity = downwind * motion.x - vec3(0.0, motion.y, 0.0) + gust;
	// Most of the box lies ahead of the camera, where a small budget shows best.
	vec3 centre = EMISSION_TRANSFORM[3].xyz - EMISSION_TRANSFORM[2].xyz * spawn_box * 0.3;
	vec3 in_box = fract(random(INDEX, generation, 2u) + (velocity * age * motion.w - centre) / spawn_box) - 0.5;

	vec3 edge = smoothstep(0.0, 0.08, 0.5 - abs(in_box));
	float life = smoothstep(0.0, 0.12, min(age, 1.0 - age));
	COLOR = kind_color[kind];
	COLOR.a *= life * edge.x * edge.y * edge.z;

	// Y lies along the streak and carries its length. X carries its width.
	float width = reached > rank ? kind_shape[kind].x : 0.0;
	vec3 along = normalize(velocity + vec3(0.0, -0.0001, 0.0));
	vec3 across = normalize(cross(along, vec3(0.31, 0.17, 0.93)));
	TRANSFORM[0] = vec4(across * width, 0.0);
	TRANSFORM[1] = vec4(along * width * kind_shape[kind].y, 0.0);
	TRANSFORM[2] = vec4(cross(across, along) * width, 0.0);
	TRANSFORM[3] = vec4(centre + in_box * spawn_box, 1.0);
	VELOCITY = velocity;
}
