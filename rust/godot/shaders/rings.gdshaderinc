// The quads form a band along the ring's line, so that the empty middle costs no fill rate.
const float SEGMENTS = 12.0;

// The radius, half the width, one pixel, and a random number.
varying flat vec4 band;
#ifndef WORLD
varying vec2 point;
varying flat vec4 ink;
varying vec2 place;
varying vec2 cells;
#endif

void vertex() {
	Particle p = particle(INSTANCE_ID);
	RingBody ring = read_ring_body(INSTANCE_ID);
#ifdef WORLD
	bool is_flat = ring.roundness < 1.0;
	// A flat ring is raised a little above the ground, to avoid z-fighting.
	vec3 center = (VIEW_MATRIX * vec4(p.origin + ring.normal * (is_flat ? 0.04 : 0.0), 1.0)).xyz;
	float pixel = view_height(PROJECTION_MATRIX, center) / VIEWPORT_SIZE.y * cell_size(VIEWPORT_SIZE);
#else
	float pixel = ring.pixel;
#endif
	float t = clamp(p.age / p.life, 0.0, 1.0);
	float radius = mix(ring.start_radius, ring.end_radius, eased(p.easing, t));
	float width = ring.width * (1.0 - t) * (1.0 - t);
	// A line under a pixel wide fades instead of breaking up.
	band = vec4(radius, max(width, pixel) * 0.5, pixel, float(p.seed & 255u));
	ink = ring.color;
	ink.a *= p.opacity * min(width / pixel * 2.0, 1.0);
	float angle = TAU * mod(round(UV.x + VERTEX.x), SEGMENTS) / SEGMENTS;
	// A flat ring is seen narrower, so it needs more room for a whole cell.
	float margin = pixel * (drawing == PIXEL ? 2.0 / max(ring.roundness, 0.25) : stroke_margin(band.y * 2.0 / pixel));
	float inner = max(radius - band.y - margin, 0.0);
	float outer = (radius + band.y + margin) / cos(PI / SEGMENTS);
	point = vec2(cos(angle), sin(angle)) * mix(inner, outer, VERTEX.y);
#ifdef WORLD
	vec2 spoke = if_live(INSTANCE_ID, point);
	vec3 side = normalize(cross(ring.normal, abs(ring.normal.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
	vec3 lying = center + mat3(VIEW_MATRIX) * (side * spoke.x + cross(side, ring.normal) * spoke.y);
	VERTEX = is_flat ? lying : nearer(PROJECTION_MATRIX, center + vec3(spoke, 0.0), ring.target_radius + radius * step(1e-6, ring.target_radius));
#else
	VERTEX = if_live(INSTANCE_ID, on_grid(p.origin.xy) + point * vec2(1.0, ring.roundness));
	place = VERTEX;
	cells = to_cells(VERTEX, p.origin.xy);
#endif
}

void fragment() {
	vec2 at = point;
	SNAP(at)
	float inside = (band.y - abs(length(at) - band.x)) / band.z;
	float thickness = band.y * 2.0 / band.z;
	if (drawing == PIXEL) {
		// The line stays closed where a flat ring is seen from the side.
		vec2 outward = normalize(at) * (mat2(dFdx(point), dFdy(point)) * inverse(mat2(dFdx(CELLS), dFdy(CELLS))));
		inside = max(inside, 0.5 * max(abs(outward.x), abs(outward.y)) / band.z - abs(length(at) - band.x) / band.z);
	} else if (drawing == INK) {
		// A few strokes of a brush, which thin out at their ends.
		inside -= (thickness * 0.5 + stroke_margin(thickness)) * smoothstep(0.45, 1.0, teeth(atan(at.y, at.x) / TAU * 3.0 + band.w * 0.37));
	}
	vec4 color = stroked(ink.rgb, inside, thickness, stroke_margin(thickness));
#ifdef WORLD
	color = shown(finished(vec4(color.rgb, color.a * ink.a * clear_of_zones(VIEW_MATRIX, PROJECTION_MATRIX, VERTEX)), CELLS));
	ALBEDO = color.rgb;
	ALPHA = color.a;
#else
	vec2 on_canvas = place;
	SNAP(on_canvas)
	COLOR = shown(finished(vec4(color.rgb, color.a * ink.a * clear_of_zones(on_canvas)), CELLS));
#endif
}
