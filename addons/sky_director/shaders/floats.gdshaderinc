// Reads four full floats from a texture that holds data.

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// Where a device cannot filter floats, as on iOS, Godot turns a float texture into half floats. So here each
// float's bytes travel as one RGBA8 texel.
float float_at(sampler2D data, ivec2 at) {
	uvec4 bytes = uvec4(texelFetch(data, at, 0) * 255.0 + 0.5);
	return uintBitsToFloat(bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u));
}

vec4 floats_at(sampler2D data, ivec2 at) {
	at.x *= 4;
	return vec4(float_at(data, at), float_at(data, at + ivec2(1, 0)), float_at(data, at + ivec2(2, 0)), float_at(data, at + ivec2(3, 0)));
}
#else
vec4 floats_at(sampler2D data, ivec2 at) {
	return texelFetch(data, at, 0);
}
#endif
