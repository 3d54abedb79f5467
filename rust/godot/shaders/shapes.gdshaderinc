// Places the quad of one figure, and colours it. The constants follow `Figure` in `particles/shapes.rs`.
const int STAR = 0;
const int SLASH = 1;
const int CUT = 2;
const int CONE = 3;
const int BILLOW = 4;
const int FLAME = 5;
const int TRACER = 6;
const int BOLT = 7;

// The point in the figure's own space. For a strip of frames, the texel.
varying vec2 point;
// The figure, its progress, its luck and its accent. For a strip, the centres of the frame's first and last texel.
varying flat vec4 form;
varying flat vec4 ink;
varying flat vec3 smoke;
#ifndef WORLD
varying vec2 place;
#endif

#ifdef SPRITE
uniform sampler2D picture : source_color, filter_linear, repeat_disable;
// The texture region, in texels. A size of 0 means the whole texture.
uniform vec4 region;
uniform bool is_pixel_art;
#endif

// The lowest and the highest corner of what a figure draws on. Tight quads keep the overdraw low.
vec4 box_of(int figure) {
	vec4 boxes[9] = {
		vec4(-1.0, -1.02, 1.05, 1.02), vec4(-1.0, -1.0, 0.5, 1.0), vec4(-1.12, -0.36, 1.12, 0.36),
		vec4(-0.04, -0.36, 1.02, 0.36), vec4(-1.02, -1.02, 1.02, 1.02), vec4(-0.62, -1.04, 0.62, 1.04),
		vec4(0.0, -0.16, 1.0, 0.16), vec4(0.0, -1.3, 1.0, 1.3), vec4(-0.85, -1.0, 0.85, 1.02)
	};
	return boxes[clamp(figure, 0, 8)];
}

void vertex() {
	Particle p = particle(INSTANCE_ID);
	ShapeBody shape = read_shape_body(INSTANCE_ID);
	float t = clamp(eased(p.easing, p.age / p.life), 0.0, 1.0);
	int figure = int(shape.figure);
	ink = vec4(shape.color.rgb, shape.color.a * p.opacity);
	smoke = shape.smoke;
#ifdef SPRITE
	float frames = abs(shape.figure);
	vec2 frame = (region.z > 0.0 ? region.zw : vec2(textureSize(picture, 0))) / vec2(frames, 1.0);
	vec2 first = region.xy + vec2(frame.x * min(floor(t * frames), frames - 1.0), 0.0);
	form = vec4(first + 0.5, first + frame - 0.5);
	point = first + VERTEX.xy * frame;
	smoke.x = float(figure < 0);
	vec2 corner = (VERTEX.xy * 2.0 - 1.0) * frame / max(frame.x, frame.y);
	bool is_line = false;
#else
	bool is_line = figure == TRACER || figure == BOLT;
	float span = is_line ? length(shape.axis) / max(shape.radius, 1e-6) : 1.0;
	vec4 box = box_of(figure);
	point = mix(box.xy, box.zw, VERTEX.xy) * vec2(span, 1.0);
	form = vec4(shape.figure, t, mod(shape.luck, 1024.0), is_line ? span : shape.accent);
	vec2 corner = point;
#endif
	corner = if_live(INSTANCE_ID, corner * vec2(1.0, shape.flip) * shape.radius * float(p.opacity > 0.0));
	// A cloud bursts out fast, and then rises slowly.
	vec3 center = p.origin + shape.drift * (figure == FLAME ? t : 0.55 * snap(min(t * 2.0, 1.0)) + 0.45 * t);
#ifdef WORLD
	center = (VIEW_MATRIX * vec4(center, 1.0)).xyz;
	vec3 axis = mat3(VIEW_MATRIX) * shape.axis;
	vec2 slant = PROJECTION_MATRIX[3][3] == 0.0 ? center.xy / spread(PROJECTION_MATRIX, center) : vec2(0.0);
	vec2 along = (axis.xy + slant * axis.z) * vec2(1.0, -1.0);
#else
	vec2 along = shape.axis.xy;
#endif
	float angle = (dot(along, along) > 1e-12 ? atan(along.y, along.x) : 0.0) + (is_line ? 0.0 : shape.turn);
	along = vec2(cos(angle), sin(angle));
	vec2 offset = along * corner.x + vec2(-along.y, along.x) * corner.y;
#ifdef WORLD
	VERTEX = nearer(PROJECTION_MATRIX, center + vec3(offset.x, -offset.y, 0.0), shape.clearance);
	if (is_line) {
		// A line really goes into the depth, and only turns its flat side to the camera.
		VERTEX = center + normalize(axis) * corner.x + vec3(-along.y, -along.x, 0.0) * corner.y;
	}
#else
	VERTEX = center.xy + offset;
	place = VERTEX;
#endif
}

void fragment() {
#ifdef SPRITE
	vec2 texel = clamp(is_pixel_art ? floor(point) + 0.5 : point, form.xy, form.zw);
	vec4 color = texture(picture, texel / vec2(textureSize(picture, 0)));
	// Where colours are linear, the sampler has converted the grey.
	float heat = grey.r < 0.4 ? pow(color.g, 1.0 / 2.2) : color.g;
	vec4 shades = vec4(mix(deep(ink.rgb), heated(ink.rgb, heat * 0.7, 0.02), step(0.25, heat)), color.a);
	color = smoke.x > 0.5 ? shown(shades) : color;
#else
	int figure = int(form.x);
	float t = form.y;
	float lit = 0.0;
	vec2 field;
	if (figure == BILLOW) {
		field = billow(point, t, form.z, form.w, lit);
	} else if (figure == STAR) {
		field = star(point, t, form.z, form.w);
	} else if (figure == SLASH) {
		field = slash(point, t, form.z);
	} else if (figure == CUT) {
		field = cut(point, t, form.z);
	} else if (figure == CONE) {
		field = cone(point, t, form.z);
	} else if (figure == FLAME) {
		field = flame(point, t, form.z);
	} else if (figure == TRACER) {
		field = tracer(point, t, form.w);
	} else if (figure == BOLT) {
		field = bolt(point, t, form.z, form.w);
	} else {
		field = shield(point, t, form.w);
	}
	vec4 values = vec4(field, lit, point.y);
	vec4 change = sqrt(dFdx(values) * dFdx(values) + dFdy(values) * dFdy(values));
	// Where a field jumps, its change says nothing of the distance to the edge.
	float inside = in_pixels(field.x, min(change.x, change.w * (figure == STAR ? 30.0 : 3.0)));
	float rim = clamp(0.03 / change.w, 0.8, 4.0);
	vec4 color = ramp(ink.rgb, inside, field.y, min(change.y, 0.5), rim);
	if (figure == BILLOW) {
		// Smoke has a lit top and a shadow, so that it shows on a dark ground and on a light one.
		vec3 shadow = smoke * vec3(0.6, 0.57, 0.68);
		vec3 cloud = mix(shadow * 0.62, mix(shadow, smoke, covered(in_pixels(lit, change.z))), covered(inside - rim));
		vec3 fire = mix(deep(ink.rgb) * 1.3, heated(ink.rgb, field.y, change.y), covered(in_pixels(field.y - 0.14, change.y)));
		color.rgb = mix(cloud, fire, covered(in_pixels(field.y, change.y)));
	}
	color = shown(color);
#endif
#ifdef WORLD
	ALBEDO = color.rgb;
	ALPHA = color.a * ink.a * clear_of_zones(VIEW_MATRIX, PROJECTION_MATRIX, VERTEX);
#else
	COLOR = vec4(color.rgb, color.a * ink.a * clear_of_zones(place));
#endif
}
