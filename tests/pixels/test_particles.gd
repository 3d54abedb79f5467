extends PictureCase

const FONT = "res://fonts/DejaVuSans.ttf"
const RED = {color = Color.RED}


func number(options, properties = {}):
	Impact.stop_all()
	var still = properties.merged({pop = 0.0, rise = 0.0, size = 80.0})
	Impact.play(make(ImpactDamageNumber, still), CENTER, options.merged(RED))
	return await shot()


func test_draw_calls_and_nodes_are_the_same_for_ten_and_ten_thousand():
	await configure("mix/enabled", false)
	var effects = [ImpactDamageNumber.new(), ImpactSparks.new(), ImpactRing.new()]
	var costs = []
	for count in [10, 10_000]:
		for index in count:
			Impact.play(effects[0], CENTER, BLOW)
			Impact.play(effects[1], Vector2(index, 0))
			Impact.play(effects[2], Vector2(index, 0))
		await shot()
		same(Impact.get_stats().numbers, count)
		costs.append([draw_calls(), get_tree().get_node_count()])
		Impact.stop_all()
	same(costs[0], costs[1])
	same(costs[0][0], 3)


func test_few_particles_draw_as_many_instances_as_one_and_leave_no_trace():
	var counter = RenderingServer.RENDERING_INFO_TOTAL_PRIMITIVES_IN_FRAME
	var effects = [ImpactDamageNumber.new(), ImpactSparks.new(), ImpactRing.new()]
	for effect in effects:
		Impact.play(effect, Vector2(-5000, 0), BLOW)
	var empty = await shot()
	var primitives = RenderingServer.get_rendering_info(counter)
	var plays = []
	for index in 30:
		plays.append(Impact.play(effects[index % 3], CENTER, BLOW))
	check(not alike(await shot(), empty))
	same(RenderingServer.get_rendering_info(counter), primitives)
	for id in plays:
		Impact.stop(id)
	check(alike(await shot(), empty))


func test_a_faint_particle_is_drawn_once():
	var faint = Color(1, 0, 0, 0.4)
	for effect in [
		make(ImpactDamageNumber, {color = faint, size = 80.0}),
		make(ImpactSparks, {color = faint, end_color = faint, count = 1, size = 40.0}),
		make(ImpactRing, {color = faint}),
	]:
		Impact.play(effect, CENTER, BLOW)
		var brightest = Array((await shot()).get_data()).max()
		check(brightest > 90 and brightest < 200, "%s: %d" % [effect.get_class(), brightest])
		Impact.stop_all()


func test_an_amount_is_drawn_rounded_as_its_text_would_be():
	var digits = await number({amount = -1289.6})
	check(alike(digits, await number({amount = -1290})))
	near(box(digits, Color.RED).size, box(await number({text = "-1290"}), Color.RED).size, 2.0)
	check(not alike(digits, await number({amount = -1291})))
	var fill = box(digits, Color.RED)
	near(fill.get_center().x, CENTER.x, 3.0)
	check(fill.end.y < CENTER.y and fill.size.y > 24)


func test_merged_hits_show_their_sum():
	var merging = make(ImpactDamageNumber, {merge_time = 0.3, pop = 0.0, rise = 0.0, size = 80.0})
	var wanted = await number({amount = 42})
	Impact.stop_all()
	Impact.play(merging, CENTER, RED.merged({amount = 40}))
	await shot()
	Impact.play(merging, CENTER, RED.merged({amount = 2}))
	check(alike(await shot(), wanted))


func test_words_in_other_scripts():
	# The web has no system fonts, nor Wine their fallback, so those runs bring one.
	if ResourceLoader.exists(FONT):
		add(DamageNumberLayer, {font = load(FONT)})
	var widths = []
	for text in ["Крит", "ضربة", "פגיעה", "Κρίσιμο"]:
		widths.append(box(await number({text = text}), Color.RED).size.x)
	check(widths.min() > 40, str(widths))


func test_a_placed_layer_sets_font_outline_and_order():
	var usual = box(await number({amount = 88}), Color.RED)
	var wide = make(FontVariation, {spacing_glyph = 20})
	add(DamageNumberLayer, {font = wide, outline_color = Color.GREEN})
	var image = await number({text = "88"})
	check(box(image, Color.RED).size.x > usual.size.x + 10)
	check(box(image, Color.GREEN).encloses(box(image, Color.RED).grow(2)))
	add(ColorRect, {size = CENTER * 2.0})
	check(not box(await number({amount = 88}), Color.RED).has_area())


func test_sparks_fly_in_a_cone_and_move_on_each_frame_of_slow_motion():
	Engine.time_scale = 0.1
	await shot()
	var values = {end_color = Color.RED, spread = 0.5, gravity = 0.0, size = 9.0}
	Impact.play(make(ImpactSparks, values.merged(RED)), CENTER, {direction = Vector2.UP})
	var last = await shot()
	for frame in 20:
		var image = await shot()
		check(not alike(image, last))
		last = image
	var burst = box(last, Color.RED)
	check(burst.end.y < CENTER.y and absf(burst.get_center().x - CENTER.x) < 6, str(burst))


func test_a_ring_is_the_same_on_screen_at_any_zoom_unless_the_scale_is_set():
	var camera = add(Camera2D)
	var ring = make(
		ImpactRing, {color = Color.RED, start_radius = 100.0, radius = 300.0, width = 20.0}
	)
	for row in [[1.0, 0.0, 110.0], [4.0, 0.0, 110.0], [2.0, 0.5, 220.0]]:
		camera.zoom = Vector2.ONE * row[0]
		ProjectSettings.set_setting("impact/world_scale", row[1])
		await frames(2)
		Impact.play(ring, Vector2.ZERO)
		near((await seen(Color.RED)).size.x, row[2], 2.5)
		check((await seen(Color.RED)).size.x > row[2] + 10)
		Impact.stop_all()
	ProjectSettings.set_setting("impact/world_scale", 0.0)


func test_an_amount_is_spaced_as_its_text_is():
	var font = make(FontVariation, {base_font = ThemeDB.fallback_font, spacing_glyph = 10})
	add(DamageNumberLayer, {font = font})
	var widths = []
	for options in [{amount = 12345}, {text = "12345"}]:
		widths.append(box(await number(options), Color.RED).size.x)
	check(widths[0] > 100.0)
	near(widths[0], widths[1], 4.0)
