// One short piece of a trail. The pieces share their ends, and each point's look depends only on its age.

varying flat float is_ribbon;
#ifndef WORLD
// x: the point's age as a fraction of the lifetime. y: from the hilt, 0, to the tip, 1, or across a ribbon.
varying vec2 point;
varying flat vec4 ink;
varying vec2 cells;
#endif

void vertex() {
	Particle p = particle(INSTANCE_ID);
	TrailBody piece = read_trail_body(INSTANCE_ID);
	vec2 corner = if_live(INSTANCE_ID, VERTEX.xy);
	vec3 base = p.origin + piece.to_end * corner.x;
	vec3 spoke = mix(piece.spoke, piece.end_spoke, corner.x);
	ink = vec4(piece.color.rgb, piece.color.a * p.opacity);
	is_ribbon = float(piece.width > 0.0);
	// The quad reaches past the edge: a little, so that the edge can be smooth, and further for a glow or a whole cell.
	float margin = drawing == CLEAN || drawing == INK ? 0.05 : 1.0;
	point = vec2((p.age + mix(piece.lag, piece.end_lag, corner.x)) / p.life, mix(corner.y * (1.0 + margin * 0.2), (corner.y * 2.0 - 1.0) * (1.0 + margin), is_ribbon));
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
	cells = to_cells(VERTEX, p.origin.xy);
#endif
}

// The edge and the heat. A ribbon narrows to a point. A blade's trail draws back to the tip's path, and frays on the way.
vec2 field_at(vec2 at, bool is_a_ribbon) {
	float age = at.x;
	float ribbon = 1.0 - age - abs(at.y);
	float outer = 1.0 - at.y;
	float blade = min(outer, (1.0 - age) * 0.72 - outer - age * 0.3 * teeth(outer * 7.0) * clamp(outer * 8.0, 0.0, 1.0));
	return is_a_ribbon ? vec2(ribbon, ribbon * 1.1) : vec2(blade, min(outer * 14.0, 1.0 - outer * 1.7 - age * 0.5));
}

void fragment() {
	vec2 at = point;
	SNAP(at)
	mat2 steps = mat2(dFdx(point), dFdy(point));
	if (drawing == PIXEL) {
		steps = steps * inverse(mat2(dFdx(CELLS), dFdy(CELLS)));
	}
	vec2 field = field_at(at, is_ribbon > 0.5);
	vec2 across = field_at(at + steps[0], is_ribbon > 0.5) - field;
	vec2 down = field_at(at + steps[1], is_ribbon > 0.5) - field;
	vec2 change = sqrt(across * across + down * down);
	float halo = clamp(1.0 + field.x * (is_ribbon > 0.5 ? 1.0 : 5.0), 0.0, 1.0) * clamp((1.0 - at.x) * 2.0, 0.0, 1.0);
	Spot spot = Spot(in_pixels(field.x, change.x), field.y, change.y, drawing == PIXEL ? 1.0 : (drawing == CLEAN ? 1.2 : 1.8), halo);
	vec4 color = painted(ink.rgb, spot, SCREEN_PIXEL);
	color = shown(finished(vec4(color.rgb, color.a * ink.a), CELLS));
#ifdef WORLD
	ALBEDO = color.rgb;
	ALPHA = color.a;
#else
	COLOR = color;
#endif
}
