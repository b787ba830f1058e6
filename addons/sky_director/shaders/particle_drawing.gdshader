// Draws a weather particle, turned to face the camera: a soft streak along its velocity, a ragged
// veil, or the crown of a splash. `particle_motion.gdshader` says how its transform tells which.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform;

#include "globals.gdshaderinc"
#include "output.gdshaderinc"
#include "shelter.gdshaderinc"

// The scene's light, worked out once for all particles.
uniform vec3 scene_light = vec3(1.0);
// The nearest lanterns: position and range; colour times energy.
uniform vec4 lamp_places[SKY_PARTICLE_LAMPS];
uniform vec4 lamp_lights[SKY_PARTICLE_LAMPS];
// Particles fade in from the camera to this depth, in metres.
uniform float near_fade = 2.5;
uniform sampler2D shelter : filter_nearest, repeat_disable;
uniform float shelter_column;
uniform vec4 shelter_place;
uniform mat4 moving_roofs[SKY_MOVING_ROOFS];
// What sizes are multiplied by, and from 0 for a camera near the ground to 1 for a high one.
uniform vec2 zoom = vec2(1.0, 0.0);
// With TAA or FSR2.
uniform bool is_blended_over_time;

varying vec3 position;
varying flat vec2 form_and_seed;

void vertex() {
	vec3 centre = MODELVIEW_MATRIX[3].xyz;
	float width = length(MODELVIEW_MATRIX[0].xyz);
	float form = length(MODELVIEW_MATRIX[2].xyz) / max(width, 1e-6);
	form_and_seed = vec2(form, float(INSTANCE_ID % 97) / 97.0);
	bool is_orthographic = PROJECTION_MATRIX[3][3] > 0.5;
	vec3 ray = is_orthographic ? vec3(0.0, 0.0, -1.0) : normalize(centre + vec3(0.0, 0.0, -0.0001));

	// Seen end on, a streak shortens to a dot and no further.
	vec3 along = MODELVIEW_MATRIX[1].xyz - ray * dot(ray, MODELVIEW_MATRIX[1].xyz);
	float span = max(length(along), width);
	along = normalize(along + vec3(0.0, 0.000001, 0.0));

	// A streak thinner than a pixel would flicker, so it is drawn a pixel wide and fainter.
	// Blending over time keeps only what fills a patch of three pixels.
	float pixel = 2.0 * (is_orthographic ? 1.0 : -centre.z) / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	float steady = max(width, pixel * 1.5);
	float drawn = width > 0.0 ? max(steady, is_blended_over_time ? pixel * 4.0 : 0.0) : 0.0;
	// From below, a splash would be brought through the roof that it is on.
	drawn *= float(form < 2.5 || dot(ray, VIEW_MATRIX[1].xyz) < 0.05);
	// A splash stands on the ground, and is brought forward so that a slope does not bury it.
	centre -= form > 2.5 ? along * span * 0.4 + ray * 0.15 : vec3(0.0);
	VERTEX = centre + cross(along, ray) * VERTEX.x * drawn + along * VERTEX.y * max(span, drawn);
	position = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;

	vec3 light = scene_light;
	for (int i = 0; i < SKY_PARTICLE_LAMPS; i++) {
		float metres = distance(MODEL_MATRIX[3].xyz, lamp_places[i].xyz);
		float reach = max(1.0 - metres / max(lamp_places[i].w, 0.001), 0.0);
		light += lamp_lights[i].rgb * reach / (1.0 + metres * metres * 0.25);
	}
	COLOR.rgb = for_renderer(COLOR.rgb * light);
	// A veil is so broad that it must fade out much further from the camera.
	float depth = -centre.z / zoom.x;
	float fade = abs(form - 2.0) < 0.5 ? smoothstep(3.0, 8.0, depth) : smoothstep(0.0, max(near_fade * (1.0 + 2.0 * zoom.y), 0.001), depth);
	// From above, rain is seen against bright and busy ground, and never from close by.
	COLOR.a *= min(width / max(steady, 0.000001) * (1.0 + 1.2 * zoom.y), 1.0) * (is_orthographic ? 1.0 : fade);
}

// A spreading ring, and droplets thrown up from it. `at` has its origin on the ground, with Y up.
float splash(vec2 at, float age, float seed) {
	float ring = 1.0 - smoothstep(0.0, 0.2, abs(length(at * vec2(1.0, 4.0)) - 0.15 - 0.65 * age));
	float droplets = 0.0;
	for (float i = -1.5; i < 2.0; i++) {
		float vigour = 0.5 + 0.5 * fract(seed * 13.0 + i * 0.618);
		vec2 thrown = vec2(i * 0.55 * age + (seed - 0.5) * age * 0.4, vigour * age * (4.4 - 3.2 * age));
		droplets += 1.0 - smoothstep(0.04, 0.15, distance(at, thrown));
	}
	return (ring * 0.8 + droplets * 1.8) * (1.0 - age * age);
}

void fragment() {
	vec2 offset = UV * 2.0 - 1.0;
	float form = form_and_seed.x;
	float cover = 1.0 - smoothstep(0.0, 1.0, dot(offset, offset));
	if (form > 2.5) {
		cover = splash(vec2(offset.x, offset.y + 0.7), clamp(form - 3.0, 0.0, 1.0), form_and_seed.y);
	} else {
		float clearance = position.y - shelter_height(shelter, shelter_column, shelter_place, position.xz);
		for (int i = 0; i < SKY_MOVING_ROOFS && moving_roofs[i][0].w > 0.0; i++) {
			clearance *= float(below_roof(shelter, moving_roofs[i], position) <= 0.0);
		}
		cover *= smoothstep(0.0, form > 1.5 ? 0.7 : 0.01, clearance);
		if (form > 1.5) {
			vec2 place = UV * vec2(0.5, 0.6) + form_and_seed.y * vec2(7.0, 3.0);
			float wisps = textureLod(sky_noise, place, 0.0).r + textureLod(sky_noise, place * vec2(4.0, 2.5), 0.0).r * 0.4;
			cover = sqrt(cover) * smoothstep(0.6, 1.1, wisps + cover * 0.2);
		}
	}
	ALBEDO = COLOR.rgb;
	ALPHA = min(COLOR.a * cover, 1.0);
}
