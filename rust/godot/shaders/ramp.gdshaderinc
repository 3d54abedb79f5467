// Turns a drawn figure into colours. A figure is two fields: `edge` is above 0 inside of it, and `heat` goes from 0 at
// its rim to 1 at its core. The ramp gives it a dark rim, a body of the effect's colour, a pale band and a white core.

// A random number from 0 to 1.
float hash(float seed) {
	float folded = fract(seed * 0.1031);
	folded *= folded + 33.33;
	return fract(folded * (folded + folded));
}

// A line of straight pieces through a random value, from -1 to 1, at each whole x.
float zigzag(float x) {
	return mix(hash(floor(x)), hash(floor(x) + 1.0), fract(x)) * 2.0 - 1.0;
}

// 1 at each whole x, and 0 half way between.
float teeth(float x) {
	return abs(fract(x) * 2.0 - 1.0);
}

// A field's value in pixels: how far the pixel is from where the field is 0.
float in_pixels(float value, float change) {
	return value / max(change, 1e-6);
}

// How much of a pixel is covered, if its middle is this many pixels inside.
float covered(float pixels) {
#ifdef HARD_EDGES
	return step(0.0, pixels);
#else
	return clamp(pixels + 0.5, 0.0, 1.0);
#endif
}

// The dark shade of a colour. It is more saturated and cooler, as a painter's shadow is.
vec3 deep(vec3 color) {
	vec3 plain = min(color, 1.0);
	float whiteness = min(plain.r, min(plain.g, plain.b));
	return plain * plain * vec3(0.56, mix(0.4, 0.58, whiteness * whiteness), 0.56) + vec3(0.06, 0.03, 0.09);
}

// `color` with a pale band and a white core, by the heat. `change` is how much the heat changes in one pixel.
vec3 heated(vec3 color, float heat, float change) {
	vec3 pale = mix(sqrt(max(color, 0.0)), vec3(1.0), 0.3);
	vec3 banded = mix(color, pale, covered(in_pixels(heat - 0.4, change)));
	return mix(banded, max(vec3(1.0), color), covered(in_pixels(heat - 0.58, change)));
}

// The colour of a figure's pixel that is `inside` pixels from its edge. `rim` is the rim's width in pixels. A line that
// is too thin for a rim keeps its hot core.
vec4 ramp(vec3 color, float inside, float heat, float change, float rim) {
	float is_body = max(covered(inside - rim), covered(in_pixels(heat - 0.3, change)));
	return vec4(mix(deep(color), heated(color, heat, change), is_body), covered(inside));
}
