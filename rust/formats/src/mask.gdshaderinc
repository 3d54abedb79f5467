// Cuts away a part of what a shader draws: what a dissolve has burnt, and what lies outside one piece of a shatter.
// Points are in body space: from the middle of the target, and in units of its radius.

uniform mat4 impact_to_body;
// Whether `impact_to_body` starts from the world, and not from the space of the vertices.
uniform bool impact_is_in_world;
// The point that the burn starts at, and a random number.
uniform vec4 impact_start;
// The burn's front: its first and its last distance from the start, how far it has come, and the size of its holes.
uniform vec4 impact_front;
// The planes of a piece's four cut faces.
uniform mat4 impact_faces;
// The width of the bright edge, and whether a piece's inside shows.
uniform float impact_edge;
uniform bool impact_has_inside;
// The edge's white core, its colour, and the dark band beyond.
uniform vec4 impact_core : source_color;
uniform vec4 impact_glow : source_color;
uniform vec4 impact_char : source_color;
// Whether those three blend into each other.
uniform bool impact_is_soft;
varying vec3 impact_point;

// How far the point is from being cut away. Below 0 it is gone.
float impact_kept(vec3 impact_at) {
	vec3 impact_wave = impact_at * impact_front.w + impact_start.w;
	impact_wave += 0.55 * sin(impact_wave.yzx * 1.9 + impact_wave.zxy * 0.8);
	float impact_noise = dot(sin(impact_wave), cos(impact_wave.zxy * 1.13)) * 0.36 + 0.5;
	float impact_way = (distance(impact_at, impact_start.xyz) - impact_front.x) / (impact_front.y - impact_front.x);
	float impact_field = clamp(impact_way * 0.85 + impact_noise * 0.4 - 0.15, 0.0, 0.999);
	vec4 impact_sides = vec4(impact_at, 1.0) * impact_faces;
	float impact_face = min(min(impact_sides.x, impact_sides.y), min(impact_sides.z, impact_sides.w));
	return min(impact_field + impact_edge - impact_front.z * (1.0 + impact_edge), impact_face);
}

// The edge's colour at a point that is `impact_left` from being cut away. The alpha says how much of it shows.
vec4 impact_edge_color(float impact_left) {
	float impact_depth = impact_left / max(impact_edge, 1e-6);
	if (impact_is_soft) {
		vec4 impact_hot = mix(impact_core, impact_glow, smoothstep(0.05, 0.3, impact_depth));
		return mix(impact_hot, impact_char, smoothstep(0.3, 0.6, impact_depth)) * vec4(1.0, 1.0, 1.0, 1.0 - smoothstep(0.6, 1.0, impact_depth));
	}
	return impact_depth < 0.25 ? impact_core : (impact_depth < 0.7 ? impact_glow : impact_char * step(impact_depth, 0.999));
}
