// A record holds four glyphs. Quads 0 to 3 are their outlines, and 4 to 7 their fills.
// `impact_core::glyph_atlas` has the layout of the atlas and its table.

uniform sampler2D atlas : filter_linear, repeat_disable;
uniform sampler2D glyphs : filter_nearest, repeat_disable;
uniform vec4 outline_color : source_color;
// For the points of 3D hits. It gives a z below 0 behind the camera.
uniform mat4 to_canvas = mat4(1.0);

varying vec2 texel;
varying flat float filled;
// 0 for what is no number.
varying flat float sharpness;

void vertex() {
	// A script that extends the layer may draw on it too. Only the mesh of the numbers has such a UV.
	if (UV.y > -9000.0) {
		sharpness = 0.0;
		VERTEX = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
	} else {
		Particle p = particle(INSTANCE_ID);
		int quad = int(round(UV.x));
		bool is_fill = quad >= 4;
		int glyph = int(pick(field(INSTANCE_ID, 4), quad % 4));
		float pen = pick(field(INSTANCE_ID, 5), quad % 4);
		// The canvas units per texel, the pop, the rise, and which of outline (1) and fill (2) to draw.
		vec4 style = field(INSTANCE_ID, 6);
		// In texels: the place among its neighbours, then the baseline. Last, whether it is small enough to stay crisp.
		vec4 seat = field(INSTANCE_ID, 7);
		vec4 projected = to_canvas * vec4(p.origin, 1.0);
		bool is_ahead = projected.z >= 0.0 && projected.w > 0.0;
		vec2 origin = is_ahead ? projected.xy / projected.w : vec2(0.0);
		bool drawn = is_ahead && glyph >= 0 && (int(style.w) & (is_fill ? 2 : 1)) != 0;
		vec4 box = entry(glyphs, max(glyph, 0) * 2);
		vec4 cell = entry(glyphs, max(glyph, 0) * 2 + 1);

		float t = clamp(p.age / p.life, 0.0, 1.0);
		float settling = max(1.0 - p.age / min(0.18, p.life), 0.0);
		float leaving = smoothstep(0.75, 1.0, t);
		float size = (1.0 + style.y * settling * settling) * (1.0 - 0.5 * leaving * (1.0 - seat.w));
		sharpness = 1.0 + 3.0 * seat.w;
		vec2 drift = seat.xy - vec2(0.0, style.z * eased(p.easing, t));

		// Laid out on the screen, so that it is upright and on whole pixels under any camera.
		mat2 to_screen = mat2(CANVAS_MATRIX[0].xy, CANVAS_MATRIX[1].xy);
		float zoom = length(to_screen[1]) * style.x;
		vec2 anchor = round(to_screen * origin + CANVAS_MATRIX[3].xy + drift * zoom);
		vec2 corner = (box.xy + vec2(pen, seat.z) + VERTEX * box.zw) * size * float(drawn);
		texel = cell.xy + (VERTEX + vec2(float(!is_fill), 0.0)) * box.zw;
		VERTEX = if_live(INSTANCE_ID, inverse(to_screen) * (anchor + corner * zoom - CANVAS_MATRIX[3].xy));

		vec4 color = shown(field(INSTANCE_ID, 3));
		filled = float(is_fill);
		float opacity = color.a * p.opacity * (1.0 - leaving * leaving);
		// The outline goes first, or it would show through the fading fill.
		COLOR = is_fill ? vec4(mix(color.rgb, vec3(1.0), cell.z), opacity) : vec4(outline_color.rgb, outline_color.a * opacity * opacity);
	}
}

void fragment() {
	if (sharpness > 0.0) {
		vec2 nearest = round(texel);
		vec4 ink = texture(atlas, (nearest + clamp((texel - nearest) * sharpness, -0.5, 0.5)) / vec2(textureSize(atlas, 0)));
		COLOR *= vec4(mix(vec3(1.0), shown(ink).rgb, filled), ink.a);
	}
}
