// The shape and the colour of a BaseMaterial3D or a Sprite3D. Only with SHADED does it have its lighting too.

uniform vec4 tint : source_color = vec4(1.0);
uniform vec4 uv_placement = vec4(1.0, 1.0, 0.0, 0.0);
#ifdef CLAMPED
#define REPEAT repeat_disable
#else
#define REPEAT repeat_enable
#endif
#ifdef NEAREST
#define FILTER filter_nearest_mipmap
#else
#define FILTER filter_linear_mipmap
#endif
uniform sampler2D picture : source_color, hint_default_white, FILTER, REPEAT;
#ifdef SHADED
uniform sampler2D roughness_map : hint_default_white, FILTER, REPEAT;
uniform sampler2D metallic_map : hint_default_white, FILTER, REPEAT;
uniform sampler2D occlusion_map : hint_default_white, FILTER, REPEAT;
uniform sampler2D emission_map : source_color, hint_default_black, FILTER, REPEAT;
uniform sampler2D normal_map : hint_normal, FILTER, REPEAT;
// Each column picks the channel of one map: the roughness, the metallic and the occlusion.
uniform mat4 channels;
// The roughness, the metallic, the specular and the normal map's scale.
uniform vec4 finish = vec4(1.0, 0.0, 0.5, 1.0);
uniform vec4 emission : source_color;
// The emission's energy, 1 if its map multiplies it, the rim and the rim's tint.
uniform vec4 shine;
uniform bool has_srgb_colors;
#endif
#if defined(PROXIMITY) || (defined(HASHED) && !defined(SHADED))
uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;
#endif
// The alpha scissor threshold, or below 0 for a material that blends.
uniform float cutoff;
uniform float grow;
uniform float z_clip_scale = 1.0;
uniform float field_of_view = 75.0;
// x and y: the start and the end of the distance fade. z: the proximity fade's distance. w: the triplanar sharpness.
uniform vec4 fades;
// The z of the UV's scale and offset.
uniform vec2 uv_depth;
// For glyphs that are signed distance fields: the field's range and the outline's width, in texels.
uniform float field_range = 1.0;
uniform float field_outline;

#ifdef TRIPLANAR
varying vec3 place;
varying vec3 sides;
#endif

void vertex() {
#ifdef TRIPLANAR
	place = VERTEX;
	sides = NORMAL;
#ifdef IN_WORLD
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	sides = MODEL_NORMAL_MATRIX * NORMAL;
#endif
	place = (place * vec3(uv_placement.xy, uv_depth.x) + vec3(uv_placement.zw, uv_depth.y)) * vec3(1.0, -1.0, 1.0);
	sides = pow(abs(sides), vec3(fades.w));
	sides /= sides.x + sides.y + sides.z;
#endif
#ifdef SHADED
	if (has_srgb_colors && !OUTPUT_IS_SRGB) {
		COLOR.rgb = mix(pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4)), COLOR.rgb / 12.92, lessThan(COLOR.rgb, vec3(0.04045)));
	}
#endif
	UV = UV * uv_placement.xy + uv_placement.zw;
#ifdef GROW
	VERTEX += NORMAL * grow;
#endif
#ifdef BILLBOARD
	mat3 facing = mat3(INV_VIEW_MATRIX);
#ifdef UPRIGHT
	vec3 up = vec3(0.0, 1.0, 0.0);
	facing = mat3(normalize(cross(up, facing[2])), up, normalize(cross(facing[0], up)));
#endif
#ifdef KEEP_SCALE
	facing = mat3(facing[0] * length(MODEL_MATRIX[0].xyz), facing[1] * length(MODEL_MATRIX[1].xyz), facing[2] * length(MODEL_MATRIX[2].xyz));
#endif
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(vec4(facing[0], 0.0), vec4(facing[1], 0.0), vec4(facing[2], 0.0), MODEL_MATRIX[3]);
#endif
#ifdef FIXED_SIZE
	float size = PROJECTION_MATRIX[3][3] == 0.0 ? -MODELVIEW_MATRIX[3].z : 1.0 / abs(PROJECTION_MATRIX[1][1]);
	MODELVIEW_MATRIX = mat4(MODELVIEW_MATRIX[0] * size, MODELVIEW_MATRIX[1] * size, MODELVIEW_MATRIX[2] * size, MODELVIEW_MATRIX[3]);
