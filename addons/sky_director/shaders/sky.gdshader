// The sky of an authored world: a gradient, and the disc that the key light comes from.
//
// It must not mention TIME, POSITION or LIGHT0, or Godot refilters the radiance map every frame.
shader_type sky;
render_mode disable_fog;

#include "output.gdshaderinc"

uniform sampler2D frame_data : filter_nearest, repeat_disable;
// Written to make the engine refresh reflections.
uniform int refreshes;

const float DISC_RADIUS = 0.028;
const float FOG_HEIGHT = 14.0;

void sky() {
	vec3 zenith = texelFetch(frame_data, ivec2(0, 0), 0).rgb;
	vec4 fog = texelFetch(frame_data, ivec2(1, 0), 0);
	vec4 key = texelFetch(frame_data, ivec2(2, 0), 0);
	vec3 disc = texelFetch(frame_data, ivec2(3, 0), 0).rgb;

	float height = max(EYEDIR.y, 0.0);
	float low = 1.0 - min(height * 2.0, 1.0);
	vec3 color = mix(zenith, fog.rgb, low * low * low);

	float angle = distance(EYEDIR, key.xyz);
	float halo = max(1.0 - angle * 2.8, 0.0);
	halo *= halo;
	color += disc * halo * halo * mix(0.45, 0.06, key.w);
	color += disc * smoothstep(DISC_RADIUS, DISC_RADIUS * 0.9, angle) * mix(4.0, 1.0, key.w);

	float depth = fog.a * FOG_HEIGHT / (height + 0.001);
	color = mix(fog.rgb, color, exp(-depth * depth));
	COLOR = sky_output(dithered(color, FRAGCOORD.xy));
}
