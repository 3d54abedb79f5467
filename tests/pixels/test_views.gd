extends PictureCase
## Effects in the view set-ups of real games.

const RED_SPARKS = {color = Color.RED, end_color = Color.RED, count = 40, duration = 2.0}


func count_of(image, color):
	var found = 0
	for y in image.get_height():
		for x in image.get_width():
			var gap = image.get_pixel(x, y) - color
			found += int(absf(gap.r) + absf(gap.g) + absf(gap.b) < 0.4)
	return found


func test_no_shake_or_zoom_shows_what_is_beyond_the_limits():
	add(ColorRect, {position = -CENTER * 2.0, size = CENTER * 12.0, color = Color.RED})
	var level = add(ColorRect, {color = Color.DIM_GRAY})
	sprite()
	for row in [[Camera2D, 2.0], [Camera2D, 4.0], [ShakeCamera2D, 4.0]]:
		level.size = CENTER * row[1]
		var limits = {limit_left = 0, limit_top = 0}
		limits.merge({limit_right = level.size.x, limit_bottom = level.size.y})
		var camera = add(row[0], limits)
		await frames(2)
		var still = await seen()
		var has_moved = false
		Impact.play("dash", null, {direction = Vector2.LEFT})
		Impact.shake(1.0)
		for frame in 12:
			var image = await shot()
			check(not box(image, Color.RED).has_area(), str(row))
			has_moved = has_moved or box(image, Color.BLUE) != still
		check(has_moved, "it still shakes")
		Impact.stop_all()
		camera.free()


func test_a_smooth_pixel_camera_is_shaken_once():
	var view = add(SubViewport, {size = CENTER * 2.0 + Vector2(2, 2)})
	add(Camera2D, {}, view)
	sprite(Vector2.ZERO, Color.BLUE, view)
	add(Sprite2D, {texture = view.get_texture()})
	add(Camera2D)
	await frames(2)
	var still = await seen()
	Impact.play(push(Vector2(0.05, 0)))
	await frames(1)
	var shift = (await seen()).position - still.position
	same(Impact.get_view_overlay().transform, Transform2D.IDENTITY)
	near(shift, Impact.get_view_overlay(view).offset, 1.0)
	check(shift.length() > 3.0)


func test_sparks_leave_the_muzzle_of_a_weapon_in_its_own_viewport():
	var eye = camera_3d()
	eye.cull_mask = 1
	var frame = add(SubViewportContainer, {size = CENTER * 2.0, stretch = true}, add(CanvasLayer))
	var view = add(SubViewport, {transparent_bg = true}, frame)
	var lens = add(Camera3D, {cull_mask = 2, fov = 40.0}, view)
	var gun = quad(Vector3(0.3, -0.2, -1.5), Color.BLUE, lens)
	gun.scale *= 0.05
	gun.layers = 2
	var muzzle = add(Marker3D, {}, gun)
	await frames(2)
	var middle = (await seen()).get_center()
	for target in [gun, muzzle]:
		Impact.play(make(ImpactSparks, RED_SPARKS.merged({speed = 30.0, gravity = 0.0})), target)
		await frames(6)
		var sparks = await seen(Color.RED)
		check(sparks.has_area())
		near(sparks.get_center(), middle, 20.0)
		Impact.stop_all()


func test_a_hero_with_a_padded_frame_sees_his_own_blows():
	var image = Image.create_empty(160, 160, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(68, 60, 24, 40), Color.BLUE)
	var hero = add(Sprite2D, {texture = ImageTexture.create_from_image(image), position = CENTER})
	var counts = []
	for step in [["nothing", 30, hero], ["impact_protect", 30, hero], ["impact_protect", 60, null]]:
		hero.add_to_group(step[0])
		Impact.set_seed(1)
		await frames(40)
		var options = {source = step[2], direction = Vector2.UP}
		var slow = make(ImpactSparks, RED_SPARKS.merged({speed = 60.0, gravity = 0.0}))
		Impact.play(slow, CENTER + Vector2(step[1], 0), options)
		await frames(12)
		counts.append(count_of(await shot(), Color.RED))
		Impact.stop_all()
	check(counts[0] > 20 and counts.min() > counts[0] * 0.8, str(counts))


func test_a_2d_hit_fades_with_its_distance_from_the_view():
	var felt = []
	for heights in [0.0, 1.0, 3.0]:
		Impact.play("heavy_hit", sprite(Vector2(CENTER.x * 2.0 + heights * CENTER.y * 2.0, 99)))
		await frames(1)
		var trauma = Impact.get_view_overlay().trauma
		felt.append([trauma, (await track(20, Impact.is_hit_stopped)).count(true)])
		await frames(120)
	check(felt[1][0] > 0.0 and felt[1][0] < felt[0][0] * 0.7 and felt[1][1] < felt[0][1], str(felt))
	same(felt[2], [0.0, 0])