#endif
#ifdef Z_CLIP
	Z_CLIP_SCALE = z_clip_scale;
#endif
#ifdef OWN_FOV
	float zoom = 1.0 / abs(tan(radians(field_of_view) / 2.0) * PROJECTION_MATRIX[1][1]);
	PROJECTION_MATRIX[0].x *= zoom;
	PROJECTION_MATRIX[1].y *= zoom;
#endif
#if defined(BILLBOARD) || defined(FIXED_SIZE) || defined(OWN_FOV)
	// These modes round differently here than in the material, so a small bias keeps the flash passing the depth test.
	MODELVIEW_MATRIX[3].z += 0.0002 * (1.0 + abs(MODELVIEW_MATRIX[3].z));
#endif
}

void fragment() {
#ifdef TRIPLANAR
	vec4 seen = tint * (mat4(texture(picture, vec2(-place.z, place.y)), texture(picture, place.xz), texture(picture, place.xy), vec4(0.0)) * vec4(sides, 0.0));
#else
	vec4 seen = tint * texture(picture, UV);
#endif
#ifdef DISTANCE_FIELD
	vec4 field = texture(picture, UV);
	// In linear colour space, the sampler has converted the three distances as if they were sRGB. This undoes that.
	field.rgb = OUTPUT_IS_SRGB ? field.rgb : 1.055 * pow(field.rgb, vec3(1.0 / 2.4)) - 0.055;
	float middle = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
	float pixels = max(0.5 * dot(field_range / vec2(textureSize(picture, 0)), 1.0 / fwidth(UV)), 1.0);
	float in_outline = (min(middle, field.a) - 0.5 + min(field_outline, field_range / 2.0 - 1.0) / field_range) * pixels;
	seen = vec4(vec3(1.0), clamp(field_outline > 0.0 ? in_outline : (middle - 0.5) * pixels + 0.5, 0.0, 1.0));
#endif
#ifdef VERTEX_COLOR
	seen *= COLOR;
#endif
	ALBEDO = seen.rgb;
#ifdef SHADED
	ROUGHNESS = finish.x * dot(texture(roughness_map, UV), channels[0]);
	METALLIC = finish.y * dot(texture(metallic_map, UV), channels[1]);
	AO = dot(texture(occlusion_map, UV), channels[2]);
	SPECULAR = finish.z;
	vec3 glowing = texture(emission_map, UV).rgb;
	EMISSION = mix(emission.rgb + glowing, emission.rgb * glowing, shine.y) * shine.x;
#ifdef BUMPY
	NORMAL_MAP = texture(normal_map, UV).rgb;
	NORMAL_MAP_DEPTH = finish.w;
#endif
#ifdef RIMMED
	RIM = shine.z;
	RIM_TINT = shine.w;
#endif
#endif
#ifdef SEE_THROUGH
	ALPHA *= seen.a;
#ifndef BLENDED
	ALPHA_SCISSOR_THRESHOLD = cutoff;
#endif
#endif
#ifdef FADE_AS_ONE
	float fade = smoothstep(fades.x, fades.y, length(VIEW_MATRIX * MODEL_MATRIX[3]));
#else
	float fade = smoothstep(fades.x, fades.y, length(VERTEX));
#endif
#ifdef FADE_BY_ALPHA
	ALPHA *= fade;
#endif
#ifdef FADE_BY_DITHER
	// Interleaved gradient noise, by Jorge Jimenez, which the engine dithers with.
	if (fade < max(0.001, fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715)))))) {
		discard;
	}
#endif
#ifdef PROXIMITY
	float depth = textureLod(depths, SCREEN_UV, 0.0).r;
	vec4 behind = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, OUTPUT_IS_SRGB ? depth * 2.0 - 1.0 : depth, 1.0);
	ALPHA *= smoothstep(0.0, fades.z, VERTEX.z - behind.z / behind.w);
#endif
#if defined(HASHED) && defined(SHADED)
	ALPHA_HASH_SCALE = 1.0;
#elif defined(HASHED)
	// Alpha hashing can't be repeated here. The depth buffer shows which pixels it kept: those at this surface's depth.
	ALPHA = float(abs(textureLod(depths, SCREEN_UV, 0.0).r - FRAGCOORD.z) < 0.001 * FRAGCOORD.z);
#endif
}
