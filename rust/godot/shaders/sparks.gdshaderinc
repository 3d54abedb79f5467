const int STREAK = 0;
const int SQUARE = 1;
const int CHIP = 3;
const int GLINT = 4;
const int PLUS = 5;
const int SPLINTER = 6;
const int DROP = 7;
const int SHARD = 8;

// Half the length, half the width, one pixel, and the shape. For a sprite, the centres of its first and last texel.
varying flat vec4 form;
#ifndef WORLD
varying vec2 point;
varying flat vec4 ink;
varying vec2 place;
varying vec2 cells;
#endif

#ifdef SPRITE
uniform sampler2D picture : source_color, filter_linear, repeat_disable;
// The texture region, in texels. A size of 0 means the whole texture.
uniform vec4 region;
uniform bool is_pixel_art;
#endif

// x: the height of something thrown upward at `speed`, with three bounces and then at rest. y: the seconds for which it
// has moved sideways. `fall` in `shards.rs` does the same.
vec2 fall(float height, float speed, float gravity, float bounce, float seconds) {
	float slid_for = 0.0;
	float grip = 1.0;
	for (int hop = 0; hop < 4; hop++) {
		float landing_speed = sqrt(max(speed * speed + 2.0 * gravity * height, 0.0));
		float flight = gravity > 0.0 ? (speed + landing_speed) / gravity : 1e9;
		if (seconds < flight) {
			return vec2(height + (speed - gravity * seconds * 0.5) * seconds, slid_for + seconds * grip);
		}
		height = 0.0;
		speed = landing_speed * bounce;
		seconds -= flight;
		slid_for += flight * grip;
		grip *= 0.5;
	}
	return vec2(0.0, slid_for);
}

