// Reads the atmosphere's table. `atmosphere/table.rs` makes it, and explains its mapping.

uniform highp sampler3D atmosphere : filter_linear, repeat_disable;
uniform vec3 atmosphere_size = vec3(1.0);
uniform vec3 mie_anisotropy;

// The air along `view`, as lit by the source whose texels start at `glow`.
vec3 air(vec3 view, int glow) {
	vec4 source = frame(glow);
	float level = length(view.xz);
	float cos_azimuth = dot(view.xz, source.xz) / max(level * length(source.xz), 1e-6);
	vec3 place = vec3(sqrt(max(vec2(0.5 - 0.5 * cos_azimuth, view.y / (view.y + level)), 0.0)), source.w);
	vec4 texel = textureLod(atmosphere, (place * (atmosphere_size - 1.0) + 0.5) / atmosphere_size, 0.0);

	vec3 g = mie_anisotropy;
	vec3 spread = inversesqrt(1.0 + g * g - 2.0 * g * dot(view, source.xyz));
	vec3 phase = (1.0 - g * g) / (4.0 * PI) * spread * spread * spread;
	return max(texel.rgb + texel.a * frame(glow + 2).rgb * phase, 0.0) * frame(glow + 1).rgb;
}
