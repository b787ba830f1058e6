// Draws a bolt's lines as ribbons that face the camera: a white core in a violet glow.
// NORMAL lies along the line, UV.x is the side, and UV.y is the limb's brightness.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_never, blend_add, skip_vertex_transform;

#include "output.gdshaderinc"

uniform float brightness;

varying float height;

void vertex() {
	height = VERTEX.y;
	vec3 centre = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 across = normalize(cross(mat3(MODELVIEW_MATRIX) * NORMAL, centre));
	// What is seen of a bolt is its glare, so its width is an angle and grows with distance.
	VERTEX = centre + across * UV.x * length(centre) * 0.012 * (0.35 + 0.65 * UV.y);
	POSITION = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
	// It shows even beyond the camera's far plane.
	POSITION.z = max(POSITION.z, (CLIP_SPACE_FAR + 1e-6) * POSITION.w);
}

void fragment() {
	float width = max(0.11, fwidth(UV.x) * 0.6);
	float core = exp(-UV.x * UV.x / (width * width)) * 0.11 / width;
	float glow = pow(max(1.0 - abs(UV.x), 0.0), 3.0);
	vec3 light = vec3(2.6, 2.6, 3.0) * core + vec3(0.2, 0.2, 0.42) * glow;
	ALBEDO = for_renderer(light * UV.y * brightness * (1.0 - smoothstep(0.72, 1.0, height)));
}
