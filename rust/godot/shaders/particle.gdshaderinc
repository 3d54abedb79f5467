// The code that all kinds of particles share. An instance is one record. Its mesh has the corner in VERTEX and the
// quad's index in UV.x.

// The time of each time mode: on the clocks that a pause stops, and on those that it doesn't.
uniform vec3 clocks;
uniform vec3 free_clocks;
uniform bool paused;
// Detects a canvas in linear colour space: there the engine converts this grey to a darker value.
uniform vec4 grey : source_color = vec4(0.5);
// The centre and half the size of each protected node.
uniform vec3 zones[16];
uniform int zone_count = 0;

struct Particle {
	vec3 origin;
	float age;
	float life;
	// 0 while a pause hides the particle.
	float opacity;
	uint seed;
	vec4 easing;
};

// Returns one component of a vector. Indexing a vector by a variable makes Forward+ print a complaint.
float pick(vec4 four, int index) {
	return dot(four, vec4(equal(ivec4(index), ivec4(0, 1, 2, 3))));
}

Particle particle(int record) {
	Head head = read_head(record);
	int clock = int(head.clock_and_seed) % 8;
	float opacity = clamp(1.0 - (free_clocks.x - head.fade_start) * head.fade_rate, 0.0, 1.0);
	if (paused && clock < 3) {
		opacity = 0.0;
	}
	float age = max(pick(vec4(clock < 3 ? clocks : free_clocks, 0.0), clock % 3) - head.birth, 0.0);
	return Particle(head.origin, age, head.life, opacity, uint(head.clock_and_seed) / 8u, head.easing);
}

// Collapses an instance to a point if its record isn't live. There are more instances than live records.
vec2 if_live(int record, vec2 place) {
	return record < live.y ? place : vec2(0.0);
}

// The easing's progress at t: a Catmull-Rom spline through the samples, which are evenly spaced in sqrt(t).
float eased(vec4 samples, float t) {
	float knots[8] = { samples.x, 0.0, samples.x, samples.y, samples.z, samples.w, 1.0, 2.0 - samples.w };
	// An easing that has nearly settled must not overshoot.
	knots[7] = mix(samples.w, knots[7], smoothstep(0.1, 0.3, 1.0 - samples.w));
	float place = sqrt(clamp(t, 0.0, 1.0)) * 5.0;
	int i = min(int(place), 4);
	float u = place - float(i);
	float a = knots[i];
	float b = knots[i + 1];
	float c = knots[i + 2];
	float d = knots[i + 3];
	return b + 0.5 * u * (c - a + u * (2.0 * a - 5.0 * b + 4.0 * c - d + u * (3.0 * (b - c) + d - a)));
}

// Converts an sRGB colour to linear, if the renderer works in linear colour space.
vec4 shown(vec4 color) {
	if (grey.r < 0.4) {
		color.rgb = mix(pow((max(color.rgb, 0.0) + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92, lessThan(color.rgb, vec3(0.04045)));
	}
	return color;
}

// The opposite of `shown`, for the colour of a texture.
vec4 as_srgb(vec4 color) {
	if (grey.r < 0.4) {
		color.rgb = mix(pow(color.rgb, vec3(1.0 / 2.4)) * 1.055 - 0.055, color.rgb * 12.92, lessThan(color.rgb, vec3(0.0031308)));
	}
	return color;
}

// Four random numbers from 0 to 1.
vec4 random(uint seed) {
	uvec4 bits = uvec4(seed) * 4u + uvec4(1u, 2u, 3u, 4u);
	bits *= 2654435761u;
	bits = (bits ^ (bits >> 15u)) * 2246822519u;
	bits = (bits ^ (bits >> 13u)) * 3266489917u;
	return vec4((bits ^ (bits >> 16u)) >> 8u) / 16777216.0;
}

// The opacity near a protected node: 0 on it, and 1 clear of it. `offset` is from the node's centre, in units of half
// its size.
float clear_of(vec2 offset) {
	vec2 squares = offset * offset;
	return smoothstep(1.0, 2.0, sqrt(dot(squares, squares)));
}

// `CELLS` is a fragment's place in the game's pixels, and `SCREEN_PIXEL` its place in the drawing's pixels.
#ifdef WORLD
#define CELLS (FRAGCOORD.xy / cell_size(VIEWPORT_SIZE))
#else
#define CELLS cells
#endif
#define SCREEN_PIXEL (drawing == PIXEL ? CELLS : FRAGCOORD.xy)

// Moves the varying `value` to the middle of the fragment's cell, in the pixel drawing.
#define SNAP(value) if (drawing == PIXEL) { value += mat2(dFdx(value), dFdy(value)) * impact_to_middle(CELLS); }

#ifndef WORLD
// A point of the canvas in the game's pixels. They are counted from near `origin`, so that the numbers stay exact.
vec2 to_cells(vec2 point, vec2 origin) {
	return point / grid - floor(origin / grid / 4.0) * 4.0;
}

// In the pixel drawing, the middle of the point's cell.
vec2 on_grid(vec2 point) {
	return drawing == PIXEL ? (floor(point / grid) + 0.5) * grid : point;
}

float clear_of_zones(vec2 point) {
	float clear = 1.0;
	// A software renderer skips a branch, but runs an empty loop once.
	if (zone_count > 0) {
		for (int zone = 0; zone < zone_count; zone++) {
			clear *= clear_of((point - zones[zone * 2].xy) / zones[zone * 2 + 1].xy);
		}
	}
	return clear;
}
#else
// How many screen pixels one pixel of the drawing is wide. `PIXEL_ROWS` in `brush.rs` has the same number.
float cell_size(vec2 viewport_size) {
	return drawing == PIXEL ? max(round(viewport_size.y / 240.0), 1.0) : 1.0;
}

// The view's size at the depth of `point`, as a multiple of its size at one metre. `point` is in view space.
float spread(mat4 projection, vec3 point) {
	return projection[3][3] == 0.0 ? max(-point.z, 0.001) : 1.0;
}

float view_height(mat4 projection, vec3 point) {
	return 2.0 * spread(projection, point) / abs(projection[1][1]);
}

// Moves `point` toward the camera by up to `metres`, and keeps its screen position. This brings a particle out of the
// target that it starts in.
vec3 nearer(mat4 projection, vec3 point, float metres) {
	float gain = clamp(metres, 0.0, max(-point.z * 0.75, 0.0));
	return projection[3][3] == 0.0 ? point * (1.0 - gain / max(-point.z, 0.001)) : point + vec3(0.0, 0.0, gain);
}

// The opacity of a point in view space, near protected nodes. A point behind a node can't hide it, so it stays opaque.
float clear_of_zones(mat4 view, mat4 projection, vec3 point) {
	float clear = 1.0;
	for (int zone = 0; zone < zone_count; zone++) {
		vec3 center = (view * vec4(zones[zone * 2], 1.0)).xyz;
		vec3 half_size = mat3(abs(view[0].xyz), abs(view[1].xyz), abs(view[2].xyz)) * zones[zone * 2 + 1];
		vec2 beside = point.xy * spread(projection, center) / spread(projection, point) - center.xy;
		float in_front = step(center.z - half_size.z, point.z) * step(center.z, 0.0);
		clear *= mix(1.0, clear_of(beside / max(half_size.xy, 1e-3)), in_front);
	}
	return clear;
}
#endif

#ifdef WORLD
// Vulkan promises room for 16 varyings, and the engine's 3D shaders take 15. So in 3D a particle has one varying of its
// own, and these two travel in the engine's.
#define point UV2
#define ink COLOR
#endif