void vertex() {
	Particle p = particle(INSTANCE_ID);
	SparksBody burst = read_sparks_body(INSTANCE_ID);
	int counts = int(burst.counts);
	float index = float(counts & 1023) + round(UV.x);
	int shape = int(burst.look) & 15;
	float frames = float(int(burst.look) >> 4);
	bool is_debris = shape == CHIP || shape >= SPLINTER;
	float drag = max(burst.drag, 0.01);
	vec4 luck = random(p.seed * 1024u + uint(index));
	// Each spark has its own slice of the cone, so a burst never clumps.
	float slice = (index + luck.x) / float(max((counts >> 10) & 1023, 1));
#ifdef WORLD
	vec3 axis = vec3(vec2(cos(burst.angle), sin(burst.angle)) * sqrt(max(1.0 - burst.pixel_or_z * burst.pixel_or_z, 0.0)), burst.pixel_or_z);
	vec3 side = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
	float ahead = mix(1.0, cos(burst.cone * 0.5), slice);
	// The golden angle spreads any count evenly around the axis.
	float around = index * 2.39996 + float(p.seed);
	vec3 heading = axis * ahead + (side * cos(around) + cross(axis, side) * sin(around)) * sqrt(max(1.0 - ahead * ahead, 0.0));
	vec3 gravity = vec3(0.0, -burst.gravity, 0.0);
#else
	float angle = burst.angle + burst.cone * (slice - 0.5);
	vec3 heading = vec3(cos(angle), sin(angle), 0.0);
	vec3 gravity = vec3(0.0, burst.gravity, 0.0);
#endif
	vec3 launch = heading * burst.speed * mix(0.35, 1.0, luck.y);
	float t = p.age / (p.life * mix(0.55, 1.0, luck.z));
	// The head start makes the first frame a burst, not a dot.
	float age = p.age + 0.065;
	float slowed = exp(-drag * age);
	vec3 flown = launch * (1.0 - slowed) / drag + gravity * 0.5 * age * age;
	vec3 flight = launch * slowed + gravity * age;
	float spun_for = p.age;
	if (is_debris) {
#ifdef WORLD
		vec3 up = vec3(0.0, 1.0, 0.0);
		float height = max(burst.height - burst.size * 0.3, 0.0);
#else
		// A floor on a canvas has a depth, so that the chips don't lie in one row.
		vec3 up = vec3(0.0, -1.0, 0.0);
		float height = max(burst.height + burst.size * (fract(luck.w * 16.0) * 2.0 - 0.9), 0.0);
#endif
		// Each chip is tossed up a little, whichever way it flies.
		float rise = dot(launch, up);
		vec2 fallen = fall(height, rise * 0.6 + burst.speed * 0.3, burst.gravity, shape == DROP ? 0.0 : burst.bounce, p.age + 0.05);
		flown = (launch - up * rise) * (1.0 - exp(-drag * fallen.y)) / drag + up * (fallen.x - height);
		spun_for = fallen.y;
		flight = fallen.x > 0.0 ? launch * slowed + gravity * p.age : vec3(0.0);
	}
#ifdef WORLD
	// From here on the spark is 2D, on a plane through its head that faces the camera.
	vec3 head = (VIEW_MATRIX * vec4(p.origin + flown, 1.0)).xyz;
	vec3 seen_flight = mat3(VIEW_MATRIX) * flight;
	vec2 slant = PROJECTION_MATRIX[3][3] == 0.0 ? head.xy / spread(PROJECTION_MATRIX, head) : vec2(0.0);
	vec2 velocity = seen_flight.xy + slant * seen_flight.z;
	float pixel = view_height(PROJECTION_MATRIX, head) / VIEWPORT_SIZE.y * cell_size(VIEWPORT_SIZE);
	float path = length(flown) * length(velocity) / max(length(flight), 1e-4);
	vec2 travel = vec2(0.0);
#else
	vec2 velocity = flight.xy;
	float pixel = burst.pixel_or_z;
	float path = length(flown);
	vec2 travel = flown.xy;
#endif
	float done = clamp(eased(p.easing, is_debris ? t * 4.0 - 3.0 : t), 0.0, 1.0);
	float size = burst.size * mix(0.7, 1.3, luck.w) * (1.0 - done);

	vec2 along = vec2(1.0, 0.0);
#ifdef SPRITE
	// An animated sprite doesn't shrink, because its frames show its ending.
	size = frames > 1.0 ? burst.size * mix(0.7, 1.3, luck.w) : size;
	vec2 frame = (region.z > 0.0 ? region.zw : vec2(textureSize(picture, 0))) / vec2(frames, 1.0);
	vec2 first = region.xy + vec2(frame.x * min(floor(t * frames), frames - 1.0), 0.0);
	vec2 extent = frame / frame.y * size * 0.5;
	if (shape == STREAK) {
		along = length(velocity) > 1e-3 ? normalize(velocity) : along;
	} else if (shape == SQUARE || is_debris) {
		float turn = (luck.x - 0.5) * (6.0 + 24.0 * spun_for);
		along = vec2(cos(turn), sin(turn));
	}
#else
	vec2 extent = vec2(max(size, pixel) * 0.5);
	if (shape == STREAK) {
		along = length(velocity) > 1e-3 ? normalize(velocity) : along;
		float tail = min(length(velocity) * 0.045, path * 0.75) * (1.0 - done);
		extent = vec2(max(size, pixel) * 0.5 + tail * 0.5, max(size, pixel * 1.5) * 0.5);
		travel -= along * tail * 0.5;
	} else if (shape == DROP) {
		// A drop is stretched in its flight, and lies flat where it lands.
		bool is_flying = length(velocity) > 1e-3;
		along = is_flying ? normalize(velocity) : along;
		extent *= is_flying ? vec2(1.3, 0.7) : vec2(1.1, 0.5);
	} else if (shape == SQUARE || is_debris) {
		// A square of a few pixels would only blur if it turned.
		float turn = burst.size > pixel * 4.0 || shape >= SPLINTER ? (luck.x - 0.5) * (6.0 + 24.0 * spun_for) : 0.0;
		extent *= shape == SPLINTER ? vec2(1.7, 0.42) : (shape == SHARD ? vec2(1.35, 0.75) : vec2(1.0, shape == CHIP ? mix(0.55, 0.95, luck.y) : 1.0));
		along = vec2(cos(turn), sin(turn));
	} else {
		extent *= mix(0.6, 1.0, smoothstep(0.0, 0.2, t));
		if (shape == PLUS && drawing != PIXEL) {
			along = normalize(vec2(1.0, 0.25 * sin(luck.x * 40.0 + p.age * 5.0)));
		}
	}
	if (drawing == PIXEL) {
		extent = max(shape == STREAK ? extent : round(extent * 2.0 / pixel) * pixel * 0.5, pixel * 0.5);
	}
#endif

	// Each piece of debris has one of the two colours. Other sparks go from the first to the second.
	float cooled = is_debris ? step(0.6, fract(luck.z * 32.0)) : smoothstep(0.0, 0.7, t);
	ink = mix(burst.color, burst.end_color, drawing == PIXEL ? round(cooled) : cooled);
	ink.a *= p.opacity * min(size / pixel * 2.0, 1.0);
	if (drawing == PIXEL && size < pixel * 3.0) {
		// A small spark would twinkle as it crosses the dither's pattern, so it is shown whole or not at all.
		ink.a = step(fract(luck.x * 32.0) * 0.9 + 0.05, ink.a);
	}
#ifdef SPRITE
	float margin = drawing == PIXEL ? pixel : 0.0;
#else
	float margin = pixel * stroke_margin(extent.y * 2.0 / pixel);
#endif
	form = vec4(extent, pixel, float(shape));
	point = (VERTEX.xy * 2.0 - 1.0) * (extent + margin) * float(t < 1.0 && int(round(UV.x)) < (counts >> 20));
#ifndef WORLD
	if (drawing == PIXEL) {
		// A spark that is an odd number of pixels wide has its middle in a cell, and any other on a corner.
		vec2 shift = shape == STREAK ? vec2(0.5) : fract(round(extent * 2.0 / grid) * 0.5);
		travel = (round((p.origin.xy + travel) / grid - shift) + shift) * grid - p.origin.xy;
	}
#endif
	vec2 corner = travel + along * point.x + vec2(-along.y, along.x) * point.y;
#ifdef SPRITE
	form = vec4(first + 0.5, first + frame - 0.5);
#ifdef WORLD
	point.y = -point.y;
#endif
	point = first + (point / max(extent, 1e-6) + 1.0) * 0.5 * frame;
#endif
#ifdef WORLD
	// A spark that drifts close to the camera fades before it fills the view.
	ink.a *= 1.0 - smoothstep(0.2, 0.6, max(size, extent.x * 2.0) / view_height(PROJECTION_MATRIX, head));
	// Sparks that fly away from the camera are drawn in front of their target, which would hide them all.
	// A chip that has left the target lies where it is.
	float behind = burst.target_radius > 0.0 && (!is_debris || p.age < 0.12) ? burst.target_radius + max((VIEW_MATRIX * vec4(p.origin, 1.0)).z - head.z, 0.0) : 0.0;
	// A dust puff stands for a sphere. Drawing it at the sphere's front lets the ground clip less of it.
	VERTEX = nearer(PROJECTION_MATRIX, head + vec3(if_live(INSTANCE_ID, corner), 0.0), max(behind, size * 0.4));
#else
	VERTEX = if_live(INSTANCE_ID, p.origin.xy + corner);
	place = VERTEX;
	cells = to_cells(VERTEX, p.origin.xy);
#endif
}

