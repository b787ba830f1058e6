// The aurora, the rainbow and lightning's light in the clouds.

// Three curtains, one behind another. Each has a wavering lower edge, and rays that fade upward.
vec3 aurora(vec3 view) {
	vec3 low = frame_aurora_low_color();
	vec3 high = frame_aurora_high_color();
	vec2 toward = vec2(frame_aurora_x(), frame_aurora_z());
	vec2 at = vec2(dot(view.xz, vec2(-toward.y, toward.x)), dot(view.xz, toward));
	float bearing = atan(at.x, at.y);
	float reach = 1.0 - smoothstep(0.6, 1.9, abs(bearing));
	if (reach <= 0.0) {
		return vec3(0.0);
	}
	float drift = frame_drift().x;
	float elevation = view.y / max(length(at), 0.05);
	vec3 light = vec3(0.0);
	for (float curtain = 0.0; curtain < 3.0; curtain++) {
		float along = bearing * (1.0 + 0.3 * curtain);
		float wave = sin(along * 2.3 + curtain * 2.4 + fract(drift * 90.0) * TAU);
		float fold = sin(along * 6.1 + wave * 2.0 + curtain - fract(drift * 210.0) * TAU);
		float scale = 0.34 / (1.0 + curtain * 0.75);
		float above = (elevation - scale * (0.35 + 0.75 * cos(bearing * 0.8) + 0.3 * wave + 0.09 * fold)) / scale;
		if (above > -0.4) {
			vec2 uv = vec2(along * 0.42 + fold * 0.03 + curtain * 0.37, drift * 40.0 + above * 0.004);
			float rays = smoothstep(0.1, 0.95, textureLod(cloud_billows, uv, 0.0).a);
			float edge = smoothstep(-0.06, 0.07, above) + 0.08 * smoothstep(-0.4, 0.0, above);
			float up = max(above, 0.0);
			vec3 color = low * exp(-up * (4.2 - 2.6 * rays)) + high * up * exp(-up * 1.7) * 0.55;
			light += color * edge * (0.35 + rays) * (0.62 + 0.38 * fold * wave) * scale;
		}
	}
	return light * reach * 2.0;
}

// The primary bow at 42° from the point opposite the sun, the paler sky inside it, and the secondary at 51°.
vec3 rainbow(vec3 view, vec3 sun) {
	float angle = degrees(acos(clamp(-dot(view, sun), -1.0, 1.0)));
	vec3 primary = (angle - vec3(42.2, 41.35, 40.5)) / vec3(0.8, 0.85, 0.9);
	vec3 secondary = (angle - vec3(50.6, 52.0, 53.3)) / 1.2;
	float violet = (angle - 39.9) / 0.55;
	vec3 bows = exp(-primary * primary) + 0.2 * exp(-secondary * secondary) + vec3(0.3, 0.0, 0.2) * exp(-violet * violet);
	float within = smoothstep(15.0, 40.0, angle) * (1.0 - smoothstep(39.5, 41.5, angle));
	return (bows * vec3(0.33, 0.2, 0.17) + within * 0.05) * (1.0 - 0.75 * smoothstep(0.1, 0.75, view.y));
}

// Brightest where the bolt leaves the cloud, and where the cloud is thin.
vec3 lightning(vec3 view, float thinness) {
	float nearness = 1.0 / (1.0 + 26.0 * (1.0 - dot(view, frame_flash_direction())));
	return vec3(0.72, 0.76, 1.0) * frame_flash_brightness() * nearness * (0.3 + 1.5 * nearness) * thinness;
}
