// One short piece of a trail. The pieces share their ends, and each point's look depends only on its age.

// x: the point's age as a fraction of the lifetime. y: from the hilt, 0, to the tip, 1, or across a ribbon.
varying vec2 point;
varying flat vec4 ink;
varying flat float is_ribbon;
#ifndef WORLD
varying vec2 place;
#endif

void vertex() {
	Particle p = particle(INSTANCE_ID);
	TrailBody piece = read_trail_body(INSTANCE_ID);
	vec2 corner = if_live(INSTANCE_ID, VERTEX.xy);
	vec3 base = p.origin + piece.to_end * corner.x;
	vec3 spoke = mix(piece.spoke, piece.end_spoke, corner.x);
	ink = vec4(piece.color.rgb, piece.color.a * p.opacity);
	is_ribbon = float(piece.width > 0.0);
	// A blade's quad reaches a little past the tip, so that the edge can be smooth.
	point = vec2((p.age + mix(piece.lag, piece.end_lag, corner.x)) / p.life, mix(corner.y * 1.04, corner.y * 2.1 - 1.05, is_ribbon));
#ifdef WORLD
	base = (VIEW_MATRIX * vec4(base, 1.0)).xyz;
	spoke = mat3(VIEW_MATRIX) * spoke;
	vec3 side = cross(spoke, PROJECTION_MATRIX[3][3] == 0.0 ? base : vec3(0.0, 0.0, -1.0));
#else
	vec3 side = vec3(-spoke.y, spoke.x, 0.0);
#endif
	vec3 at = base + point.y * mix(spoke, side / max(length(side), 1e-6) * piece.width * 0.5, is_ribbon);
#ifdef WORLD
	VERTEX = at;
#else
	VERTEX = at.xy;
	place = VERTEX;
#endif
}

void fragment() {
	float age = point.x;
	// A ribbon narrows to a point. A blade's trail draws back to the tip's path, and frays on the way.
	float ribbon = 1.0 - age - abs(point.y);
	float outer = 1.0 - point.y;
	float blade = min(outer, (1.0 - age) * 0.72 - outer - age * 0.3 * teeth(outer * 7.0) * min(outer * 8.0, 1.0));
	vec2 field = is_ribbon > 0.5 ? vec2(ribbon, ribbon * 1.1) : vec2(blade, min(outer * 14.0, 1.0 - outer * 1.7 - age * 0.5));
	vec2 change = sqrt(dFdx(field) * dFdx(field) + dFdy(field) * dFdy(field));
	vec4 color = shown(ramp(ink.rgb, in_pixels(field.x, change.x), field.y, change.y, 1.2));
#ifdef WORLD
	ALBEDO = color.rgb;
	ALPHA = color.a * ink.a;
#else
	COLOR = vec4(color.rgb, color.a * ink.a);
#endif
}
