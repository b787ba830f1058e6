// Keeps a character readable: an outline in the dark, and a silhouette where fog would hide it.
// In clear daylight it draws nothing. `SkyMarker` uses it.

#include "globals.gdshaderinc"
#include "output.gdshaderinc"

uniform vec3 color = vec3(1.0);

// For a point in view space: x is how far fog hides it, and y is 1 where its background is bright enough to need a
// dark mark. Both are from 0 to 1.
vec2 fogged_and_bright(vec3 at) {
	float depth = sky_fog.x / SKY_FOG_DENSITY_SCALE * max(length(at) - sky_fog.y, 0.0);
	float fogged = smoothstep(0.1, 0.7, 1.0 - exp(-depth * depth));
	return vec2(fogged, smoothstep(0.15, 0.19, sky_fog.z * max(fogged, 1.0 - sky_fog.w)));
}

// The marker's colour, or nearly black against a bright background.
vec3 marking(float is_bright) {
	return for_renderer(color * mix(1.0, 0.012, is_bright));
}
