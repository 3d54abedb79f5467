// The quads form a band along the ring's line, so that the empty middle costs no fill rate.
const float SEGMENTS = 12.0;

varying vec2 point;
// The radius, half the width and one pixel.
varying flat vec3 band;
varying flat vec4 ink;
#ifndef WORLD
varying vec2 place;
#endif

void vertex() {
	Particle p = particle(INSTANCE_ID);
	RingBody ring = read_ring_body(INSTANCE_ID);
#ifdef WORLD
	bool is_flat = ring.roundness < 1.0;
	// A flat ring is raised a little above the ground, to avoid z-fighting.
	vec3 center = (VIEW_MATRIX * vec4(p.origin + ring.normal * (is_flat ? 0.04 : 0.0), 1.0)).xyz;
	float pixel = view_height(PROJECTION_MATRIX, center) / VIEWPORT_SIZE.y;
#else
	float pixel = ring.pixel;
#endif
	float t = clamp(p.age / p.life, 0.0, 1.0);
	float radius = mix(ring.start_radius, ring.end_radius, eased(p.easing, t));
	float width = ring.width * (1.0 - t) * (1.0 - t);
	// A line under a pixel wide fades instead of breaking up.
	band = vec3(radius, max(width, pixel) * 0.5, pixel);
	ink = shown(ring.color);
	ink.a *= p.opacity * min(width / pixel * 2.0, 1.0);
	float angle = TAU * mod(round(UV.x + VERTEX.x), SEGMENTS) / SEGMENTS;
	float inner = max(radius - band.y - pixel * 0.5, 0.0);
	float outer = (radius + band.y + pixel * 0.5) / cos(PI / SEGMENTS);
	point = vec2(cos(angle), sin(angle)) * mix(inner, outer, VERTEX.y);
#ifdef WORLD
	vec2 spoke = if_live(INSTANCE_ID, point);
	vec3 side = normalize(cross(ring.normal, abs(ring.normal.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
	vec3 lying = center + mat3(VIEW_MATRIX) * (side * spoke.x + cross(side, ring.normal) * spoke.y);
	VERTEX = is_flat ? lying : nearer(PROJECTION_MATRIX, center + vec3(spoke, 0.0), ring.target_radius + radius * step(1e-6, ring.target_radius));
#else
	VERTEX = if_live(INSTANCE_ID, p.origin.xy + point * vec2(1.0, ring.roundness));
	place = VERTEX;
#endif
}

void fragment() {
	float alpha = ink.a * clamp((band.y - abs(length(point) - band.x)) / band.z + 0.5, 0.0, 1.0);
#ifdef WORLD
	ALBEDO = ink.rgb;
	ALPHA = alpha * clear_of_zones(VIEW_MATRIX, PROJECTION_MATRIX, VERTEX);
#else
	COLOR = vec4(ink.rgb, alpha * clear_of_zones(place));
#endif
}
