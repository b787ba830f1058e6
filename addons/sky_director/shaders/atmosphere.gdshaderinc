// Reads the atmosphere's table. `atmosphere/table.rs` makes it, and explains its mapping.

uniform highp sampler3D atmosphere : filter_linear, repeat_disable;
uniform vec3 atmosphere_size = vec3(1.0);
uniform vec3 mie_anisotropy;

// The air along `view`, as lit by SKY_SUN_GLOW or SKY_MOON_GLOW.
vec3 air(vec3 view, int glow) {
	vec3 source = frame_glow_direction(glow);
	float level = length(view.xz);
	float cos_azimuth = dot(view.xz, source.xz) / max(level * length(source.xz), 1e-6);
	vec3 place = vec3(sqrt(max(vec2(0.5 - 0.5 * cos_azimuth, view.y / (view.y + level)), 0.0)), frame_glow_slice(glow));
	vec4 texel = textureLod(atmosphere, (place * (atmosphere_size - 1.0) + 0.5) / atmosphere_size, 0.0);

	vec3 g = mie_anisotropy;
	vec3 spread = inversesqrt(1.0 + g * g - 2.0 * g * dot(view, source));
	vec3 phase = (1.0 - g * g) / (4.0 * PI) * spread * spread * spread;
	return max(texel.rgb + texel.a * frame_glow_lobe(glow) * phase, 0.0) * frame_glow_gain(glow);
}
