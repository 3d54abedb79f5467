extends PictureCase

const STILL = {color = Color.RED, pop = 0.0, rise = 0.0, size = 60.0, duration = 9.0}


func still(properties = {}):
	return make(ImpactDamageNumber, properties.merged(STILL))


## The picture, once all of its glyphs are ready.
func number(properties, options = {}, at = CENTER, viewport = null):
	Impact.stop_all()
	Impact.play(still(properties), at, options)
	await frames(3)
	return await shot(viewport)


func view(size):
	return add(SubViewport, {size = size, render_target_update_mode = SubViewport.UPDATE_ALWAYS})


func test_an_amount_is_formatted_and_translated():
	var translation = make(Translation, {locale = TranslationServer.get_locale()})
	translation.add_message("Miss", "Daneben")
	translation.add_message("{amount} gold", "{amount}g")
	TranslationServer.add_translation(translation)
	for row in [
		[{abbreviate = true}, 1234, "1.2K"],
		[{decimals = 2}, 0.5, "0.50"],
		[{format = "+{amount} XP"}, 7, "+7 XP"],
		[{format = "{amount} gold"}, 7, "7g"],
		[{format = "Miss"}, 7, "Daneben"],
	]:
		var found = box(await number(row[0], {amount = row[1]}), Color.RED)
		near(found.size, box(await number({}, {text = row[2]}), Color.RED).size, 2.0, row[2])
	TranslationServer.remove_translation(translation)


func test_a_format_still_merges_and_a_wrong_one_is_named():
	var gain = {format = "+{amount}", merge_time = 0.5}
	var wanted = await number(gain, {amount = 5})
	Impact.stop_all()
	var effect = still(gain)
	for index in 5:
		Impact.play(effect, CENTER, {amount = 1})
	await frames(3)
	check(alike(await shot(), wanted))
	await number({format = "+%d"}, {amount = 5})
	warned("Write {amount}")


func test_an_effect_has_its_own_font_beside_the_layers():
	var wide = make(FontVariation, {base_font = ThemeDB.fallback_font, spacing_glyph = 30})
	var usual = box(await number({}, BLOW), Color.RED)
	Impact.play(still({font = wide, color = Color.GREEN}), CENTER + Vector2(0, 100), BLOW)
	var both = await shot()
	same(box(both, Color.RED), usual)
	near(box(both, Color.GREEN).size.x, usual.size.x + 60, 5.0)


func test_size_and_colour_grow_with_the_amount():
	var growing = {big_amount = 900.0, big_scale = 2.0, big_color = Color.GREEN}
	var usual = box(await number({}, {amount = 999}), Color.RED)
	near(box(await number(growing, {amount = 999}), Color.GREEN).size, usual.size * 2.0, 6.0)


func test_an_arc_flies_along_the_blow_and_falls():
	Impact.play(still({arc = 100.0, rise = 80.0, duration = 0.5}), CENTER, BLOW)
	var path = []
	for frame in 22:
		path.append((await seen(Color.RED)).get_center())
	near(path[21].x - path[0].x, 35.0, 3.0)
	check(path[13].y < path[0].y - 35.0 and path[21].y > path[13].y + 8.0, str(path))


func test_a_number_follows_its_target_until_that_is_gone():
	for is_3d in [false, true]:
		var target = quad() if is_3d else sprite()
		if is_3d:
			camera_3d()
		var start = box(await number({follow = true}, BLOW, target), Color.RED)
		target.position.x += 1.0 if is_3d else 42.0
		near((await seen(Color.RED)).position, start.position + Vector2(42, 0), 1.0)
		target.free()
		near((await seen(Color.RED)).position, start.position + Vector2(42, 0), 1.0)


func test_essential_words_outlast_the_setting():
	await number({}, BLOW)
	Impact.play(still({format = "Up", essential = true, color = Color.GREEN}), CENTER * 1.5)
	await shot()
	Impact.settings.damage_numbers = false
	var image = await shot()
	check(box(image, Color.GREEN).has_area() and not box(image, Color.RED).has_area())


func test_numbers_in_a_tiny_view_are_whole_pixels():
	var tiny = view(Vector2i(320, 180))
	var target = add(Node2D, {position = Vector2(160.3, 90.6)}, tiny)
	for options in [{amount = 1234567890}, {text = "Parry"}]:
		Impact.stop_all()
		Impact.play(make(ImpactDamageNumber, {color = Color.RED}), target, options)
		await frames(2)
		for frame in 10:
			var image = await shot(tiny)
			var colors = {}
			var around = box(image, Color.RED).grow(4)
			for y in range(around.position.y, around.end.y):
				for x in range(around.position.x, around.end.x):
					colors[image.get_pixel(x, y)] = true
			check(colors.size() == 3 and around.size.y >= 15, "%s %s" % [colors.size(), around])


func test_a_live_number_outlasts_more_glyphs_than_the_atlas_holds():
	await configure("mix/enabled", false)
	var wanted = box(await number({}, BLOW, Vector2(380, 60)), Color.RED)
	var dropped = Impact.get_stats().dropped
	for index in 240:
		var effect = still({size = 80.0 + 13 * (index % 6), color = Color.GREEN, duration = 0.3})
		var text = char(0xC0 + index % 60) + char(0x410 + index % 61) + char(0x41 + index % 23)
		Impact.play(effect, Vector2(80, 320), {text = text})
		RenderingServer.render_loop_enabled = index % 40 == 39
		await frames(1)
		if index % 40 == 39:
			var image = await shot()
			check(box(image, Color.RED) == wanted and box(image, Color.GREEN).has_area())
	same(Impact.get_stats().dropped, dropped)
