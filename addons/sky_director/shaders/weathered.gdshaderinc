// The body of the ready materials, in which THIN chooses the two-sided, cut-out kind.

#include "lighting.gdshaderinc"

group_uniforms surface;
uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform sampler2D normal_texture : hint_normal, filter_linear_mipmap_anisotropic;
uniform float normal_strength : hint_range(0.0, 4.0) = 0.0;
uniform float roughness : hint_range(0.0, 1.0) = 0.9;
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform vec2 uv_scale = vec2(1.0);
/** Multiplies the albedo by the mesh's colours, taken as sRGB. */
uniform bool vertex_colors = false;

group_uniforms weather;
uniform float wetness : hint_range(0.0, 1.0) = 1.0;
uniform float puddles : hint_range(0.0, 1.0) = 1.0;
uniform float snow : hint_range(0.0, 1.0) = 1.0;
/** How strongly the green parts take the season's colour. */
uniform float seasonal : hint_range(0.0, 1.0) = 0.0;

group_uniforms wind;
/** The metres that it bends in a gale, at `reach` from where it is held. */
uniform float bend : hint_range(0.0, 4.0) = 0.0;
uniform float flutter : hint_range(0.0, 1.0) = 0.0;
/** From where the mesh is held, which is its origin, to its free end. */
uniform vec3 reach = vec3(0.0, 1.0, 0.0);

varying vec3 position;

void vertex() {
	position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	UV *= uv_scale;
	if (bend + flutter > 0.0) {
		float free = clamp(dot(VERTEX, reach) / max(dot(reach, reach), 1e-6), 0.0, 2.0);
#if defined(THIN) && CURRENT_RENDERER == RENDERER_FORWARD_PLUS
		// For motion vectors. Mentioning it keeps the editor drawing, so ground and solid things do without.
		float seconds = TIME;
#else
		float seconds = sky_motion.x;
#endif
		VERTEX += inverse(mat3(MODEL_MATRIX)) * sky_sway_at(seconds, position, bend * free * free, flutter * free);
	}
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
#endif
}

void fragment() {
	vec4 color = albedo * texture(albedo_texture, UV) * (vertex_colors ? COLOR : vec4(1.0));
	if (seasonal > 0.0) {
		color.rgb = sky_season(color.rgb, seasonal * smoothstep(0.7, 0.95, color.g / max(color.r, 1e-4)));
	}
	SkyCover cover = sky_cover(position, mat3(INV_VIEW_MATRIX) * NORMAL);
	cover = SkyCover(cover.wet * wetness, cover.puddle * puddles, cover.snow * snow, cover.normal);
	float hidden = max(cover.puddle, cover.snow);
	if (normal_strength > 0.0) {
		vec2 slope = (texture(normal_texture, UV).xy * 2.0 - 1.0) * normal_strength;
		NORMAL += TANGENT * slope.x + BINORMAL * slope.y;
	}
	NORMAL = normalize(mix(NORMAL, mat3(VIEW_MATRIX) * cover.normal, hidden));
	ALBEDO = color.rgb;
	ROUGHNESS = roughness;
	SPECULAR = mix(0.5, 0.15, roughness * roughness);
	METALLIC = metallic * (1.0 - hidden);
	sky_apply(cover, ALBEDO, ROUGHNESS, SPECULAR);
	sky_sunlight = sky_cloud_light(position);
#ifdef THIN
	ALPHA = color.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif
}
