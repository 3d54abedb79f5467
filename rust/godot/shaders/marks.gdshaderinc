// One mark. Each kind gives two fields that are above 0 inside: the whole mark, and its darker middle. The constants
// follow `MarkKind` in `particles/marks.rs`.
const int SCORCH = 0;
const int SPLAT = 1;
const int CRACK = 2;

#if defined(WORLD) && CURRENT_RENDERER == RENDERER_FORWARD_PLUS
render_mode blend_mul;
#endif

// The kind, the luck, and how far the mark has faded.
varying flat vec3 form;
#ifndef WORLD
varying vec2 point;
varying flat vec4 ink;
varying vec2 cells;
#endif

// A burnt patch with rays. `around` goes from 0 to 1.
vec2 scorch(float around, float distance_out, float luck) {
	float ray = hash(luck + mod(floor(around * 29.0), 29.0));
	float blots = 0.06 * sin(around * TAU * 3.0 + luck) + 0.04 * abs(sin(around * TAU * 4.0 + luck * 2.0));
	float reach = 0.54 + blots + (1.0 - teeth(around * 29.0)) * 0.36 * ray * ray * ray;
	return vec2(reach, 0.36 + blots * 0.8 + 0.14 * (1.0 - teeth(around * 29.0)) * ray * ray) - distance_out;
}

// A puddle with a drop at the end of each finger. The fingers along the blow are the longest.
vec2 splat(float around, float distance_out, float luck) {
	float finger = floor(around * 9.0);
	float reach = (0.52 + 0.33 * hash(luck + finger)) * (0.88 - 0.2 * cos((finger + 0.5) / 9.0 * TAU));
	float aside = (fract(around * 9.0) - 0.5) * TAU / 9.0 * distance_out;
	float drop = 0.035 + 0.055 * hash(luck + finger + 20.0) - length(vec2(aside, distance_out - reach));
	float swell = 0.5 + 0.5 * cos((fract(around * 9.0) - 0.5) * TAU);
	float puddle = 0.33 + swell * swell * reach * 0.36 * hash(luck + finger + 40.0) - distance_out;
	return vec2(max(puddle, drop), puddle - 0.13);
}

// How far a point is inside one of `count` jagged lines that thin out from the middle.
float cracks(float around, float distance_out, float luck, float count) {
	float line = floor(around * count);
	float reach = 0.6 + 0.4 * hash(luck + line);
	float aside = (fract(around * count) - 0.5 + 0.26 * zigzag(distance_out * 6.0 + luck + line * 9.0)) * TAU / count * distance_out;
	return 0.055 * (1.0 - distance_out / reach) - abs(aside);
}

void vertex() {
	Particle p = particle(INSTANCE_ID);
	MarkBody mark = read_mark_body(INSTANCE_ID);
	float faded = 1.0 - min(1.0 - eased(p.easing, p.age / p.life * 3.0 - 2.0), p.opacity);
	point = if_live(INSTANCE_ID, (VERTEX.xy * 2.0 - 1.0) * (drawing == CLEAN ? 1.0 : 1.25));
	form = vec3(mark.kind, mod(mark.luck, 1024.0), clamp(faded, 0.0, 1.0));
	ink = mark.color;
	// A splat spreads in its first moment.
	float spread_to = int(mark.kind) == SPLAT ? mix(0.5, 1.0, smoothstep(0.0, 0.12, p.age)) : 1.0;
	vec3 at = p.origin + (mark.along * point.x + mark.across * point.y) * spread_to;
#ifdef WORLD
	// A mark can reach past an edge. From behind, that part would hang in the air, so the quad shrinks to a point.
	vec3 to_camera = PROJECTION_MATRIX[3][3] == 0.0 ? INV_VIEW_MATRIX[3].xyz - p.origin : INV_VIEW_MATRIX[2].xyz;
	at = dot(cross(mark.along, mark.across), to_camera) > 0.0 ? at : p.origin;
	// The mark is drawn a little in front of its surface, to avoid z-fighting.
	at = (VIEW_MATRIX * vec4(at, 1.0)).xyz;
	VERTEX = nearer(PROJECTION_MATRIX, at, 0.02 + 0.004 * abs(at.z));
#else
	VERTEX = at.xy;
	cells = to_cells(VERTEX, p.origin.xy);
#endif
}

