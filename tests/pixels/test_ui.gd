extends PictureCase
## Poses, Controls, bars, and the game's own materials.


func card(parent = null, color = Color.BLUE):
	var values = {
		color = color, custom_minimum_size = Vector2(60, 80), position = Vector2(180, 120)
	}
	return add(ColorRect, values, parent)


func posed(target, properties):
	Impact.stop_all()
	Impact.hold(make(ImpactPose, properties.merged({duration = 0.1, bounce = 0.0})), target)
	await frames(20)


func test_a_pose_is_alike_on_a_sprite_a_control_and_a_mesh():
	camera_3d()
	await configure("world_scale_3d", 0.0)
	for maker in [sprite, card, quad]:
		var target = maker.call()
		var rest = await seen()
		await posed(target, {offset = Vector3(40, -60, 0), scale = Vector3(2, 0.5, 1)})
		var drawn = await seen()
		near(drawn.get_center() - rest.get_center(), Vector2(20, -30), 1.5, target.get_class())
		near(drawn.size, rest.size * Vector2(2, 0.5), 3.0, target.get_class())
		await posed(target, {rotation = Vector3(0, 0, 0.4), scale = Vector3(2, 0.25, 1)})
		var image = await shot()
		same(image.get_pixelv(rest.get_center() + Vector2(28, 12)), Color.BLUE, "clockwise")
		target.free()


func test_a_lifted_card_is_in_front_and_then_goes_back():
	var under = card()
	card(null, Color.GREEN).position.x += 30
	var plain = await shot()
	await posed(under, {in_front = true})
	same((await seen()).size.x, 60.0)
	Impact.stop_all()
	check(alike(await shot(), plain))


func test_a_card_dealt_from_a_timer_is_never_seen_in_its_place_first():
	var row = add(HBoxContainer, {position = Vector2(300, 200)})
	var entrance = make(ImpactPose, {mode = ImpactPose.MODE_ENTRANCE, bounce = 0.0})
	await get_tree().create_timer(0.05).timeout
	var id = Impact.play(entrance, card(row), {from = Vector2(50, 60), delay = 0.1})
	for frame in 5:
		near((await seen()).get_center(), Vector2(50, 60), 1.0)
	await Impact.wait(id)
	same(await seen(), Rect2(300, 200, 60, 80))


func test_a_freed_card_shrinks_away_whole():
	var target = card()
	add(ColorRect, {color = Color.GREEN, size = Vector2(20, 20)}, target)
	var plain = await seen()
	Impact.play(
		make(
			ImpactRecipe,
			{effects = [make(ImpactPose, {mode = 2, scale = Vector3.ZERO})], linger = true}
		),
		target
	)
	await frames(1)
	target.queue_free()
	await frames(2)
	var image = await shot()
	var left = box(image, Color.BLUE)
	check(left.has_area() and left.size.y < plain.size.y and box(image, Color.GREEN).has_area())
	await frames(60)
	check(not (await seen()).has_area() and is_clear())


func test_particles_start_on_a_card_that_was_just_added():
	var row = add(HBoxContainer, {position = Vector2(100, 100)})
	card(row, Color.BLACK)
	await frames(2)
	var added = card(row, Color.BLACK)
	var ring = {color = Color.BLUE, radius = 40.0, start_radius = 40.0, width = 12.0}
	Impact.play(make(ImpactRing, ring), added)
	await frames(2)
	near((await seen()).get_center(), added.get_global_rect().get_center(), 1.5)


func test_a_wide_label_pops_in_place():
	var label = add(Label, {text = "HHH", size = Vector2(400, 60), position = Vector2(30, 100)})
	label.add_theme_color_override("font_color", Color.BLUE)
	label.add_theme_font_size_override("font_size", 32)
	var rest = await seen()
	Impact.play(
		steady(ImpactSquash, {amount = 0.5, axis = ImpactSquash.AXIS_EVEN, bounces = 0}), label
	)
	await frames(2)
	var popped = await seen()
	check(popped.size.x > rest.size.x * 1.4)
	near(popped.get_center(), rest.get_center(), 2.0)


func test_a_slanted_blow_leaves_a_card_upright():
	var target = card()
	Impact.play(
		steady(ImpactSquash, {amount = 0.5, bounces = 0}), target, {direction = Vector2(2, 1)}
	)
	await frames(2)
	var image = await shot()
	var drawn = box(image, Color.BLUE)
	check(drawn.size.x < 55.0)
	for corner in [drawn.position, Vector2(drawn.end.x - 1, drawn.position.y)]:
		same(image.get_pixelv(corner), Color.BLUE)


