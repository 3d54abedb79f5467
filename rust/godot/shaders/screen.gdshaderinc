// All screen effects. Lengths are in view heights, from the view's centre.

uniform float aspect = 1.0;
uniform vec4 flash : source_color;
uniform vec4 vignette : source_color;
uniform float vignette_reach;
// In the pixel drawing, how far the canvas's origin is from the view's top left corner, in cells.
uniform vec2 first_cell;

uniform bool has_figures;
uniform vec4 line_color : source_color;
// The speed lines' reach, count and time.
uniform vec3 lines;
// The point that the lines aim at in xy, and the direction that they run along in zw, if any.
uniform vec4 line_aim;
// The direction and the size of each hurt arc.
uniform vec3 arcs[4];
uniform vec4 arc_color : source_color;
uniform float bars;

#ifdef WARP
uniform sampler2D screen : hint_screen_texture, repeat_disable, filter_linear;
uniform float chromatic;
// Centre, radius and width of each shockwave, and how far each pushes.
uniform vec4 waves[4];
uniform float pushes[4];
#endif

#ifdef FILTER
const int BLUR_SAMPLES = 8;
// The lens's centre in xy, its radius in z, and its bulge in w.
uniform vec4 lens = vec4(0.0, 0.0, 1.0, 0.0);
uniform float blur;
// x: the change of saturation. y: the change of contrast. z: the amount of two-tone.
uniform vec3 grade;
uniform vec3 tint;
// Detects a canvas in linear colour space: there the engine converts this grey to a darker value.
uniform vec4 grey : source_color = vec4(0.5);

vec3 graded(vec3 color) {
	bool is_linear = grey.r < 0.4;
	color = is_linear ? pow(max(color, 0.0), vec3(1.0 / 2.2)) : color;
	float light = dot(color, vec3(0.299, 0.587, 0.114));
	color += (color - light) * grade.x;
	color += (color - 0.5) * grade.y;
	color = max(mix(color, vec3(smoothstep(0.38, 0.42, light)), grade.z), 0.0) * (1.0 + tint);
	return is_linear ? pow(max(color, 0.0), vec3(2.2)) : color;
}
#endif

varying vec2 place;

// 0 at the point that the speed lines aim at, and about 1 at the view's edge.
float outward_of(vec2 point) {
	return length((point - line_aim.xy) / vec2(aspect, 1.0)) * 1.8;
}

// How far `point` is inside a speed line. Each lane shoots one thin wedge after another.
float speed_line(vec2 point) {
	bool is_parallel = line_aim.zw != vec2(0.0);
	vec2 away = point - line_aim.xy;
	float across = dot(point, vec2(-line_aim.w, line_aim.z));
	float lane = (is_parallel ? across * 0.6 + 2.0 : atan(away.y, away.x) / TAU + 0.5) * lines.y;
	float phase = lines.z * 5.0 + hash(floor(lane)) * 9.0;
	float luck = hash(floor(lane) + mod(floor(phase), 64.0) * 57.0);
	float width = 0.002 + 0.008 * hash(luck * 91.0);
	float aside = abs(fract(lane) - 0.3 - 0.4 * hash(luck * 37.0)) / lines.y;
	float taper;
	if (is_parallel) {
		float along = (dot(point, line_aim.zw) - (0.5 - fract(phase)) * aspect * 1.4) / (0.2 + 0.3 * luck);
		float room = abs(across) * 2.0 / length(vec2(line_aim.w * aspect, line_aim.z));
		taper = 0.6 * min(1.0 - along * along, (room - 1.0 + lines.x) * 6.0);
		aside /= 0.6;
	} else {
		float start = 1.0 - lines.x * luck * (1.0 - 0.7 * fract(phase));
		taper = min((outward_of(point) - start) * 3.0, 1.2) * min(lines.x * 8.0, 1.0);
		aside *= TAU * length(away);
	}
	return luck > 0.25 && taper > 0.0 ? width * taper - aside - 1e-3 : -1.0;
}

// How far `point` is inside a hurt arc: a crescent near the view's edge, with a barb that points outward.
float hurt_arc(vec2 point, vec3 arc) {
	vec2 oval = vec2(min(aspect, 1.5), 1.0);
	vec2 on_circle = point / oval;
	vec2 way = normalize(arc.xy / oval);
	float aside = abs(atan(on_circle.x * way.y - on_circle.y * way.x, dot(on_circle, way)));
	float swell = 1.0 - aside * aside / 0.22;
	float outward = length(on_circle) - 0.4;
	return min(outward + 0.022 * arc.z * swell, arc.z * max(0.012 * swell, 0.06 - aside * 0.5) - outward);
}