void fragment() {
	int kind = int(form.x);
	vec2 at = point;
	SNAP(at)
	if (drawing == SOFT) {
		at += swirl(at * 7.0 + form.y) * 0.04;
	}
	float around = atan(at.y, at.x) / TAU + 0.5;
	float distance_out = length(at);
	vec2 field;
	if (kind == SCORCH) {
		field = scorch(around, distance_out, form.y);
	} else if (kind == SPLAT) {
		field = splat(around, distance_out, form.y);
	} else {
		float rough = 0.08 * teeth(around * 7.0 + hash(form.y));
		float lines = cracks(around, distance_out, form.y, kind == CRACK ? 7.0 : 5.0);
		field = kind == CRACK ? vec2(max(lines, 0.16 + rough - distance_out), lines) : vec2(max(lines * 2.0, 0.5 + rough * 2.0 - distance_out), 0.33 - distance_out);
	}
	float pixel = max(length(fwidth(point)) * 0.7, 1e-6);
	vec2 inside = (field - form.z * 0.12) / pixel;
	float middle = covered(inside.y);
	vec4 color = vec4(ink.rgb * (1.0 - 0.25 * middle), covered(inside.x) * (kind == SPLAT ? 1.0 : mix(0.6, 1.0, middle)));
	float opacity = ink.a;
	if (drawing == PIXEL) {
		// The middle is solid, and the rest a chequerboard.
		color.a = covered(inside.x) * (kind == SPLAT ? 1.0 : mix(0.5, 1.0, middle));
		opacity = min(opacity * 1.5, 1.0);
	} else if (drawing == INK) {
		float shade = kind == SPLAT ? covered(1.6 - inside.x) : max(middle, has_palette ? 0.42 : halftone(FRAGCOORD.xy, 4.5, 0.42));
		color = vec4(mix(ink.rgb, BLACK_INK, kind == SPLAT ? shade : 0.6), covered(inside.x) * (kind == SPLAT ? 1.0 : shade));
		opacity = min(opacity * 1.25, 1.0);
	} else if (drawing == NEON) {
		color = laid_on(color * vec4(0.5, 0.5, 0.5, 0.7), vec4(vivid(vivid(ink.rgb)), 1.0 / (1.0 + inside.x * inside.x * 0.4) * smoothstep(-8.0, -3.0, inside.x)));
	} else if (drawing == SOFT) {
		vec2 depth = smoothstep(-0.04, kind == SCORCH ? 0.3 : 0.05, field - form.z * 0.12);
		color.a = mix(depth.x * 0.7, 1.0, depth.y);
		color.rgb = ink.rgb * (1.0 - 0.4 * depth.y);
	}
	color = finished(vec4(color.rgb, color.a * opacity * (1.0 - form.z)), CELLS);
#ifdef WORLD
	// A mark multiplies its surface, so it takes the surface's light and shadows at no cost.
	vec3 factor = shown(vec4(mix(vec3(1.0), color.rgb, color.a), 1.0)).rgb;
#if CURRENT_RENDERER != RENDERER_FORWARD_PLUS
	// Mobile halves what a shader writes, and Compatibility tonemaps it and scales it down for glow. So a multiplied quad
	// would be dark all over. Blending gives the same darkening. The hue is added as a mid-grey surface would have it.
	float kept = min(min(factor.r, factor.g), factor.b);
	ALPHA = 1.0 - kept;
	ALBEDO = (factor - kept) * shown(vec4(0.54)).r / max(1.0 - kept, 1e-4);
#else
	ALBEDO = factor;
#endif
#else
	COLOR = shown(color);
#endif
}
