// Places the quad of one figure, and colours it. The constants follow `Figure` in `particles/shapes.rs`.
const int STAR = 0;
const int SLASH = 1;
const int CUT = 2;
const int CONE = 3;
const int BILLOW = 4;
const int FLAME = 5;
const int TRACER = 6;
const int BOLT = 7;
const int SHIELD = 8;
const int BUBBLE = 9;

// How far the glow of the neon and the soft drawing reaches, in the figure's own units.
const float HALO = 0.26;

// The figure, its progress, its luck and its accent. For a strip, the centres of the frame's first and last texel.
varying flat vec4 form;
#ifndef WORLD
varying flat vec3 smoke;
// The point in the figure's own space. For a strip of frames, the texel.
varying vec2 point;
varying flat vec4 ink;
varying vec2 place;
varying vec2 cells;
#endif

#ifdef SPRITE
uniform sampler2D picture : source_color, filter_linear, repeat_disable;
// The texture region, in texels. A size of 0 means the whole texture.
uniform vec4 region;
uniform bool is_pixel_art;
#endif

// The lowest and the highest corner of what a figure draws on. Tight quads keep the overdraw low.
vec4 box_of(int figure) {
	vec4 boxes[11] = {
		vec4(-1.0, -1.02, 1.05, 1.02), vec4(-1.0, -1.0, 0.5, 1.0), vec4(-1.12, -0.36, 1.12, 0.36),
		vec4(-0.04, -0.36, 1.02, 0.36), vec4(-1.02, -1.02, 1.02, 1.02), vec4(-0.62, -1.04, 0.62, 1.04),
		vec4(0.0, -0.16, 1.0, 0.16), vec4(0.0, -1.3, 1.0, 1.3), vec4(-0.98, -0.98, 0.98, 0.98),
		vec4(-1.0, -1.0, 1.0, 1.0), vec4(-0.05, -0.24, 1.02, 0.24)
	};
	return boxes[clamp(figure, 0, 10)];
}

// The lowest and the highest corner of the quad of the figure that `form` describes, in the figure's own space.
vec4 quad_of(vec4 described, float margin) {
	int figure = int(described.x);
	vec2 scale = vec2(figure == TRACER || figure == BOLT ? described.w : 1.0, 1.0);
	scale *= figure == BILLOW ? billow_size(described.y) : 1.0;
	margin += drawing >= NEON ? HALO : (drawing == INK ? 0.03 : 0.0);
	return box_of(figure) * scale.xyxy + vec4(-margin, -margin, margin, margin);
}

void vertex() {
#ifdef WORLD
	vec3 smoke;
#endif
	Particle p = particle(INSTANCE_ID);
	ShapeBody shape = read_shape_body(INSTANCE_ID);
	// Pixel art and cartoons have few frames a second.
	float age = drawing == PIXEL || drawing == INK ? floor(p.age * 20.0 + 0.01) / 20.0 : p.age;
	float t = clamp(eased(p.easing, age / p.life), 0.0, 1.0);
#ifdef WORLD
	float cell = view_height(PROJECTION_MATRIX, (VIEW_MATRIX * vec4(p.origin, 1.0)).xyz) / VIEWPORT_SIZE.y * cell_size(VIEWPORT_SIZE);
#else
	float cell = grid;
#endif
	float margin = drawing == PIXEL ? 1.5 * cell / max(shape.radius, 1e-6) : 0.0;
	int figure = int(shape.figure);
	ink = vec4(shape.color.rgb, shape.color.a * p.opacity);
	smoke = shape.smoke;
#ifdef SPRITE
	float frames = abs(shape.figure);
	vec2 frame = (region.z > 0.0 ? region.zw : vec2(textureSize(picture, 0))) / vec2(frames, 1.0);
	vec2 first = region.xy + vec2(frame.x * min(floor(t * frames), frames - 1.0), 0.0);
	form = vec4(first + 0.5, first + frame - 0.5);
	smoke.x = float(figure < 0);
	float longest = max(frame.x, frame.y);
	vec2 corner = (VERTEX.xy * 2.0 - 1.0) * (frame / longest + margin);
	point = first + (frame + corner * longest) * 0.5;
	bool is_line = false;
#else
	bool is_line = figure == TRACER || figure == BOLT;
	float span = is_line ? length(shape.axis) / max(shape.radius, 1e-6) : 1.0;
	form = vec4(shape.figure, t, mod(shape.luck, 1024.0), is_line ? span : shape.accent);
	vec4 box = quad_of(form, margin);
	point = mix(box.xy, box.zw, VERTEX.xy);
	vec2 corner = point;
#endif
	corner = if_live(INSTANCE_ID, corner * vec2(1.0, shape.flip) * shape.radius * float(p.opacity > 0.0));
	// A cloud bursts out fast, and then rises slowly.
	vec3 center = p.origin + shape.drift * (figure == FLAME ? t : 0.55 * snap(min(t * 2.0, 1.0)) + 0.45 * t);
#ifdef WORLD
	// No varying is left for the smoke. Its blue travels as the fraction of the figure's number.
	UV = smoke.rg;
#ifndef SPRITE
	form.x += clamp(smoke.b, 0.0, 1.0) * 0.5;
#endif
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
	VERTEX = on_grid(center.xy) + offset;
	cells = to_cells(VERTEX, p.origin.xy);
	place = VERTEX;
#endif
}

