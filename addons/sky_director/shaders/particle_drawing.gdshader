// Draws a weather particle as a soft streak along its velocity, turned to face the camera.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform;

#include "output.gdshaderinc"

// The scene's light, worked out once for all particles.
uniform vec3 scene_light = vec3(1.0);
// Particles fade in from the camera to this depth, in metres.
uniform float near_fade = 2.5;

void vertex() {
	vec3 centre = MODELVIEW_MATRIX[3].xyz;
	float width = length(MODELVIEW_MATRIX[0].xyz);
	vec3 ray = normalize(centre + vec3(0.0, 0.0, -0.0001));
	// Seen end on, a streak shortens to a dot and no further.
	vec3 along = MODELVIEW_MATRIX[1].xyz - ray * dot(ray, MODELVIEW_MATRIX[1].xyz);
	float span = max(length(along), width);
	along = normalize(along + vec3(0.0, 0.000001, 0.0));

	// A streak thinner than a pixel would flicker, so it is drawn a pixel wide and fainter.
	float pixel = 2.0 * -centre.z / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	float drawn = width > 0.0 ? max(width, pixel * 1.5 * -PROJECTION_MATRIX[2][3]) : 0.0;
	VERTEX = centre + cross(along, ray) * VERTEX.x * drawn + along * VERTEX.y * max(span, drawn);
	COLOR.rgb = for_renderer(COLOR.rgb * scene_light);
	COLOR.a *= width / max(drawn, 0.000001) * smoothstep(0.0, max(near_fade, 0.001), -centre.z);
}

void fragment() {
	vec2 offset = UV * 2.0 - 1.0;
	ALBEDO = COLOR.rgb;
	ALPHA = COLOR.a * (1.0 - smoothstep(0.0, 1.0, dot(offset, offset)));
}
