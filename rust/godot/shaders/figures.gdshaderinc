// The figures of ImpactShape. Each gives the edge and the heat of `brush.gdshaderinc` at the point `p` and the progress
// `t`. x points along the blow and y down, and the figure is about 2 long. `luck` is a random whole number.
//
// A figure is at nearly its full size at once, holds for a third of its life, and is then eaten away.

// Goes from 0 to 1, most of the way at once.
float snap(float t) {
	float left = (1.0 - t) * (1.0 - t);
	return 1.0 - left * left;
}

// Long and short spikes by turns. `lean` makes them sharper, and those along the blow longer. A hole opens, and leaves
// flying darts.
vec2 star(vec2 p, float t, float luck, float lean) {
	const float SPIKES = 10.0;
	p = p / mix(0.84, 1.0, snap(t)) + vec2(0.1 * lean, 0.0);
	float angle = atan(p.y, p.x);
	float around = angle / TAU * SPIKES + SPIKES + 0.5 + 0.3 * sin(angle * 3.0 + luck);
	float spike = mod(floor(around), SPIKES);
	float tip = (mod(spike, 2.0) < 0.5 ? 0.78 : mix(0.6, 0.48, lean)) + 0.22 * hash(luck + spike);
	tip *= 1.0 + lean * (0.17 * cos(angle) - 0.07);
	float peak = 0.35 + 0.3 * hash(luck + spike + 40.0);
	float ridge = min(fract(around) / peak, (1.0 - fract(around)) / (1.0 - peak));
	float valley = mix(0.46, 0.33, lean);
	if (drawing == INK) {
		// A pen flicks its spikes out thin and curved.
		ridge *= ridge;
		valley *= 0.8;
	}
#ifdef WORLD
	// Among models of flat colours, a star with no direction has round points.
	ridge = drawing == CLEAN && has_palette ? mix(ridge * (2.0 - ridge), ridge, lean) : ridge;
#endif
	float depth = 1.0 - length(p) * mix(1.0 / valley, 1.0 / tip, ridge);
	float eaten = smoothstep(0.28, 1.0, t);
	float hole = (length(p) - sqrt(eaten) * (1.0 + 0.9 * (1.0 - ridge)) + 0.08) * 2.5;
	return vec2(min(depth, hole), min(depth * (1.5 + 3.0 * eaten), hole * 2.0 + step(eaten, 0.0)));
}

// A crescent whose belly goes through the hit. Its tail frays into strands, and catches up with its head.
vec2 slash(vec2 p, float t, float luck) {
	vec2 q = (p + vec2(0.6, 0.0)) / (vec2(1.0, 0.9) + 0.08 * snap(t));
	float eaten = smoothstep(0.2, 1.0, t);
	float along = (atan(q.y, q.x) / 3.9 + 0.5 - 0.7 * eaten) / (mix(0.88, 1.0, snap(t)) - 0.7 * eaten);
	float u = clamp(along, 0.0, 1.0);
	float width = 0.46 * sin(PI * u * sqrt(u)) * (1.0 - 0.92 * eaten) - abs(along - u);
	float outer = 1.0 - length(q);
	float depth = clamp(outer / max(width, 0.01), 0.0, 1.0);
	float strands = u - depth * (0.3 + 0.25 * eaten + (0.34 + 0.3 * eaten) * teeth(depth * 3.0 + hash(luck) * 0.4));
	return vec2(min(min(outer, width - outer), strands * 0.35), min(depth * 4.0, 1.08 - depth * 1.05 - 0.3 * eaten));
}

// How far `p` is inside a sliver that goes from -1 to 1 along x, and is fuller toward its head.
float sliver(vec2 p, float width) {
	return width * (1.0 - p.x * p.x) * (1.0 + 0.35 * clamp(p.x, -1.0, 1.0)) - abs(p.y);
}

// One long line, two hairlines beside it, and a glint. The line thins, and breaks into dashes.
vec2 cut(vec2 p, float t, float luck) {
	float eaten = smoothstep(0.15, 1.0, t);
	vec2 q = vec2(p.x / mix(0.9, 1.1, snap(t)), p.y + 0.07 * p.x * p.x);
	float width = 0.062 * (1.0 - eaten);
	float line = sliver(q, width) - 0.035 * eaten * (zigzag(q.x * 4.0 + luck) + 0.6);
	float apart = 0.1 + 0.07 * snap(t);
	float upper = sliver(vec2((q.x + 0.3 - t * 0.5) * 2.4, q.y + apart), width * 0.42);
	float lower = sliver(vec2((q.x - 0.25 - t * 0.3) * 3.2, q.y - apart), width * 0.36);
	float glint = sliver(vec2(p.y / 0.36, p.x), 0.05) - abs(p.y) * 0.06 - t * 0.2;
	float edge = max(max(line, glint), max(upper, lower) - 0.06 * eaten);
	return vec2(edge, edge / (0.008 + width * 0.7));
}

