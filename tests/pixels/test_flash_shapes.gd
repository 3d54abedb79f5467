extends PictureCase
## A flash covers exactly what is drawn.

const SOLID = {color = Color.RED, hold = 1.0}


func spatial(code):
	return make(ShaderMaterial, {shader = make(Shader, {code = "shader_type spatial;\n" + code})})


func art():
	var image = Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(2, 0, 14, 7), Color.BLUE)
	return ImageTexture.create_from_image(image)


## The pixels that differ from the empty view.
func covered(image, empty):
	var pixels = {}
	for y in range(60, 264):
		for x in range(110, 322):
			var gap = image.get_pixel(x, y) - empty.get_pixel(x, y)
			if absf(gap.r) + absf(gap.g) + absf(gap.b) > 0.25:
				pixels[Vector2i(x, y)] = true
	return pixels


func flash_covers(node, what):
	node.hide()
	await frames(2)
	var empty = await shot()
	node.show()
	await frames(2)
	var plain = await shot()
	var id = Impact.hold(make(ImpactFlash, SOLID), node)
	await frames(2)
	var flashed = await shot()
	Impact.stop(id)
	var drawn = covered(plain, empty)
	var changed = covered(flashed, plain)
	var beyond = changed.keys().filter(func(at): return at not in drawn).size()
	var missed = drawn.keys().filter(func(at): return at not in changed).size()
	check(beyond + missed <= drawn.size() / 30, "%s: %d beyond, %d missed" % [what, beyond, missed])
	node.free()


func test_standard_materials():
	Impact.settings.flash_guard = false
	camera_3d()
	var cut = {transparency = 2, albedo_texture = art(), texture_filter = 0}
	var far = {distance_fade_min_distance = 6.0, distance_fade_max_distance = 9.0}
	var half = {distance_fade_min_distance = 3.0, distance_fade_max_distance = 7.0}
	var kinds = [
		far.merged({distance_fade_mode = 1}),
		far.merged({distance_fade_mode = 2}),
		half.merged({distance_fade_mode = 2}),
		half.merged({distance_fade_mode = 3}),
		cut.merged({uv1_scale = Vector3(2, 2, 2), texture_repeat = false}),
		cut.merged({uv1_triplanar = true}),
		cut.merged({uv1_triplanar = true, uv1_world_triplanar = true}),
		{transparency = 3, albedo_color = Color(0, 0, 1, 0.5)},
	]
	for kind in kinds:
		var node = quad(Vector3(0.2, 0.1, 0))
		node.scale *= 2.0
		node.material_override = paint(Color.BLUE, kind)
		await flash_covers(node, str(kind))
	var ranged = quad()
	ranged.visibility_range_end = 3.0
	await flash_covers(ranged, "out of range")
	quad(Vector3(0, 0, -0.01), Color.DIM_GRAY).scale *= 3.0
	var mist = quad()
	mist.material_override = paint(Color.BLUE, {proximity_fade_enabled = true})
	await flash_covers(mist, "faded near a wall")


func test_shaders_of_the_games():
	Impact.settings.flash_guard = false
	camera_3d()
	var blue = "void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }"
	var codes = [
		"#define MODE cull_front\nrender_mode unshaded, MODE;",
		"""#define SIDES
		#ifdef SIDES
		render_mode unshaded, cull_front;
		#else
		render_mode blend_add;
		#endif
		""",
		"""#define WORLD(a) a
		render_mode unshaded, cull_front, WORLD(world_vertex_coords);
		void vertex() { VERTEX.x += 1.0; }""",
		"""render_mode unshaded, cull_disabled;
		void vertex() { POSITION = vec4(VERTEX.xy * 0.5, 0.9, 1.0); }""",
		"""render_mode unshaded, cull_front;
		void vertex() {
			POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX * 2.0, 1.0);
			POSITION.x += 0.9;
		}""",
	]
	for code in codes:
		var node = quad()
		node.rotation.y = PI
		node.material_override = spatial(code + blue)
		await flash_covers(node, code)


func test_a_health_bar_from_a_transparent_viewport_also_after_its_enemy_is_freed():
	Impact.settings.flash_guard = false
	camera_3d()
	var empty = await shot()
	for type in [Sprite3D, MeshInstance3D, Sprite2D]:
		var enemy = add(Node2D, {position = CENTER}) if type == Sprite2D else add(Node3D)
		var view = add(SubViewport, {transparent_bg = true, size = Vector2i(200, 200)}, enemy)
		add(ColorRect, {size = Vector2(200, 40), color = Color.BLUE}, view)
		if type == MeshInstance3D:
			var shown = {transparency = 1, albedo_texture = view.get_texture()}
			quad(Vector3.ZERO, Color.WHITE, enemy).material_override = paint(Color.WHITE, shown)
		else:
			add(type, {texture = view.get_texture()}, enemy)
		await frames(3)
		var drawn = covered(await shot(), empty).size()
		var effects = [steady(ImpactFlash, SOLID)]
		Impact.play(make(ImpactRecipe, {effects = effects, linger = true}), enemy)
		for is_freed in [false, true]:
			if is_freed:
				enemy.free()
			await frames(2)
			var flashed = await shot()
			check(drawn > 99 and box(flashed, Color.RED).has_area())
			near(covered(flashed, empty).size(), drawn, drawn / 10, str(type, is_freed))
		Impact.stop_all()


func test_an_overlay_from_a_viewport_keeps_its_picture_after_its_enemy_is_freed():
	camera_3d()
	var enemy = add(Node3D)
	var view = add(SubViewport, {size = Vector2i(64, 64)}, enemy)
	add(ColorRect, {size = Vector2(64, 64), color = Color.BLUE}, view)
	var shown = {transparency = 1, albedo_texture = view.get_texture()}
	quad(Vector3.ZERO, Color.RED, enemy).material_overlay = paint(Color.WHITE, shown)
	await frames(3)
	var drawn = await seen()
	check(drawn.has_area())
	var effects = [steady(ImpactJitter, {strength = 0.001})]
	Impact.play(make(ImpactRecipe, {effects = effects, linger = true}), enemy)
	enemy.free()
	await frames(2)
	near((await seen()).size, drawn.size, 1.5)


func test_a_canvas_shader_with_its_mode_in_a_define():
	var node = sprite()
	node.texture = art()
	node.scale *= 6.0
	node.material = shaded("#define MODE blend_premul_alpha\nrender_mode MODE;")
	await flash_covers(node, "premultiplied")


func test_a_flash_is_white_over_a_held_tint_which_stays_with_no_motion():
	var node = sprite()
	Impact.hold(make(ImpactPose, {tint = Color.GREEN}), node)
	await frames(40)
	Impact.flash(node)
	check((await seen(Color.WHITE)).has_area())
	Impact.settings.motion = 0.0
	await frames(40)
	check((await seen(Color.GREEN)).has_area())


func test_a_label_in_3d():
	Impact.settings.flash_guard = false
	camera_3d()
	var field = ThemeDB.fallback_font.duplicate()
	field.multichannel_signed_distance_field = true
	var has_fields = TextServerManager.get_primary_interface().has_feature(
		TextServer.FEATURE_FONT_MSDF
	)
	for font in [null, field] if has_fields else [null]:
		var look = {text = "Orc", font = font, font_size = 96, outline_size = 8, pixel_size = 0.02}
		look.merge({modulate = Color.BLUE, outline_modulate = Color.GREEN, billboard = 1})
		await flash_covers(add(Label3D, look), str(font))
