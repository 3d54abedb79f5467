// The five drawings. A figure is two fields: its edge, and its heat, which goes from 0 at the rim to 1 at the core. A
// drawing turns those into colours. So figures and drawings add up, and don't multiply.
//
// All colours here are sRGB. The constants follow `Drawing` in `brush.rs`.
const int CLEAN = 0;
const int PIXEL = 1;
const int INK = 2;
const int NEON = 3;
const int SOFT = 4;

const vec3 BLACK_INK = vec3(0.05, 0.04, 0.07);
const vec3 PAPER = vec3(1.0, 0.98, 0.92);

uniform int drawing = 0;
// The side of one of the game's pixels: in canvas units, or for the screen pass in view heights.
uniform float grid = 1.0;
// The table of `Palette::table`.
uniform sampler2D palette : filter_nearest, repeat_disable;
uniform bool has_palette;

// One point of a figure. Lengths are in pixels, which in the pixel drawing are the game's.
struct Spot {
	// How far the point is inside the edge.
	float inside;
	float heat;
	// How much the heat changes in one pixel.
	float change;
	// The width of a line that suits the figure's size.
	float line;
	// 1 at the edge and inside. Outside it falls to 0 where the figure's quad ends.
	float halo;
};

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

// Two smooth noises, from about -1 to 1.
vec2 swirl(vec2 p) {
	vec2 sum = sin(p.yx + sin(p * 1.3 + 1.7));
	p = mat2(vec2(1.6, 1.2), vec2(-1.2, 1.6)) * p + sum;
	sum += 0.5 * sin(p.yx);
	p = mat2(vec2(1.6, 1.2), vec2(-1.2, 1.6)) * p + sum;
	return (sum + 0.3 * sin(p.yx)) * 0.6;
}

// A field's value in pixels: how far the pixel is from where the field is 0.
float in_pixels(float value, float change) {
	return value / max(change, 1e-6);
}

// How much of a pixel is covered, if its middle is this many pixels inside.
float covered(float pixels) {
	return drawing == PIXEL ? step(0.0, pixels) : clamp(pixels + 0.5, 0.0, 1.0);
}

// The dark shade of a colour. It is more saturated and cooler, as a painter's shadow is.
vec3 deep(vec3 color) {
	vec3 plain = min(color, 1.0);
	float whiteness = min(plain.r, min(plain.g, plain.b));
	return plain * plain * vec3(0.56, mix(0.4, 0.58, whiteness * whiteness), 0.56) + vec3(0.06, 0.03, 0.09);
}

vec3 pale(vec3 color) {
	return mix(sqrt(max(color, 0.0)), vec3(1.0), 0.3);
}

// A dark line is no colour of the game. So with a palette, the clean drawing has `plain` in place of `shade`.
vec3 shade_of(vec3 shade, vec3 plain) {
	return has_palette && drawing == CLEAN ? plain : shade;
}

// The colour as a lamp would have it: as bright as can be, and more saturated.
vec3 vivid(vec3 color) {
	vec3 bright = color / max(max(color.r, color.g), max(color.b, 0.05));
	return bright * sqrt(max(bright, 0.0));
}

// `over`, with its alpha, on `under`.
vec4 laid_on(vec4 under, vec4 over) {
	float alpha = over.a + under.a * (1.0 - over.a);
	return vec4(mix(under.rgb, over.rgb, over.a / max(alpha, 1e-4)), alpha);
}

// The dots of a printed comic, which cover the fraction `amount`. `pitch` is their distance in pixels.
float halftone(vec2 pixel, float pitch, float amount) {
	vec2 in_cell = fract(vec2(pixel.x + pixel.y, pixel.x - pixel.y) * 0.707 / pitch) - 0.5;
	return covered((sqrt(clamp(amount, 0.0, 1.0)) * 0.8 - 0.1 - length(in_cell)) * pitch) * step(0.0, amount);
}

