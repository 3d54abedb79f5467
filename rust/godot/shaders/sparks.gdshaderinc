const int STREAK = 0;
const int SQUARE = 1;
const int CHIP = 3;
const int GLINT = 4;
const int PLUS = 5;

varying vec2 point;
// Half the length, half the width, one pixel, and the shape. For a sprite, the centres of its first and last texel.
varying flat vec4 form;
varying flat vec4 ink;
#ifndef WORLD
varying vec2 place;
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
	int shape = int(burst.look) & 7;
	float frames = float(int(burst.look) >> 3);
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
	if (shape == CHIP) {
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
		vec2 fallen = fall(height, rise * 0.6 + burst.speed * 0.3, burst.gravity, burst.bounce, p.age + 0.05);
		flown = (launch - up * rise) * (1.0 - exp(-drag * fallen.y)) / drag + up * (fallen.x - height);
		spun_for = fallen.y;
	}
#ifdef WORLD
	// From here on the spark is 2D, on a plane through its head that faces the camera.
	vec3 head = (VIEW_MATRIX * vec4(p.origin + flown, 1.0)).xyz;
	vec3 seen_flight = mat3(VIEW_MATRIX) * flight;
	vec2 slant = PROJECTION_MATRIX[3][3] == 0.0 ? head.xy / spread(PROJECTION_MATRIX, head) : vec2(0.0);
	vec2 velocity = seen_flight.xy + slant * seen_flight.z;
	float pixel = view_height(PROJECTION_MATRIX, head) / VIEWPORT_SIZE.y;
	float path = length(flown) * length(velocity) / max(length(flight), 1e-4);
	vec2 travel = vec2(0.0);
#else
	vec2 velocity = flight.xy;
	float pixel = burst.pixel_or_z;
	float path = length(flown);
	vec2 travel = flown.xy;
#endif
	float done = clamp(eased(p.easing, shape == CHIP ? t * 4.0 - 3.0 : t), 0.0, 1.0);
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
	} else if (shape == SQUARE || shape == CHIP) {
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
	} else if (shape == SQUARE || shape == CHIP) {
		// A square of a few pixels would only blur if it turned.
		float turn = burst.size > pixel * 4.0 ? (luck.x - 0.5) * (6.0 + 24.0 * spun_for) : 0.0;
		extent.y *= shape == CHIP ? mix(0.55, 0.95, luck.y) : 1.0;
		along = vec2(cos(turn), sin(turn));
	} else {
		extent *= mix(0.6, 1.0, smoothstep(0.0, 0.2, t));
	}
#endif

	ink = shown(mix(burst.color, burst.end_color, smoothstep(0.0, 0.7, t)));
	ink.a *= p.opacity * min(size / pixel * 2.0, 1.0);
	form = vec4(extent, pixel, float(shape));
	point = (VERTEX.xy * 2.0 - 1.0) * (extent + pixel * 0.5) * float(t < 1.0 && int(round(UV.x)) < (counts >> 20));
	vec2 corner = travel + along * point.x + vec2(-along.y, along.x) * point.y;
#ifdef SPRITE
	form = vec4(first + 0.5, first + frame - 0.5);
	point = first + VERTEX.xy * frame;
#ifdef WORLD
	point.y = first.y + (1.0 - VERTEX.y) * frame.y;
#endif
#endif
#ifdef WORLD
	// A spark that drifts close to the camera fades before it fills the view.
	ink.a *= 1.0 - smoothstep(0.2, 0.6, max(size, extent.x * 2.0) / view_height(PROJECTION_MATRIX, head));
	// Sparks that fly away from the camera are drawn in front of their target, which would hide them all.
	// A chip that has left the target lies where it is.
	float behind = burst.target_radius > 0.0 && (shape != CHIP || p.age < 0.12) ? burst.target_radius + max((VIEW_MATRIX * vec4(p.origin, 1.0)).z - head.z, 0.0) : 0.0;
	// A dust puff stands for a sphere. Drawing it at the sphere's front lets the ground clip less of it.
	VERTEX = nearer(PROJECTION_MATRIX, head + vec3(if_live(INSTANCE_ID, corner), 0.0), max(behind, size * 0.4));
#else
	VERTEX = if_live(INSTANCE_ID, p.origin.xy + corner);
	place = VERTEX;
#endif
}

void fragment() {
#ifdef SPRITE
	vec2 texel = clamp(is_pixel_art ? floor(point) + 0.5 : point, form.xy, form.zw);
	vec4 color = ink * texture(picture, texel / vec2(textureSize(picture, 0)));
#else
	int shape = int(form.w);
	vec2 folded = abs(point);
	vec3 shade = ink.rgb;
	float inside;
	if (shape == SQUARE) {
		inside = min(form.x - folded.x, form.y - folded.y);
	} else if (shape == CHIP) {
		// A box with two corners knocked off, and one face in shadow.
		vec2 unit = point / form.xy;
		inside = form.y * min(1.0 - max(abs(unit.x), abs(unit.y)), min(0.7 - 0.6 * unit.x - 0.75 * unit.y, 0.95 + 0.85 * unit.x + 0.5 * unit.y));
		shade *= mix(1.0, 0.45, clamp((unit.x * 0.35 - unit.y - 0.15) * form.y / form.z + 0.5, 0.0, 1.0));
	} else if (shape >= GLINT) {
		float far = max(folded.x, folded.y);
		float near = min(folded.x, folded.y);
		inside = shape == PLUS ? min(form.x - far, form.x * 0.38 - near) : min(form.x * 0.26 * (1.0 - far / form.x) - near, form.x - far);
		// A dark rim and a pale core, where the spark is large enough for them.
		float rim = clamp(inside / max(form.z, form.x * 0.1) * 2.0 - 1.0, step(form.x, form.z * 3.0), 1.0);
		shade = mix(shade * shade * 0.35, mix(shade, vec3(1.0), 0.7 * step(form.x * (shape == PLUS ? 0.27 : 0.1), inside)), shape == PLUS ? rim : max(rim, 0.7));
	} else {
		// A teardrop shape, round at its head and pointed at its tail. With no length it is a disc.
		float spine = form.x - form.y;
		float at = clamp(point.x, -abs(spine), abs(spine));
		float girth = spine > 0.0 ? mix(0.15, 1.0, at / spine * 0.5 + 0.5) : 1.0;
		inside = form.y * girth - length(point - vec2(at, 0.0));
	}
	vec4 color = vec4(shade, ink.a * clamp(inside / form.z + 0.5, 0.0, 1.0));
#endif
#ifdef WORLD
	ALBEDO = color.rgb;
	ALPHA = color.a * clear_of_zones(VIEW_MATRIX, PROJECTION_MATRIX, VERTEX);
#else
	COLOR = vec4(color.rgb, color.a * clear_of_zones(place));
#endif
}
