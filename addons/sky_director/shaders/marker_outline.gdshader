// A marked character's outline: its back faces, pushed two pixels out.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_never, cull_front;

#include "marker.gdshaderinc"

// The mesh's centre. Vertices move away from it as well as along their normals, or a box seen face on would have no outline.
uniform vec3 centre;

void vertex() {
	vec4 at = MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	vec3 ray = normalize(at.xyz);
	vec3 normal = normalize(MODELVIEW_NORMAL_MATRIX * NORMAL);
	vec3 outward = mat3(MODELVIEW_MATRIX) * (VERTEX - centre);
	outward = normal * 2.0 + normalize(outward - ray * dot(outward, ray) + 1e-6);
	vec2 away = normalize((outward - ray * dot(outward, ray)).xy + 1e-6);
	POSITION = PROJECTION_MATRIX * at;
	POSITION.xy += away * sign(vec2(PROJECTION_MATRIX[0][0], PROJECTION_MATRIX[1][1])) * 4.0 / VIEWPORT_SIZE * POSITION.w;
}

void fragment() {
	vec2 background = fogged_and_bright(VERTEX);
	ALBEDO = marking(background.y);
	ALPHA = max(sky_fog.w, background.x) * 0.9;
}
