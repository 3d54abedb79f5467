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
	vec2 to_uv = vec2(1.0 / aspect, 1.0);
	vec2 uv = SCREEN_UV + shift * to_uv;
	vec2 fringe = point * 2.0 * chromatic * to_uv;
	vec4 seen = textureLod(screen, uv, 0.0);
	seen.r = textureLod(screen, uv - fringe, 0.0).r;
	seen.b = textureLod(screen, uv + fringe, 0.0).b;
	COLOR = seen * (1.0 - cover.a) + cover;
#else
	COLOR = cover;
#endif
}