// `color` with a pale band and a white core, by the heat. `change` is how much the heat changes in one pixel.
vec3 heated(vec3 color, float heat, float change) {
	vec3 banded = mix(color, pale(color), covered(in_pixels(heat - 0.4, change)));
	return mix(banded, max(vec3(1.0), color), covered(in_pixels(heat - 0.58, change)));
}

// `color` as a glowing gas has it, with no bands.
vec3 glowing(vec3 color, float heat) {
	vec3 body = mix(color * color * 0.85, color, smoothstep(-0.05, 0.25, heat));
	return mix(mix(body, pale(color), smoothstep(0.25, 0.6, heat)), max(vec3(1.0), color), smoothstep(0.55, 1.0, heat));
}

// A neon tube along the edge, with its glow on both sides. `fill` is what the tube surrounds.
vec4 neon(vec3 color, Spot spot, vec4 fill) {
	float within = max(spot.inside - spot.line, 0.0) / (spot.line * 5.0);
	float glow = spot.inside > 0.0 ? 0.85 / (1.0 + within * (2.0 + 6.0 * within)) : 0.85 * spot.halo * spot.halo * spot.halo;
	vec4 lit = laid_on(vec4(fill.rgb, fill.a * covered(spot.inside)), vec4(vivid(color), glow));
	float tube = covered(spot.line * 0.6 - abs(spot.inside - spot.line * 0.6));
	return laid_on(lit, vec4(mix(vivid(color), vec3(1.0), 0.85), tube));
}

// Puts a brush line round `fill`. The line is heavier in some places, as a hand's is. A hairline of paper outside it
// keeps the figure whole on a dark ground. Beside a game's own line art that hairline looks like a sticker's edge, so
// with a palette there is none, and the line is finer.
vec4 inked(vec3 fill, Spot spot, vec2 pixel) {
	float weight = (has_palette ? min(spot.line * 0.7, 1.4) : spot.line) * (0.75 + 0.35 * sin(dot(pixel, vec2(0.11, 0.07)) / spot.line));
	vec3 line = mix(PAPER, BLACK_INK, covered(spot.inside + 0.3));
	float paper = has_palette ? 0.0 : spot.line * 0.3 * smoothstep(0.75, 0.9, spot.halo);
	line = has_palette ? mix(BLACK_INK, deep(fill), 0.25) : line;
	return vec4(mix(line, fill, covered(spot.inside - weight)), covered(spot.inside + 0.3 + paper));
}

// The colour of a point of a figure. `pixel` is its place on the screen, or on the grid of the pixel drawing.
vec4 painted(vec3 color, Spot spot, vec2 pixel) {
	if (drawing == INK) {
		// Dots and hatching make shades that a palette doesn't have, so with a palette the shades are flat.
		float flat_light = 0.5 * (covered(in_pixels(spot.heat - 0.22, spot.change)) + covered(in_pixels(spot.heat - 0.5, spot.change)));
		float light = has_palette ? flat_light : halftone(pixel, spot.line * 2.0 + 2.0, (spot.heat - 0.5) * 2.8);
		return inked(mix(color, PAPER, max(light, covered(in_pixels(spot.heat - 0.86, spot.change)))), spot, pixel);
	} else if (drawing == NEON) {
		return neon(color, spot, vec4(mix(vivid(vivid(color)), vec3(1.0), smoothstep(0.6, 1.1, spot.heat)), 0.35 + 0.6 * smoothstep(0.45, 0.95, spot.heat)));
	} else if (drawing == SOFT) {
		float body = smoothstep(-0.15, 0.55, spot.heat) * smoothstep(-spot.line, spot.line * 1.5, spot.inside);
		return laid_on(vec4(color, 0.4 * spot.halo * spot.halo * spot.halo), vec4(glowing(color, spot.heat), body));
	}
	// A line that is too thin for a rim keeps its hot core.
	float is_body = max(covered(spot.inside - spot.line), covered(in_pixels(spot.heat - 0.3, spot.change)));
	float heat = spot.heat;
	if (drawing == PIXEL) {
		// Where a band is wide enough, its border is a chequerboard.
		heat += (mod(floor(pixel.x) + floor(pixel.y), 2.0) - 0.5) * spot.change * 1.6 * step(spot.change, 0.055);
	}
	return vec4(mix(shade_of(deep(color), color), heated(color, heat, spot.change), is_body), covered(spot.inside));
}

