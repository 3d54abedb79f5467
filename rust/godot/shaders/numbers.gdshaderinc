// A record holds four glyphs. The quad of each draws its outline, its fill, or both.
// `impact_core::numbers::glyph_atlas` has the layout of the atlas and its table.

uniform sampler2D atlas : filter_linear, repeat_disable;
uniform sampler2D glyphs : filter_nearest, repeat_disable;
uniform vec4 outline_color : source_color;
// Projects the position of a 3D hit to the canvas. The resulting z is below 0 behind the camera.
uniform mat4 to_canvas = mat4(1.0);

// As in `glyph_atlas.rs`.
const float WHITE = 0.0;
const float COLORED = 2.0;

varying vec2 texel;
varying flat vec4 tint;
// The outline's colour, and the drawing.
varying flat vec4 edge;
// xy: the size of a texel in UV. z: the filter's sharpness, or 0 if this is not a number. w: the edges' steepness.
varying flat vec4 sampling;
// xy: the UV offset to the previous glyph. z: the UV offset to the glyph's colour cell, or 0 if it has none. w: the
// outline's opacity.
varying flat vec4 layers;
// The two UV corners of the previous glyph's fill, which this glyph's outline must not cover.
varying flat vec4 fill_before;

// The opacity of a number near protected nodes. The whole number fades, because a hole could change how it reads.
float number_clear_of_zones(vec2 center, vec2 half_size) {
	float clear = 1.0;
	for (int zone = 0; zone < zone_count; zone++) {
		vec2 zone_half = zones[zone * 2 + 1].xy;
		vec2 overlap = (half_size + zone_half - abs(center - zones[zone * 2].xy)) / min(zone_half, half_size.yy * 2.0);
		clear *= 1.0 - smoothstep(0.0, 0.4, min(overlap.x, overlap.y));
	}
	return clear;
}

