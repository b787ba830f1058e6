// Lays water and snow over a material that knows nothing of them. `SkySurfaces` uses it.
shader_type spatial;
render_mode depth_draw_never;

#include "weather.gdshaderinc"

void fragment() {
	SkyCover cover = sky_cover((INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, mat3(INV_VIEW_MATRIX) * NORMAL);
	// Water is a black, glossy film: it darkens what is under it, and adds a reflection.
	float water = max(cover.wet * 0.45, cover.puddle * 0.8) * (1.0 - cover.snow);
	float share = cover.snow / max(water + cover.snow, 1e-4);
	ALBEDO = SKY_ALBEDO(SKY_SNOW * share);
	ROUGHNESS = mix(mix(0.35, 0.06, cover.puddle), 0.75, share);
	NORMAL = mat3(VIEW_MATRIX) * cover.normal;
	ALPHA = water + cover.snow;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It blends after sRGB encoding, where the same share darkens far more.
	ALPHA = 1.0 - pow(1.0 - water, 1.0 / 2.2) + cover.snow;
#endif
}
