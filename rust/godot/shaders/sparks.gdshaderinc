const int STREAK = 0;
const int SQUARE = 1;

varying vec2 point;
// Half the length, half the width, one pixel, and the shape.
varying flat vec4 form;

void vertex() {
	Particle p = particle(INSTANCE_ID);
	vec4 aim = field(INSTANCE_ID, 5);
	vec4 motion = field(INSTANCE_ID, 6);
	vec4 which = field(INSTANCE_ID, 7);
	float index = which.x + round(UV.x);
	int shape = int(which.z);
	float drag = max(aim.z, 0.01);
	float pixel = aim.w;
	vec4 luck = random(p.seed * 1024u + uint(index));

	// Each spark has its own slice of the cone, so a burst never clumps.
	float angle = aim.x + aim.y * ((index + luck.x) / which.y - 0.5);
	vec2 launch = vec2(cos(angle), sin(angle)) * motion.y * mix(0.35, 1.0, luck.y);
	float t = p.age / (p.life * mix(0.55, 1.0, luck.z));
	// The head start makes the first frame a burst, not a dot.
	float age = p.age + 0.065;
	float slowed = exp(-drag * age);
	vec2 travel = launch * (1.0 - slowed) / drag + vec2(0.0, 0.5 * motion.z * age * age);
	vec2 velocity = launch * slowed + vec2(0.0, motion.z * age);
	float done = clamp(eased(p.easing, t), 0.0, 1.0);
	float size = motion.x * mix(0.7, 1.3, luck.w) * (1.0 - done);

	vec2 along = vec2(1.0, 0.0);
	vec2 extent = vec2(max(size, pixel) * 0.5);
	if (shape == STREAK) {
		along = length(velocity) > 1e-3 ? normalize(velocity) : along;
		float tail = min(length(velocity) * 0.045, length(travel) * 0.75) * (1.0 - done);
		extent = vec2(max(size, pixel) * 0.5 + tail * 0.5, max(size, pixel * 1.5) * 0.5);
		travel -= along * tail * 0.5;
	} else if (shape == SQUARE) {
		// A square of a few pixels would only blur if it turned.
		float turn = motion.x > pixel * 4.0 ? (luck.x - 0.5) * (6.0 + 24.0 * p.age) : 0.0;
		along = vec2(cos(turn), sin(turn));
	} else {
		extent *= mix(0.6, 1.0, smoothstep(0.0, 0.2, t));
	}

	COLOR = shown(mix(field(INSTANCE_ID, 3), field(INSTANCE_ID, 4), smoothstep(0.0, 0.7, t)));
	COLOR.a *= p.opacity * min(size / pixel * 2.0, 1.0);
	form = vec4(extent, pixel, which.z);
	point = (VERTEX * 2.0 - 1.0) * (extent + pixel * 0.5) * float(t < 1.0 && index < which.y);
	VERTEX = if_live(INSTANCE_ID, p.origin + travel + along * point.x + vec2(-along.y, along.x) * point.y);
}

void fragment() {
	float inside;
	if (int(form.w) == SQUARE) {
		inside = min(form.x - abs(point.x), form.y - abs(point.y));
	} else {
		// A drop, round at its head and pointed at its tail. With no length it is a disc.
		float spine = form.x - form.y;
		float at = clamp(point.x, -abs(spine), abs(spine));
		float girth = spine > 0.0 ? mix(0.15, 1.0, at / spine * 0.5 + 0.5) : 1.0;
		inside = form.y * girth - length(point - vec2(at, 0.0));
	}
	COLOR.a *= clamp(inside / form.z + 0.5, 0.0, 1.0);
}