void vertex() {
	// A script that extends the layer may draw on it too. The numbers' mesh is marked by a UV.y far below 0.
	if (UV.y > -9000.0) {
		sampling = vec4(0.0);
		VERTEX = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
	} else {
		Particle p = particle(INSTANCE_ID);
		NumberBody number = read_number_body(INSTANCE_ID);
		int quad = int(round(UV.x));
		int glyph = int(pick(number.rows, quad));
		float pen = pick(number.pens, quad);
		int flags = int(number.flags_and_size);
		bool has_outline = (flags & OUTLINE) != 0;
		bool has_fill = (flags & FILL) != 0;
		int way = (flags / DRAWING) & 7;
		bool is_crisp = (flags & CRISP) != 0;
		vec4 projected = to_canvas * vec4(p.origin, 1.0);
		bool is_ahead = projected.z >= 0.0 && projected.w > 0.0;
		vec2 origin = is_ahead ? projected.xy / projected.w : vec2(0.0);
		vec4 box = entry(glyphs, max(glyph, 0) * 2);
		vec4 cell = entry(glyphs, max(glyph, 0) * 2 + 1);

		float t = clamp(p.age / p.life, 0.0, 1.0);
		float settling = max(1.0 - p.age / min(0.18, p.life), 0.0);
		float leaving = smoothstep(0.75, 1.0, t);
		float size = (1.0 + number.pop * settling * settling) * (is_crisp ? 1.0 : 1.0 - 0.5 * leaving);
		size = (flags & HARD) != 0 ? floor(size + 0.4) : size;
		float past_top = t / 0.45 - 1.0;
		float height = number.arc == 0.0 ? eased(p.easing, t) : 1.0 - past_top * past_top;
		vec2 drift = number.start + vec2(number.arc * t, -number.rise * height);

		// Laid out on the screen, so that it is upright and on whole pixels under any camera.
		mat2 to_screen = mat2(CANVAS_MATRIX[0].xy, CANVAS_MATRIX[1].xy);
		mat2 from_screen = inverse(to_screen);
		float zoom = length(to_screen[1]) * number.texel_size;
		vec2 anchor = round(to_screen * origin + CANVAS_MATRIX[3].xy + drift * zoom) - CANVAS_MATRIX[3].xy;
		if (way == PIXEL) {
			vec2 on_canvas = origin + from_screen * drift * zoom;
			anchor = to_screen * round(on_canvas / number.texel_size) * number.texel_size;
		}
		vec4 color = shown(number.color);
		edge = vec4(outline_color.rgb, float(way));
		if (way == NEON) {
			// White has no hue to glow in, so it gets the blue of a cold lamp.
			vec3 lamp = vivid(vivid(vivid(number.color.rgb)));
			edge.rgb = shown(vec4(mix(lamp * vec3(1.0, 0.7, 1.0), vec3(0.1, 0.5, 1.0), smoothstep(0.4, 0.7, min(lamp.r, min(lamp.g, lamp.b)))), 1.0)).rgb;
			color.rgb = mix(color.rgb, vec3(1.0), 0.85);
		}
		float opacity = color.a * p.opacity * (1.0 - leaving * leaving);
		opacity *= number_clear_of_zones(from_screen * anchor, vec2(number.half_width, 0.45 * float(flags / SIZE)) * number.texel_size);
		bool drawn = is_ahead && glyph >= 0 && opacity > 0.0 && (has_outline || has_fill);

		// A fill alone leaves out the margin that only the outline needs. Filtering reaches half a texel, unless each
		// texel is a pixel.
		float margin = (has_outline ? 0.0 : cell.w) + ((abs(size * zoom - 1.0) < 0.001 && way != INK) || way == PIXEL ? 1.0 : 0.5);
		vec2 in_box = margin + VERTEX * (box.zw - 2.0 * margin);
		vec2 corner = (box.xy + vec2(pen, 0.0) + in_box) * size * float(drawn);
		if (way == INK) {
			// Slanted and a little crooked, as the words in a comic are.
			float tilt = (random(p.seed).x - 0.65) * 0.4;
			corner = mat2(vec2(cos(tilt), sin(tilt)), vec2(-sin(tilt), cos(tilt))) * vec2(corner.x - corner.y * 0.2, corner.y);
		}
		VERTEX = if_live(INSTANCE_ID, from_screen * (anchor + corner * zoom));
		texel = cell.xy + in_box;
		float sharpness = (flags & HARD) != 0 ? (way == PIXEL ? 4096.0 : 64.0) : (is_crisp ? 4.0 : 1.0);
		float steepness = (flags & ENLARGED) != 0 && cell.z != COLORED ? clamp(zoom * size * 0.75, 1.0, 4.0) : 1.0;
		sampling = vec4(1.0 / vec2(textureSize(atlas, 0)), sharpness, steepness);
		tint = vec4(cell.z == COLORED ? vec3(1.0) : color.rgb, has_fill ? opacity : 0.0);

		int before = max(int(pick(number.rows, quad - 1)), 0);
		vec4 box_before = entry(glyphs, before * 2);
		vec4 cell_before = entry(glyphs, before * 2 + 1);
		vec2 to_before = (box.xy - cell.xy) - (box_before.xy - cell_before.xy) + vec2(pen - pick(number.pens, quad - 1), 0.0);
		vec4 corners = cell_before.xyxy + vec4(vec2(cell_before.w + 0.5), box_before.zw - cell_before.w - 0.5);
		fill_before = quad > 0 && has_outline && has_fill ? corners * sampling.xyxy : vec4(-1e6);
		layers.xyz = vec3(to_before, has_fill && cell.z != WHITE ? box.z : 0.0) * sampling.xyx;
		// The outline fades first, or it would show through the fading fill.
		layers.w = has_outline ? outline_color.a * opacity * (way == PIXEL ? 1.0 : opacity) * (way == SOFT ? 0.45 : (way == NEON ? 0.75 : 1.0)) : 0.0;
	}
}

vec2 atlas_at(vec2 uv) {
	return textureLod(atlas, uv, 0.0).rg;
}

// The coverage of the fill in x, and of the outline in y.
vec2 cover_at(vec2 uv, float steepness) {
	return clamp((atlas_at(uv) - 0.5) * steepness + 0.5, 0.0, 1.0);
}

void fragment() {
	vec2 nearest = round(texel);
	vec2 uv = (nearest + clamp((texel - nearest) * sampling.z, -0.5, 0.5)) * sampling.xy;
	vec2 cover = cover_at(uv, sampling.w) * vec2(tint.a, layers.w);
	if (int(edge.w) == PIXEL) {
		cover = step(vec2(impact_dither(texel)), cover);
	}
	vec2 uv_before = uv + layers.xy;
	if (uv_before.x < fill_before.z) {
		// The previous glyph has already drawn its own outline under its soft edge.
		cover.y *= step(cover_at(clamp(uv_before, fill_before.xy, fill_before.zw), sampling.w).x, 0.004);
	}
	vec3 fill = tint.rgb;
	if (layers.z > 0.0) {
		vec2 next = vec2(layers.z, 0.0);
		fill *= shown(vec4(atlas_at(uv + next), atlas_at(uv + next * 2.0))).rgb;
	}
	float alpha = mix(cover.y, 1.0, cover.x);
	vec4 drawn = vec4(mix(edge.rgb, fill, cover.x / max(alpha, 1e-4)), alpha);
#ifdef SHARED
	COLOR = sampling.z > 0.0 ? drawn : COLOR;
#else
	// Reading COLOR would cost each pixel a sample of the item's own texture.
	COLOR = drawn;
#endif
}