// How far `p` is inside a petal of fire that starts at the origin.
float petal(vec2 p, float angle, float size, float width) {
	vec2 way = vec2(cos(angle), sin(angle));
	float along = dot(p, way) / size;
	float u = clamp(along, 0.0, 1.0);
	return width * 3.9 * sqrt(u) * (1.0 - u) * (1.0 - u * 0.7) - abs(p.y * way.x - p.x * way.y) - abs(along - u) * 0.3;
}

// A long jagged flame between two pairs of short ones. It leaves the muzzle as it goes out.
vec2 cone(vec2 p, float t, float luck) {
	float eaten = smoothstep(0.3, 1.0, t);
	float side = step(0.0, p.y);
	float jags = 1.0 + 0.16 * teeth(p.x * 5.0 + hash(luck + side));
	vec2 q = vec2(p.x, abs(p.y)) / mix(0.88, 1.0, snap(t));
	float edge = petal(q, 0.0, 1.0, 0.105 * jags);
	edge = max(edge, petal(q, 0.55, 0.45 + 0.15 * hash(luck + side + 3.0), 0.055));
	edge = max(edge, petal(q, 1.3, 0.22 + 0.1 * hash(luck + side + 7.0), 0.035));
	edge -= eaten * 0.15 * (1.15 - p.x);
	return vec2(edge, edge * 10.5 + 0.1);
}

// The radius of a cloud's ball, which swells at once and shrinks as it is eaten.
float billow_size(float t) {
	return mix(0.74, 1.0, snap(min(t * 2.0, 1.0))) * (1.0 - 0.62 * smoothstep(0.4, 1.0, t));
}

// One lumpy ball of a cloud. Its fire draws back to its top until `burn`, and a bite from below then eats the smoke.
// A heat below 0 is smoke, and the third value is above 0 where the light falls on that.
vec3 billow(vec2 p, float t, float luck, float burn) {
	float eaten = smoothstep(0.4, 1.0, t);
	p /= billow_size(t);
	float around = atan(p.y, p.x);
	// The lumps differ in width.
	float lumps = abs(sin(around * 2.5 + 0.8 * sin(around + luck * 3.0) + luck + t * (mod(luck, 2.0) * 3.0 - 1.5)));
	float outer = 0.87 + 0.13 * lumps - length(p);
	float bite = length(p - vec2(mod(luck, 2.0) * 0.9 - 0.45, 0.9)) - 2.2 * eaten * eaten * eaten + 0.12 + 0.14 * lumps * eaten;
	float cap = 0.72 + 0.14 * lumps * min(length(p) * 2.5, 1.0) - length(p + vec2(0.14, 0.26));
	float lit = min(cap, bite - 0.3 * eaten);
	float cooled = t / max(burn, 1e-3);
	float heat = cap * 0.75 + 0.72 - 0.75 * sqrt(cooled) - 0.6 * cooled * cooled * cooled;
	return vec3(min(outer, bite + step(eaten, 0.0)), burn > 0.0 ? max(heat, -1.0) : -1.0, lit);
}

// A tongue of fire that sways, with a notch that climbs each side.
vec2 flame(vec2 p, float t, float luck) {
	p /= mix(0.55, 1.0, smoothstep(0.0, 0.2, t)) * (1.02 - t * t);
	float rise = 0.5 - p.y * 0.5;
	float v = clamp(rise, 0.0, 1.0);
	p.x += 0.2 * v * sin(v * 6.0 - t * 8.0 + luck);
	float notches = 1.0 - 0.3 * v * teeth(v * 2.2 - t * 1.5 + step(0.0, p.x) * 0.5 + hash(luck));
	float edge = 1.45 * sqrt(v) * (1.0 - v) * (1.0 - 0.4 * v) * notches - abs(p.x) - abs(rise - v);
	return vec2(edge, edge * 1.9 - v * 0.45 + 0.1 - 0.35 * t);
}

// A line from the hit, at x = 0, to the source, at `span`. Its thin tail runs into the hit.
vec2 tracer(vec2 p, float t, float span) {
	float u = p.x / (span * (1.0 - smoothstep(0.1, 1.0, t)) + 1e-3);
	float edge = 0.09 * (1.0 - 0.6 * t) * min(u * 12.0, 1.0 - u * u) - abs(p.y);
	return vec2(edge, edge * 8.0);
}

