// All screen effects. Lengths are in view heights, from the view's centre.

uniform float aspect = 1.0;
uniform vec4 flash : source_color;
uniform vec4 vignette : source_color;
uniform float vignette_reach;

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

void vertex() {
	// The item is a unit square, scaled to the view.
	place = VERTEX - 0.5;
}

void fragment() {
	float edge = smoothstep(0.9 * (1.0 - vignette_reach), 1.0, length(place) * sqrt(2.0));
	vec4 cover = vec4(vignette.rgb, 1.0) * vignette.a * edge;
	cover = mix(cover, vec4(flash.rgb, 1.0), flash.a);
#ifdef WARP
	vec2 point = place * vec2(aspect, 1.0);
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
	vec2 uv = SCREEN_UV + shift * to_uv;
	vec2 fringe = point * 2.0 * chromatic * to_uv;
	vec4 seen = textureLod(screen, uv, 0.0);
	seen.r = textureLod(screen, uv - fringe, 0.0).r;
	seen.b = textureLod(screen, uv + fringe, 0.0).b;
#ifdef FILTER
	if (blur > 0.0) {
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
		seen.rgb = graded(seen.rgb / seen.a) * seen.a;
	}
#endif
	COLOR = seen * (1.0 - cover.a) + cover;
#else
	COLOR = cover;
#endif
}
