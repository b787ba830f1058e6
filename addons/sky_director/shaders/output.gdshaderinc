// Makes an unlit linear colour reach the screen the same on every renderer.

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// Compatibility takes COLOR and ALBEDO as sRGB and decodes it with a cubic that crushes darks, then
// encodes the result with a pure power curve. This undoes both.
vec3 for_renderer(vec3 light) {
	light = max(light, vec3(0.0));
	vec3 toe = 0.000833 + light * (0.513 + light * 69.6);
	light = mix(toe, light, step(0.0031308, light));
	vec3 x = sqrt(light);
	for (int i = 0; i < 2; i++) {
		vec3 error = x * (x * (x * 0.305306011 + 0.682171111) + 0.012522878) - light;
		x -= error / (x * (x * 0.915918033 + 1.364342222) + 0.012522878);
	}
	return x;
}
#else
vec3 for_renderer(vec3 light) {
	return max(light, vec3(0.0));
}
#endif

// Adds noise of about one 8-bit step, which hides banding in a slow gradient.
vec3 dithered(vec3 light, vec2 pixel) {
	float noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
	// The slope of the sRGB curve, near enough.
	vec3 one_step = sqrt(max(light, vec3(0.002))) * (2.0 / 255.0);
#if CURRENT_RENDERER == RENDERER_MOBILE
	// Mobile keeps linear light from 0 to 2 in ten bits, so its darks have far coarser steps.
	one_step = max(one_step, vec3(2.0 / 1023.0));
#endif
	return light + one_step * noise;
}
