// Hands the game's tonemapper the light that it shows as a given colour. `Tonemapper` in the library says what the uniforms are.

uniform bool is_tonemapped;
uniform mat3 tone_to_scene;
uniform mat3 tone_from_screen;
uniform vec3 tone_numerator;
uniform vec3 tone_denominator;
// The toe's two numbers, and the pivot.
uniform vec3 tone_toe;
uniform float tone_white = 1.0;
uniform float tone_ceiling = 1.0;

vec3 light_for(vec3 color) {
	vec3 within = clamp(color, 0.0, 1.0);
	vec3 shown = tone_from_screen * (within - within * within * within * (1.0 - tone_ceiling));
	vec3 over = shown - tone_toe.z;
	vec3 a = tone_numerator.x - tone_denominator.x * over;
	vec3 b = tone_numerator.y - tone_denominator.y * over;
	vec3 c = tone_numerator.z - tone_denominator.z * over;
	vec3 light = tone_toe.z - 2.0 * c / (b + sqrt(max(b * b - 4.0 * a * c, 0.0)));
	if (tone_toe.z > 0.0) {
		vec3 low = clamp(shown, 1e-9, tone_toe.z);
		light = mix(light, pow(low * tone_toe.y / (1.0 - low), vec3(1.0 / tone_toe.x)), lessThan(over, vec3(0.0)));
	}
	return max(tone_to_scene * light, 0.0) + max(color - within, 0.0);
}