func test_a_clipping_control_leaves_afterimages():
	var target = card()
	target.clip_contents = true
	Impact.play(make(ImpactAfterimage, {color = Color.GREEN, solid = 1.0, lifetime = 5.0}), target)
	for frame in 6:
		await frames(1)
		target.position.x += 25
	check((await shot()).get_pixel(215, 160).g > 0.8)


func test_a_shared_material_changes_only_for_the_target():
	var glow = shaded(
		"uniform float glow; void fragment() { COLOR = vec4(0, glow, 1.0 - glow, 1); }"
	)
	var targets = [sprite(Vector2(100, 100)), sprite()]
	for target in targets:
		target.material = glow
	var plain = await shot()
	var values = {property = "material:shader_parameter/glow", value = 1.0}
	Impact.hold(make(ImpactProperty, values), targets[0])
	await frames(3)
	var image = await shot()
	same([image.get_pixel(100, 100), image.get_pixelv(CENTER)], [Color.GREEN, Color.BLUE])
	Impact.stop_all()
	await frames(1)
	check(alike(await shot(), plain) and targets[0].material == glow)


func test_a_grade_drains_colour_and_a_lens_swells():
	sprite(CENTER, Color(0.9, 0.7, 0.3))
	Impact.settings.flash_guard = false
	Impact.hold(make(ImpactGrade, {saturation = 0.0, contrast = 1.0}))
	await frames(2)
	check((await shot()).get_pixelv(CENTER).s < 0.02)
	Impact.stop_all()
	Impact.hold(make(ImpactGrade, {two_tone = 1.0, tint = Color.GREEN}))
	await frames(2)
	var image = await shot()
	same([image.get_pixelv(CENTER), image.get_pixel(9, 9)], [Color.GREEN, Color.BLACK])
	sprite()
	for bulge in [0.5, -0.5]:
		Impact.stop_all()
		Impact.hold(make(ImpactLens, {bulge = bulge, blur = 0.0}), CENTER)
		await frames(2)
		check(((await seen()).size.x - 40.0) * signf(bulge) > 6.0, str(bulge))


func bar(is_textured, fill_mode):
	var values = {
		position = Vector2(100, 50), size = Vector2(200, 200), value = 80, fill_mode = fill_mode
	}
	if is_textured:
		var blue = Image.create_empty(200, 200, false, Image.FORMAT_RGB8)
		blue.fill(Color.BLUE)
		return add(
			TextureProgressBar,
			values.merged({texture_progress = ImageTexture.create_from_image(blue)})
		)
	var made = add(ProgressBar, values.merged({show_percentage = false}))
	made.add_theme_stylebox_override("fill", make(StyleBoxFlat, {bg_color = Color.BLUE}))
	return made


func test_a_trail_covers_just_what_a_bar_has_lost():
	for row in range(13):
		var health = bar(row > 3, row - 4 if row > 3 else row)
		add(ImpactBarTrail, {loss_color = Color.BLUE, delay = 0.1, duration = 0.1}, health)
		await frames(2)
		var before = await shot()
		health.value = 30
		await frames(2)
		var trailed = await shot()
		await frames(14)
		var after = await shot()
		var error = before.compute_image_metrics(trailed, false).mean
		check(error * 20.0 < before.compute_image_metrics(after, false).mean, str(row, " ", error))
		health.free()


func test_a_trail_marks_a_gain():
	var health = bar(false, 0)
	add(ImpactBarTrail, {gain_color = Color.GREEN}, health)
	await frames(2)
	health.value = 100
	await frames(2)
	same(await seen(Color.GREEN), Rect2(260, 50, 40, 200))
	await frames(60)
	check(not (await seen(Color.GREEN)).has_area())


func test_a_trail_keeps_up_with_regeneration_and_still_shows_a_hit():
	var health = bar(false, 0)
	health.value = 20
	add(ImpactBarTrail, {gain_color = Color.GREEN, loss_color = Color.RED}, health)
	each_frame(func(_delta): health.value += 0.5)
	await frames(80)
	check((await seen(Color.GREEN)).size.x <= 1.0)
	await frames(1)
	health.value -= 25
	await frames(1)
	near((await seen(Color.RED)).size.x, 48.0, 3.0)
