// Lays water and snow over a material that knows nothing of them. `SkySurfaces` uses it.
shader_type spatial;
render_mode depth_draw_never;

#include "weather.gdshaderinc"

// Those of the material under it.
uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;
uniform bool is_pixelated;
uniform bool has_vertex_color;
uniform vec4 uv_scale_and_offset = vec4(1.0, 1.0, 0.0, 0.0);
uniform float cut_out_below;

uniform bool takes_snow = true;

void fragment() {
	SkyCover cover = sky_cover((INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, mat3(INV_VIEW_MATRIX) * NORMAL);
	cover.snow *= float(takes_snow);
	vec2 uv = UV * uv_scale_and_offset.xy + uv_scale_and_offset.zw;
	vec4 slopes = vec4(dFdx(uv), dFdy(uv));
	vec4 under = albedo * (has_vertex_color ? COLOR : vec4(1.0));
	if (cover.snow + cut_out_below > 0.0) {
		vec2 texels = vec2(textureSize(albedo_texture, 0));
		under *= textureGrad(albedo_texture, is_pixelated ? (floor(uv * texels) + 0.5) / texels : uv, slopes.xy, slopes.zw);
	}
	float snow = sky_snow_on(cover, SKY_LINEAR(under.rgb));
	// Water is a black, glossy film: it darkens what is under it, and adds a reflection.
	float water = max(cover.wet * 0.45, cover.puddle * 0.65) * (1.0 - cover.snow);
	float share = snow / max(water + snow, 1e-4);
	ALBEDO = SKY_ALBEDO(sky_snow_color(cover) * share);
	ROUGHNESS = mix(mix(0.35, 0.06, cover.puddle), 0.75, share);
	NORMAL = mat3(VIEW_MATRIX) * cover.normal;
	ALPHA = water + snow;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It blends after sRGB encoding, where the same share darkens far more.
	ALPHA = 1.0 - pow(1.0 - water, 1.0 / 2.2) + pow(snow, 0.6);
#endif
	ALPHA *= step(cut_out_below, under.a);
}
