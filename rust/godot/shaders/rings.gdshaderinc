// The quads form a band around the line, so that the empty middle costs no fill.
const float SEGMENTS = 12.0;

varying vec2 point;
// The radius, half the width and one pixel.
varying flat vec3 band;

void vertex() {
	Particle p = particle(INSTANCE_ID);
	vec4 lengths = field(INSTANCE_ID, 4);
	float pixel = field(INSTANCE_ID, 5).x;
	float t = clamp(p.age / p.life, 0.0, 1.0);
	float radius = mix(lengths.x, lengths.y, eased(p.easing, t));
	float width = lengths.z * (1.0 - t) * (1.0 - t);
	// A line under a pixel wide fades instead of breaking up.
	band = vec3(radius, max(width, pixel) * 0.5, pixel);
	COLOR = shown(field(INSTANCE_ID, 3));
	COLOR.a *= p.opacity * min(width / pixel * 2.0, 1.0);
	float angle = TAU * mod(round(UV.x + VERTEX.x), SEGMENTS) / SEGMENTS;
	float inner = max(radius - band.y - pixel, 0.0);
	float outer = (radius + band.y + pixel) / cos(PI / SEGMENTS);
	point = vec2(cos(angle), sin(angle)) * mix(inner, outer, VERTEX.y);
	VERTEX = if_live(INSTANCE_ID, p.origin + point * vec2(1.0, lengths.w));
}

void fragment() {
	COLOR.a *= clamp((band.y - abs(length(point) - band.x)) / band.z + 0.5, 0.0, 1.0);
}