// The same for a cloud of smoke. `lit` is how many pixels the point is inside the part that the light falls on.
vec4 painted_smoke(vec3 color, Spot spot, float lit, vec2 pixel) {
	vec3 shadow = shade_of(color * vec3(0.6, 0.57, 0.68), color * vec3(0.8, 0.79, 0.9));
	if (drawing == INK) {
		float stroke = (0.34 - teeth((pixel.x + pixel.y) / (spot.line * 2.0 + 4.0))) * (spot.line + 2.0) * 0.7;
		vec3 light = mix(color, PAPER, has_palette ? 0.25 : 0.6);
		vec3 fill = has_palette ? mix(light * vec3(0.72, 0.72, 0.84), light, covered(lit)) : mix(light, BLACK_INK, covered(min(stroke, -lit * 0.2)));
		// The line thins out where the light falls, so a cloud is one mass and no heap of balls.
		return inked(fill, Spot(spot.inside, spot.heat, spot.change, spot.line * clamp(-lit / (spot.line * 4.0), 0.1, 1.3), spot.halo), pixel);
	} else if (drawing == NEON) {
		return neon(mix(color, vec3(0.45, 0.3, 1.0), 0.6), spot, vec4(0.07, 0.04, 0.16, 0.7)) * vec4(vec3(0.75, 0.7, 0.9), 0.8);
	}
	if (drawing == PIXEL) {
		lit += (mod(floor(pixel.x) + floor(pixel.y), 2.0) - 0.5) * 1.5;
		// A third shade, deep inside the lit part, makes a large cloud round.
		color = mix(color, pale(color), 0.3 * step(5.0, lit));
	}
	// The lit top and the shadow let smoke show on a dark ground and on a light one.
	return vec4(mix(shade_of(shadow * 0.62, shadow), mix(shadow, color, covered(lit)), covered(spot.inside - spot.line)), covered(spot.inside));
}

// The same for something of one colour that is `thickness` pixels thick, such as a spark or a ring. `margin` is how
// many pixels its quad reaches beyond it.
vec4 stroked(vec3 color, float inside, float thickness, float margin) {
	if (drawing == INK) {
		return vec4(mix(BLACK_INK, color, covered(inside)), covered(inside + margin - 0.5));
	} else if (drawing >= NEON) {
		float halo = clamp(1.0 + inside / margin, 0.0, 1.0);
		float depth = inside / (thickness * 0.5);
		if (drawing == NEON) {
			return laid_on(vec4(vivid(color), 0.85 * halo * halo * halo), vec4(mix(vivid(color), vec3(1.0), 0.85), covered(inside - thickness * 0.1)));
		}
		return vec4(mix(color, pale(color), clamp(depth, 0.0, 1.0)), max(0.3 * halo * halo, 0.85 * smoothstep(-0.4, 1.0, depth)));
	}
	return vec4(color, covered(inside));
}

// How many pixels the quad of a stroke must reach beyond it.
float stroke_margin(float thickness) {
	if (drawing == INK) {
		return clamp(thickness * 0.16, 0.9, has_palette ? 1.0 : 2.2) + 0.5;
	}
	return drawing >= NEON ? min(thickness * 1.5, 10.0 + thickness * 0.3) + 2.0 : (drawing == PIXEL ? 1.0 : 0.5);
}

vec3 in_palette(vec3 color) {
	ivec3 steps = ivec3(clamp(color, 0.0, 1.0) * 31.0 + 0.5);
	return has_palette ? texelFetch(palette, ivec2(steps.r + steps.b * 32, steps.g), 0).rgb : color;
}

// The last step of each drawing. The pixel drawing has only the palette's colours, and dithers in place of blending.
vec4 finished(vec4 color, vec2 cells) {
	if (drawing == PIXEL) {
		return vec4(in_palette(color.rgb), step(impact_dither(cells), color.a));
	}
	return color;
}