#ifndef SPRITE
// The edge, the heat, and for a cloud its lit part, of the figure that `form` describes.
vec3 field_at(vec2 p, vec4 described) {
	int figure = int(described.x);
	float t = described.y;
	float luck = described.z;
	float accent = described.w;
	if (figure == BILLOW) {
		return billow(p, t, luck, accent);
	}
	vec2 field;
	if (figure == STAR) {
		field = star(p, t, luck, accent);
	} else if (figure == SLASH) {
		field = slash(p, t, luck);
	} else if (figure == CUT) {
		field = cut(p, t, luck);
	} else if (figure == CONE) {
		field = cone(p, t, luck);
	} else if (figure == FLAME) {
		field = flame(p, t, luck);
	} else if (figure == TRACER) {
		field = tracer(p, t, accent);
	} else if (figure == BOLT) {
		field = bolt(p, t, luck, accent);
	} else if (figure == SHIELD) {
		field = shield(p, t, luck, accent);
	} else if (figure == BUBBLE) {
		field = bubble(p, t, luck);
	} else {
		field = crystal(p, t);
	}
	return vec3(field, 0.0);
}

// A cloud in the soft drawing: a ball of gas with no edge. `field` is from `billow`, and `noise` from `swirl`.
vec4 soft_cloud(vec3 fire, vec3 smoke_color, vec3 field, vec2 noise, float t) {
	float density = smoothstep(-0.12, 0.55, field.x + noise.x * 0.1) * (1.0 - 0.6 * t);
	vec3 cloud = smoke_color * mix(0.45, 1.05, smoothstep(-0.5, 0.6, field.z + noise.y * 0.3));
	float heat = field.y + noise.x * 0.26 + noise.y * noise.x * 0.3;
	float burning = smoothstep(-0.25, 0.15, heat);
	return vec4(mix(cloud, glowing(fire, heat), burning), density * mix(0.75, 1.0, burning));
}

// The colour of one ball of a cloud. `change` is how much each of its fields changes in one pixel.
vec4 cloud(vec3 fire, vec3 smoke_color, Spot spot, vec3 field, vec3 change, vec2 pixel) {
#ifdef WORLD
	if (drawing == CLEAN) {
		// Flat bands would be a cut-out among lit models, so each ball is shaded as a sphere.
		vec3 ball = mix(smoke_color * vec3(0.66, 0.64, 0.8), pale(smoke_color), smoothstep(-0.35, 0.7, field.z));
		vec3 ember = mix(fire * vec3(0.92, 0.7, 0.7), glowing(fire, field.y), smoothstep(0.0, 0.25, field.y));
		return vec4(mix(ball, ember, smoothstep(-0.1, 0.06, field.y)), covered(spot.inside));
	}
#endif
	vec4 color = painted_smoke(smoke_color, spot, in_pixels(field.z, change.z), pixel);
	float in_fire = in_pixels(field.y, change.y);
	if (drawing == INK && has_palette) {
		// Fire has no line of its own within the smoke.
		vec4 burning = painted(fire, Spot(spot.inside, field.y, change.y, spot.line * 0.4, spot.halo), pixel);
		color.rgb = mix(color.rgb, mix(deep(fire) * 1.3, burning.rgb, covered(in_pixels(field.y - 0.07, change.y))), covered(in_fire));
	} else if (drawing > PIXEL) {
		Spot flame_spot = Spot(min(spot.inside, in_fire), field.y, change.y, spot.line, spot.halo * clamp(1.0 + field.y * 3.0, 0.0, 1.0));
		color = laid_on(color, painted(fire, flame_spot, pixel));
	} else if (in_fire > -0.5) {
		vec3 burning = mix(shade_of(deep(fire) * 1.3, fire), heated(fire, field.y, change.y), covered(in_pixels(field.y - 0.14, change.y)));
		color.rgb = mix(color.rgb, burning, covered(in_fire));
	}
	return color;
}
#endif