void fragment() {
	vec2 at = point;
	SNAP(at)
#ifdef SPRITE
	vec2 texel = clamp(is_pixel_art || drawing == PIXEL ? floor(at) + 0.5 : at, form.xy, form.zw);
	vec4 color = vec4(ink.rgb, 1.0) * as_srgb(texture(picture, texel / vec2(textureSize(picture, 0))));
	color.a *= step(max(abs(at.x - texel.x), abs(at.y - texel.y)), 0.501);
#else
	int shape = int(form.w);
	vec2 folded = abs(at);
	vec3 shade = ink.rgb;
	float inside;
	bool is_solid = shape == CHIP || shape == SPLINTER || shape == SHARD;
	if (shape == SQUARE) {
		inside = min(form.x - folded.x, form.y - folded.y);
	} else if (is_solid) {
		// A box with two corners knocked off, or a triangle. One face is in shadow.
		vec2 unit = at / form.xy;
		float corners = shape == SHARD ? 0.5 - 0.5 * unit.x - abs(unit.y) * 0.9 : min(0.7 - 0.6 * unit.x - 0.75 * unit.y, 0.95 + 0.85 * unit.x + 0.5 * unit.y);
		inside = form.y * min(1.0 - max(abs(unit.x), abs(unit.y)), corners);
		float shadow = covered((unit.x * 0.35 - unit.y - 0.15) * form.y / form.z);
		shade = shape == SHARD ? mix(mix(shade, vec3(1.0), 0.65), shade * 0.8, shadow) : shade * mix(1.0, 0.45, shadow);
	} else if (shape == GLINT || shape == PLUS) {
		float far = max(folded.x, folded.y);
		float near = min(folded.x, folded.y);
		// A plus has round ends, or in ink pointed ones. A few large pixels can't show either.
		float plus = drawing == PIXEL ? min(form.x - far, form.x * 0.38 - near) : form.x * 0.32 - length(vec2(max(far - form.x * 0.68, 0.0), near));
		plus = drawing == INK ? min(form.x * 0.21 - near, (form.x - far) * 0.55 - near) : plus;
		inside = shape == PLUS ? plus : min(form.x * 0.26 * (1.0 - far / form.x) - near, form.x - far);
		if (drawing <= PIXEL) {
			// A dark rim and a pale core, where the spark is large enough for them.
			float rim = clamp(inside / max(form.z, form.x * 0.1) * 2.0 - 1.0, step(form.x, form.z * 3.0), 1.0);
			rim = drawing == PIXEL ? ceil(rim - 0.1) : rim;
			shade = mix(shade_of(shade * shade * 0.35, shade), mix(shade, vec3(1.0), 0.7 * step(form.x * (shape == PLUS ? 0.27 : 0.1), inside)), shape == PLUS ? rim : max(rim, 0.7));
		} else if (drawing == INK && shape == PLUS) {
			shade = mix(shade, PAPER, covered((inside - form.x * 0.07) / form.z));
		}
	} else {
		// A teardrop shape, round at its head and pointed at its tail. With no length it is a disc.
		float spine = form.x - form.y;
		float on_spine = clamp(at.x, -abs(spine), abs(spine));
		float girth = spine > 0.0 ? mix(shape == DROP ? 0.6 : 0.15, 1.0, on_spine / spine * 0.5 + 0.5) : 1.0;
		// A long streak is pointed at its head too, as the flick of a pen is.
		girth *= shape == STREAK && drawing != PIXEL && spine > form.y * 2.0 ? min((1.0 - on_spine / spine) * 2.2 + 0.1, 1.0) : 1.0;
		inside = max(form.y * girth, drawing == PIXEL ? form.z * 0.5 : 0.0) - length(at - vec2(on_spine, 0.0));
	}
	inside = inside / form.z + (drawing == PIXEL && shape != STREAK ? 0.2 : 0.0);
	float thickness = form.y * 2.0 / form.z;
	// Debris is no gas, so it keeps its edge in the soft drawing.
	bool keeps_edge = drawing == SOFT && (is_solid || shape == DROP);
	vec4 color = keeps_edge ? vec4(shade, covered(inside)) : stroked(shade, inside, shape == GLINT || shape == PLUS ? thickness * 0.3 : thickness, stroke_margin(thickness));
#endif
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
