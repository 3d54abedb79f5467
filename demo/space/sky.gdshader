// A warm horizon under a blue sky, with a band of flat clouds.
shader_type sky;

uniform vec3 horizon : source_color = vec3(1.0, 0.85, 0.68);
uniform vec3 haze : source_color = vec3(0.68, 0.87, 0.97);
uniform vec3 zenith : source_color = vec3(0.33, 0.6, 0.92);
uniform vec3 cloud : source_color = vec3(1.0, 0.96, 0.9);

void sky() {
	float around = atan(EYEDIR.x, EYEDIR.z);
	float bank = sin(around * 5.0 + 1.0) * 0.05 + sin(around * 3.0) * 0.02;
	float top = 0.2 + bank + abs(sin(around * 14.0)) * 0.025 + abs(sin(around * 31.0)) * 0.01;
	float cover = smoothstep(0.0, 0.003, min(top - EYEDIR.y, EYEDIR.y - 0.22));
	vec3 air = mix(horizon, haze, smoothstep(0.05, 0.18, EYEDIR.y));
	COLOR = mix(mix(air, zenith, smoothstep(0.12, 0.4, EYEDIR.y)), cloud, cover);
}