void fragment() {
	vec2 at = point;
	SNAP(at)
#ifdef WORLD
	vec3 smoke = vec3(UV, fract(form.x) * 2.0);
#else
	vec2 on_canvas = place;
	SNAP(on_canvas)
#endif
#ifdef SPRITE
	vec2 texel = clamp(is_pixel_art || drawing == PIXEL ? floor(at) + 0.5 : at, form.xy, form.zw);
	vec4 color = as_srgb(texture(picture, texel / vec2(textureSize(picture, 0))));
	color.a *= step(max(abs(at.x - texel.x), abs(at.y - texel.y)), 0.501);
	color.rgb = smoke.x > 0.5 ? mix(deep(ink.rgb), heated(ink.rgb, color.g * 0.7, 0.02), step(0.25, color.g)) : color.rgb;
#else
	int figure = int(form.x);
	float t = form.y;
	bool is_gas = figure == BILLOW || figure == FLAME || figure == CONE;
	// One pixel of the drawing, across and down, in the figure's own space.
	mat2 steps = mat2(dFdx(point), dFdy(point));
	vec2 noise = vec2(0.0);
	if (drawing == PIXEL) {
		steps = steps * inverse(mat2(dFdx(CELLS), dFdy(CELLS)));
	} else if (drawing == INK) {
		// A hand's line wavers, and a brush leaves a cloud ragged.
		at = figure == BILLOW ? at * 1.08 + swirl(at * 3.0 + form.z + t * 2.0) * 0.085 * billow_size(t) : at + 0.012 * sin(at.yx * 9.0 + form.z + t * 40.0);
	} else if (drawing == SOFT && is_gas) {
		noise = swirl(at * 3.5 + vec2(form.z, t * 3.0));
		at += noise * (figure == BILLOW ? 0.11 : 0.035);
	}
	// All screen pixels of a cell have the same values, so the pixel drawing looks at the next two cells for the change.
	mat3 fields;
	for (int next = 0; next < (drawing == PIXEL ? 3 : 1); next++) {
		vec3 found = field_at(at + steps * vec2(float(next == 1), float(next == 2)), form);
		fields = mat3(next == 0 ? found : fields[0], next == 1 ? found : fields[1], found);
	}
	vec3 field = fields[0];
	vec3 across = drawing == PIXEL ? fields[1] - field : dFdx(field);
	vec3 down = drawing == PIXEL ? fields[2] - field : dFdy(field);
	vec3 change = sqrt(across * across + down * down);
	float pixel = length(vec2(steps[0].y, steps[1].y));
	// Where a field jumps, its change says nothing of the distance to the edge.
	float inside = in_pixels(field.x, clamp(change.x, pixel * 0.3, pixel * (figure == STAR ? 30.0 : 3.0)));
	vec4 color = vec4(0.0);
	// Most of a quad is empty, and only a glow reaches far beyond the edge.
	if (inside > -2.0 || drawing >= NEON) {
		Spot spot = Spot(inside, field.y, min(change.y, 0.5), clamp(0.03 / pixel, 0.8, 4.0), 0.0);
		if (drawing == PIXEL) {
			// A line that is thinner than a pixel would fall apart.
			spot.inside += 0.3 * (1.0 - t);
			spot.line = 1.0;
			if (figure == BILLOW) {
				// Clusters of a few pixels fray the bands of fire and smoke. Smooth bands would look like scaled-down vector art.
				vec2 clusters = swirl(at / pixel * 0.5 + form.z);
				field.yz += clusters * change.yz * 3.2;
				spot.inside -= (clusters.y + 1.0) * (0.4 + 2.6 * t);
			}
		} else if (drawing != CLEAN) {
			vec4 box = quad_of(form, 0.0);
			vec2 room = min(point - box.xy, box.zw - point) / HALO;
			spot.halo = clamp(min(1.0 + field.x * (figure == STAR ? 0.4 : 1.0) / HALO, min(room.x, room.y)), 0.0, 1.0) * (1.0 - t * t);
		}
		if (figure != BILLOW) {
			color = painted(ink.rgb, spot, SCREEN_PIXEL);
		} else if (drawing == SOFT) {
			color = soft_cloud(ink.rgb, smoke, field, noise, t);
		} else {
			color = cloud(ink.rgb, smoke, spot, field, change, SCREEN_PIXEL);
		}
	}
#endif
	if (color.a > 0.0) {
#ifdef WORLD
		color.a *= ink.a * clear_of_zones(VIEW_MATRIX, PROJECTION_MATRIX, VERTEX);
#else
		color.a *= ink.a * clear_of_zones(on_canvas);
#endif
		color = shown(finished(color, CELLS));
	}
#ifdef WORLD
	ALBEDO = color.rgb;
	ALPHA = color.a;
#else
	COLOR = color;
#endif
}
