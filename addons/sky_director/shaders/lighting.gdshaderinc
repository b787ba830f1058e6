// A light() with cloud shadows and the world's soft terminator. In fragment(), set
// `sky_sunlight = sky_cloud_light(position)`.

#include "weather.gdshaderinc"

varying float sky_sunlight;

void light() {
	float s_n_dot_l = dot(NORMAL, LIGHT);
	vec3 s_arriving = LIGHT_COLOR / PI * ATTENUATION * (LIGHT_IS_DIRECTIONAL ? sky_sunlight : 1.0);
	DIFFUSE_LIGHT += s_arriving * (LIGHT_IS_DIRECTIONAL ? sky_diffuse(s_n_dot_l) : max(s_n_dot_l, 0.0));

	// GGX, with Kelemen's visibility and Schlick's Fresnel.
	vec3 s_halfway = normalize(LIGHT + VIEW);
	float s_n_dot_h = max(dot(NORMAL, s_halfway), 0.0);
	float s_l_dot_h = clamp(dot(LIGHT, s_halfway), 0.1, 1.0);
	float s_alpha = max(ROUGHNESS * ROUGHNESS, 0.01);
	float s_spread = s_alpha / (1.0 + s_n_dot_h * s_n_dot_h * (s_alpha * s_alpha - 1.0));
	vec3 s_fresnel = mix(mix(vec3(0.04), ALBEDO, METALLIC), vec3(1.0), pow(1.0 - s_l_dot_h, 5.0));
	float s_shine = min(s_spread * s_spread * 0.25 / (s_l_dot_h * s_l_dot_h), 60.0) * (1.0 - ROUGHNESS * ROUGHNESS * (1.0 - METALLIC));
	SPECULAR_LIGHT += s_arriving * s_fresnel * s_shine * max(s_n_dot_l, 0.0) * SPECULAR_AMOUNT;
}