// Lays the speed lines, the hurt arcs and the bars over `cover`, which is premultiplied. These are a small part of the
// view, so each has a quick test that spares the other pixels its work.
vec4 with_figures(vec4 cover, vec2 point, float pixel) {
	float line_inside = -1.0;
	if (lines.x > 0.0 && (line_aim.zw != vec2(0.0) || outward_of(point) > 1.0 - lines.x)) {
		line_inside = speed_line(point);
	}
	if (line_inside > -0.003 - pixel) {
		float inside = line_inside / pixel;
		if (drawing == PIXEL) {
			cover = mix(cover, vec4(line_color.rgb, 1.0), min(line_color.a * 2.0, 1.0) * covered(inside + 0.3));
		} else if (drawing == INK) {
			cover = mix(cover, vec4(BLACK_INK, 1.0), line_color.a * covered(inside));
		} else if (drawing == CLEAN) {
			// A dark edge lets light lines show on a light picture.
			cover = mix(cover, vec4(line_color.rgb * 0.15, 1.0), line_color.a * 0.3 * covered(inside + 0.5));
			cover = mix(cover, vec4(line_color.rgb, 1.0), line_color.a * covered(inside - 0.5));
		} else {
			vec4 line = stroked(line_color.rgb * (drawing == NEON ? vec3(0.4, 0.8, 1.0) : vec3(1.0)), inside, 0.012 / pixel, 0.003 / pixel);
			cover = mix(cover, vec4(line.rgb, 1.0), line_color.a * line.a);
		}
	}
	float in_arc = -1.0;
	if ((arcs[0] + arcs[1] + arcs[2] + arcs[3]).z > 0.0 && length(point / vec2(min(aspect, 1.5), 1.0)) > 0.3) {
		for (int i = 0; i < 4; i++) {
			if (arcs[i].z > 0.0) {
				in_arc = max(in_arc, hurt_arc(point, arcs[i]));
			}
		}
	}
	if (in_arc > -0.025 - pixel) {
		Spot spot = Spot(in_arc / pixel, min(in_arc * 20.0, 0.25), 0.01, max(0.003 / pixel, 1.0), clamp(1.0 + in_arc * 40.0, 0.0, 1.0));
		vec4 color = painted(arc_color.rgb, spot, point / pixel);
		cover = mix(cover, vec4(color.rgb, 1.0), arc_color.a * color.a);
	}
	return mix(cover, vec4(0.0, 0.0, 0.0, 1.0), step(0.5 - bars, abs(point.y)));
}

void vertex() {
	// The item is a unit square, scaled to the view.
	place = VERTEX - 0.5;
}

void fragment() {
	vec2 point = place * vec2(aspect, 1.0);
	vec2 cells = (place + 0.5) * vec2(aspect, 1.0) / grid - first_cell;
	if (drawing == PIXEL) {
		point = (floor(cells) + 0.5 + first_cell) * grid - vec2(aspect, 1.0) * 0.5;
	}
	float edge = smoothstep(0.9 * (1.0 - vignette_reach), 1.0, length(point / vec2(aspect, 1.0)) * sqrt(2.0));
	vec4 cover = vec4(vignette.rgb, 1.0) * vignette.a * edge;
	cover = mix(cover, vec4(flash.rgb, 1.0), flash.a);
	float pixel = drawing == PIXEL ? grid : abs(dFdy(place.y));
	if (has_figures) {
		cover = with_figures(cover, point, pixel);
	}
	if (drawing == PIXEL) {
		cover = finished(vec4(cover.rgb / max(cover.a, 1e-4), cover.a), cells);
		cover.rgb *= cover.a;
	}
#ifdef WARP
	vec2 shift = vec2(0.0);
	for (int i = 0; i < 4; i++) {
		vec2 away = point - waves[i].xy;
		float reach = max(length(away), 1e-4);
		float across = clamp((reach - waves[i].z) / max(waves[i].w * 0.5, 1e-4), -1.0, 1.0);
		float bump = 1.0 - across * across;
		shift -= away / reach * bump * bump * pushes[i];
	}
#ifdef FILTER
	vec2 from_lens = point - lens.xy;
	float inside = max(1.0 - dot(from_lens, from_lens) / (lens.z * lens.z), 0.0);
	shift -= from_lens * lens.w * inside * inside;
#endif
	vec2 to_uv = vec2(1.0 / aspect, 1.0);
	vec2 fringe = point * 2.0 * chromatic;
	if (drawing == PIXEL) {
		// Fringes would mix colours that no palette has.
		shift = round(shift / grid) * grid;
		fringe = has_palette ? vec2(0.0) : round(fringe / grid) * grid;
	}
	vec2 uv = SCREEN_UV + shift * to_uv;
	fringe *= to_uv;
	vec4 seen = textureLod(screen, uv, 0.0);
	seen.r = textureLod(screen, uv - fringe, 0.0).r;
	seen.b = textureLod(screen, uv + fringe, 0.0).b;
#ifdef FILTER
	if (blur > 0.0 && drawing != PIXEL) {
		// The middle stays sharp. Each pixel's samples start at a different offset, to avoid ghost images.
		vec2 smear = from_lens * to_uv * blur * (1.0 - inside * inside) / float(BLUR_SAMPLES);
		float start = fract(dot(FRAGCOORD.xy, vec2(0.7549, 0.5698)));
		for (int i = 0; i < BLUR_SAMPLES - 1; i++) {
			seen += textureLod(screen, uv - smear * (float(i) + start), 0.0);
		}
		seen /= float(BLUR_SAMPLES);
	}
	// A transparent viewport has premultiplied alpha.
	if (seen.a > 0.0 && (grade != vec3(0.0) || tint != vec3(0.0))) {
		seen.rgb = in_palette(graded(seen.rgb / seen.a)) * seen.a;
	}
#endif
	COLOR = seen * (1.0 - cover.a) + cover;
#else
	COLOR = cover;
#endif
}
