// The shape and the colour of a BaseMaterial3D or a Sprite3D, without its lighting.

uniform vec4 tint : source_color = vec4(1.0);
uniform vec4 uv_placement = vec4(1.0, 1.0, 0.0, 0.0);
#ifdef NEAREST
uniform sampler2D picture : source_color, hint_default_white, filter_nearest_mipmap;
#else
uniform sampler2D picture : source_color, hint_default_white, filter_linear_mipmap;
#endif
// Below 0 for a material that blends.
uniform float cutoff;
uniform float grow;
uniform float z_clip_scale = 1.0;
uniform float field_of_view = 75.0;

void vertex() {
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
	// These round differently here than in the material, and the flash must not lose the depth test by that.
	MODELVIEW_MATRIX[3].z += 0.0002 * (1.0 + abs(MODELVIEW_MATRIX[3].z));
#endif
}

void fragment() {
	vec4 seen = tint * texture(picture, UV);
#ifdef VERTEX_COLOR
	seen *= COLOR;
#endif
	ALBEDO = seen.rgb;
#ifdef SEE_THROUGH
	ALPHA = seen.a;
	ALPHA_SCISSOR_THRESHOLD = cutoff;
#endif
}
