extends PictureCase


func luminance(color):
	return color.srgb_to_linear().get_luminance()


## The frames on which a flash ends: a rise and a fall of a tenth, as WCAG 2.3.1 counts them.
func flashes_in(levels):
	var changes = []
	var low = levels[0]
	var high = levels[0]
	var way = 0
	for frame in levels.size():
		low = minf(low, levels[frame])
		high = maxf(high, levels[frame])
		var turn = 1 if levels[frame] - low >= 0.1 else (-1 if high - levels[frame] >= 0.1 else 0)
		if turn != 0:
			low = levels[frame]
			high = levels[frame]
			if turn != way:
				way = turn
				changes.append(frame)
	return range(1, changes.size(), 2).map(func(index): return changes[index])


## The flashes in a corner of a small view, in eight seconds of plays.
func strobe(effects, every, ground):
	var view = add(SubViewport, {size = Vector2i(16, 16), render_target_update_mode = 4})
	var target = add(ColorRect, {size = Vector2(16, 16), color = ground}, view)
	var levels = [luminance((await shot(view)).get_pixel(0, 0))]
	for frame in 480:
		if frame % every == 0:
			Impact.play(effects[frame / every % effects.size()], target)
		levels.append(luminance((await shot(view)).get_pixel(0, 0)))
	Impact.stop_all()
	view.free()
	await frames(130)
	return flashes_in(levels)


func test_screen_effects_share_one_pass_under_the_hud():
	backdrop()
	sprite(Vector2(30, 30), Color.BLUE, add(CanvasLayer))
	var plain = await shot()
	var calls = draw_calls()
	for type in [ImpactScreenFlash, ImpactVignette, ImpactChromatic, ImpactShockwave]:
		Impact.play(make(type), CENTER)
	same(await seen(), Rect2(10, 10, 40, 40))
	same(draw_calls(), calls + 1)
	await frames(40)
	check(alike(await shot(), plain))
	same(draw_calls(), calls)


func test_a_screen_flash_peaks_at_its_alpha_and_a_vignette_spares_the_centre():
	Impact.play(make(ImpactScreenFlash, {color = Color(1, 0, 0, 0.5)}))
	near((await shot()).get_pixelv(CENTER).r, 0.6, 0.01)
	Impact.stop_all()
	Impact.play(make(ImpactVignette, {color = Color.RED}))
	var image = await shot()
	near(image.get_pixelv(CENTER).r, 0.2, 0.01)
	near(image.get_pixel(0, 0).r, 1.0, 0.01)


func test_the_guard_holds_from_three_to_sixty_plays_a_second():
	var white = make(ImpactScreenFlash, {color = Color.WHITE, duration = 0.05})
	var black = make(ImpactVignette, {color = Color.BLACK, duration = 0.05})
	var trials = [
		[[white], Color(0.1, 0.1, 0.1)],
		[[white, black], Color(0.7, 0.7, 0.7)],
		[[make(ImpactFlash, {duration = 0.05})], Color(0.5, 0.5, 0.5)],
	]
	# The guard is the same everywhere, and a browser takes long to read each frame back.
	var gaps = [6] if OS.has_feature("web") else [20, 10, 6, 3, 1]
	for trial in trials:
		for every in gaps:
			var flashes = await strobe(trial[0], every, trial[1])
			var what = "%s every %d: %s" % [trial[0], every, flashes]
			check(every == 1 or flashes.size() > 0, what)
			check(flashes.size() <= 7 and flashes.all(func(frame): return frame < 300), what)
			for index in range(3, flashes.size()):
				check(flashes[index] - flashes[index - 3] > 60, what)
	Impact.settings.flash_guard = false
	check((await strobe([white], 6, Color.BLACK)).size() > 70, "without the guard")


func test_the_guard_steadies_a_large_blink_and_spares_small_targets():
	same(await strobe([make(ImpactBlink, {duration = 9.0})], 480, Color.WHITE), [])
	var target = sprite()
	for hit in 8:
		Impact.flash(target)
		same((await seen(Color.WHITE)).size, Vector2(40, 40))
		await frames(10)