func test_a_dialog_appears_with_its_border_and_is_left_as_it_was():
	get_viewport().gui_embed_subwindows = true
	var empty = await shot()
	var dialog = add(AcceptDialog, {dialog_text = "Saved"})
	dialog.popup_centered()
	await frames(3)
	var whole = await shot()
	var all = count_differing(empty, whole)
	for turn in 2:
		var id = Impact.play("appear", dialog)
		check(count_differing(empty, await shot()) < all / 2, "it starts small or unseen")
		await frames(3)
		check(not alike(await shot(), whole) and not alike(await shot(), empty))
		await Impact.wait(id)
		await frames(1)
		check(alike(await shot(), whole))
		Impact.play("deny", dialog)
		await frames(2)
		dialog.hide()
		dialog.popup_centered()
		await frames(60)
	check(not dialog.has_theme_stylebox_override("embedded_border"))


func test_a_bar_trail_on_a_stretched_atlas_has_the_bars_art():
	var image = Image.create_empty(64, 16, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(32, 4, 16, 8), Color.BLUE)
	var sheet = ImageTexture.create_from_image(image)
	var part = make(AtlasTexture, {atlas = sheet, region = Rect2(32, 0, 16, 16)})
	var values = {texture_progress = part, nine_patch_stretch = true, value = 100}
	var bar = add(TextureProgressBar, values.merged({position = CENTER, size = Vector2(200, 32)}))
	add(ImpactBarTrail, {loss_color = Color.RED}, bar)
	await frames(3)
	var full = await seen()
	bar.value = 50
	await frames(2)
	same(await seen(Color.RED), full.grow_side(SIDE_LEFT, -100))


func test_numbers_and_counters_separate_thousands():
	var by_language = ImpactDamageNumber.SEPARATORS_LANGUAGE
	var counter = add(ImpactCounter, {decimals = 1, separators = by_language, value = 12345.6})
	counter.hide()
	var locale = TranslationServer.get_locale()
	for row in [["de", "12.345,6"], ["en", "12,345.6"]]:
		TranslationServer.set_locale(row[0])
		await frames(2)
		same(counter.text, row[1])
		var pictures = []
		var chosen = ImpactDamageNumber.SEPARATORS_POINT_AND_COMMA
		if row[0] == "en":
			chosen = ImpactDamageNumber.SEPARATORS_COMMA_AND_POINT
		for separators in [by_language, chosen, ImpactDamageNumber.SEPARATORS_NONE]:
			Impact.set_seed(1)
			var number = {decimals = 1, separators = separators, rise = 0.0, pop = 0.0}
			Impact.play(make(ImpactDamageNumber, number), CENTER, {amount = 12345.6})
			await frames(9)
			pictures.append(await shot())
			Impact.stop_all()
		check(alike(pictures[0], pictures[1]), row[0])
		check(box(pictures[0], Color.WHITE).size.x > box(pictures[2], Color.WHITE).size.x)
	TranslationServer.set_locale(locale)


func test_no_effect_fires_a_notifier():
	var fired = []
	var enemy = sprite(Vector2(CENTER.x * 2.0 + 14.0, 99))
	var notifiers = [add(VisibleOnScreenNotifier2D, {}, enemy)]
	notifiers.append(add(VisibleOnScreenNotifier2D, {position = Vector2(-6, 99)}))
	var carried = sprite(Vector2(99, 0), Color.GREEN, notifiers[1])
	add(Camera2D, {position = CENTER})
	camera_3d()
	for side in [-6.2, 5.8]:
		var box_3d = AABB(Vector3.ONE * -0.1, Vector3.ONE * 0.2)
		notifiers.append(
			add(VisibleOnScreenNotifier3D, {position = Vector3(side * 0.875, 0, 0), aabb = box_3d})
		)
	await frames(4)
	same(notifiers.map(func(one): return one.is_on_screen()), [false, true, false, true])
	for notifier in notifiers:
		for changed in [notifier.screen_entered, notifier.screen_exited]:
			changed.connect(func(): fired.append(notifier))
	var still = await seen(Color.GREEN)
	var has_moved = false
	for way in [Vector2.LEFT, Vector2.RIGHT]:
		Impact.play(make(ImpactKnockback, {distance = 60.0}), enemy, {direction = way})
		await frames(12)
		Impact.shake(1.0)
		Impact.play(make(ImpactZoom, {amount = way.x * 0.07}))
		for frame in 20:
			has_moved = has_moved or await seen(Color.GREEN) != still
	same(fired, [])
	check(has_moved and carried.is_visible_in_tree(), "what hangs from a notifier still shakes")