// Lightning from x = 0 to `span`, with thin forks. It takes a new path twice.
vec2 bolt(vec2 p, float t, float luck, float span) {
	luck = mod(luck, 512.0) + floor(t * 3.0) * 31.0;
	float slack = clamp(min(p.x, span - p.x), 0.0, 1.0);
	float path = (zigzag(p.x * 0.9 + luck) * 0.5 + zigzag(p.x * 2.6 + luck * 2.0) * 0.2) * slack;
	float width = 0.15 * (1.0 - t * t) * (0.75 + 0.35 * zigzag(p.x * 1.7 + luck * 3.0)) * sqrt(slack) - 0.03 * t;
	float fork = 1.0 - fract(p.x * 0.4 + hash(luck));
	float fork_path = path + fork * (sign(hash(floor(p.x * 0.4 + hash(luck)) + luck) - 0.5) * 0.7 + zigzag(p.x * 4.0 + luck) * 0.2);
	float edge = max(width - abs(p.y - path), width * 0.55 * (1.0 - fork * 1.25) - abs(p.y - fork_path * slack));
	return vec2(edge, edge * 11.0 + 0.1);
}

// A dome of six-sided tiles that bulges toward the blow. A ripple of light runs out from its middle, and behind that
// ripple the tiles shrink away. From the side the dome has a rim, which goes last. From the front a rim would make a ball.
vec2 shield(vec2 p, float t, float luck, float lean) {
	const vec2 PITCH = vec2(1.732, 1.0) * 0.66;
	p /= mix(0.86, 0.96, snap(min(t * 2.0, 1.0)));
	p.x = (p.x + lean * (0.34 * (1.0 - p.y * p.y) - 0.16)) / (1.0 - 0.48 * abs(lean));
	float within = 1.0 - length(p);
	vec2 on_dome = p * (1.3 - 0.3 * abs(lean) + 0.2 * dot(p, p));
	vec2 even = mod(on_dome + PITCH * 0.5, PITCH) - PITCH * 0.5;
	vec2 odd = mod(on_dome, PITCH) - PITCH * 0.5;
	vec2 in_tile = dot(even, even) < dot(odd, odd) ? even : odd;
	vec2 tile = round((on_dome - in_tile) / PITCH * 2.0);
	float from_middle = length(tile * PITCH) * 0.5;
	float chance = hash(luck + tile.x + tile.y * 7.0 + 40.0);
	float behind = t * 2.1 + 0.15 - from_middle * 0.6 - 0.3 * chance;
	float in_hexagon = PITCH.y * 0.5 - max(abs(in_tile.y), dot(abs(in_tile), vec2(0.866, 0.5)));
	// The tiles are smaller toward the dome's open edge: all round from the front, and at the back from the side.
	float loose = (1.0 - abs(lean)) * max(from_middle - 0.7 + 0.25 * chance, 0.0) * 0.4 + max(lean * tile.x - 0.3, 0.0) * 0.16;
	float tiles = in_hexagon - 0.025 - loose - 0.34 * smoothstep(0.25, 1.25, behind);
	float gaps = 0.5 + 0.5 * zigzag(atan(p.y, p.x) * 1.6 + luck);
	float rim = 0.25 * abs(lean) - 0.15 - 0.2 * lean * p.x - smoothstep(0.3, 1.0, t) * (0.24 + 0.14 * gaps) - within;
	float ripple = 0.95 - abs(behind - 0.1) * 1.9;
	return vec2(min(max(tiles, rim), within), rim > 0.0 ? min(within, rim) * 13.0 : min(tiles * 9.0, max(ripple, 0.36 - 0.6 * in_tile.y - 0.12 * p.y)));
}

// A bubble with a highlight. It swells, and pops into a ring of drops.
vec2 bubble(vec2 p, float t, float luck) {
	float popped = smoothstep(0.72, 1.0, t);
	p /= mix(0.5, 0.8, snap(t)) + 0.2 * popped;
	float outer = 1.0 - length(p);
	float drops = 0.3 * (1.0 - popped) - abs(outer - 0.15) - 0.3 * teeth(atan(p.y, p.x) / TAU * 6.0 + hash(luck));
	float shine = 1.0 - 1.7 * length(p + vec2(0.32, 0.36));
	return vec2(popped > 0.0 ? drops : outer, max(shine, min(outer * 0.8, 0.25)));
}

// A spike of crystal along x, with one face in the light. It shoots out, and crumbles from its root.
vec2 crystal(vec2 p, float t) {
	p /= mix(0.55, 1.0, snap(min(t * 2.5, 1.0)));
	float eaten = smoothstep(0.55, 1.0, t);
	float edge = min(0.07 + p.x * 0.24, (1.0 - p.x) * 0.6) * (1.0 - 0.6 * eaten) - abs(p.y);
	edge = min(edge, (p.x - eaten) * 0.7 - abs(p.y) * 0.5 + 0.03);
	return vec2(edge, min(edge * 14.0, p.y < 0.0 ? 0.45 + 0.25 * step(0.55, p.x) : 0.22));
}
