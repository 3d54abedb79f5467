extends PictureCase
## DamageNumberLayer: its one _draw, and the fonts that it is given.


func number(amount = 88):
	Impact.stop_all()
	var still = make(ImpactDamageNumber, {pop = 0.0, rise = 0.0, size = 80.0, color = Color.RED})
	Impact.play(still, CENTER, {amount = amount})
	return await shot()


## Eights of 10 by 20 px, which don't scale.
func bitmap_font(color = Color.WHITE):
	var font = make(FontFile, {fixed_size = 20, fixed_size_scale_mode = 0})
	var image = Image.create_empty(16, 32, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 0, 10, 20), color)
	var size = Vector2i(20, 0)
	var eight = "8".unicode_at(0)
	font.set_texture_image(0, size, 0, image)
	font.set_glyph_advance(0, 20, eight, Vector2(12, 0))
	font.set_glyph_offset(0, size, eight, Vector2(0, -20))
	font.set_glyph_size(0, size, eight, Vector2(10, 20))
	font.set_glyph_uv_rect(0, size, eight, Rect2(0, 0, 10, 20))
	font.set_glyph_texture_idx(0, size, eight, 0)
	font.set_cache_ascent(0, 20, 20.0)
	return font


func test_the_layer_draws_every_number_in_one_draw_and_one_call():
	await configure("mix/enabled", false)
	await number()
	var made = Impact.find_children("*", "DamageNumberLayer", true, false)
	for is_placed in [false, true]:
		Impact.stop_all()
		await shot()
		var layers = [add(DamageNumberLayer)] if is_placed else made
		await shot()
		var draws = []
		for layer in layers:
			layer.draw.connect(func(): draws.append(layer))
		for frame in 5:
			for index in 100:
				Impact.play(make(ImpactDamageNumber), Vector2(index * 4, frame * 40 + 90), BLOW)
			await shot()
		same([draws.size(), draw_calls(), Impact.get_stats().numbers], [1, 1, 500])
		draws[0].hide()
		await shot()
		same(draw_calls(), 0, "they are the layer's own")
		draws[0].show()
		for layer in layers:
			layer.draw.disconnect(layer.draw.get_connections()[-1].callable)


func test_a_script_may_extend_the_layer_and_draw_on_it():
	var usual = box(await number(), Color.RED)
	check(usual.has_area())
	var own_draw = "func _draw():\n\tdraw_rect(Rect2(10, 10, 20, 20), Color.GREEN)"
	for code in ["func _ready():\n\tpass", own_draw]:
		var layer = add(script("extends DamageNumberLayer\n" + code), {position = Vector2(5, 5)})
		var image = await number()
		same([box(image, Color.RED), draw_calls() <= 2], [usual, true])
		same(box(image, Color.GREEN), Rect2(15, 15, 20, 20) if code == own_draw else Rect2())
		layer.free()


func test_an_lcd_font_is_drawn_as_a_grey_one():
	var boxes = []
	for antialiasing in [TextServer.FONT_ANTIALIASING_GRAY, TextServer.FONT_ANTIALIASING_LCD]:
		var font = make(FontFile, {data = ThemeDB.fallback_font.data, antialiasing = antialiasing})
		var layer = add(DamageNumberLayer, {font = font, outline_size = 0.0})
		var image = await number(11)
		boxes.append(box(image, Color.RED))
		check(boxes[-1].has_area() and not box(image, Color.BLACK).has_area())
		same(image.get_pixelv(boxes[-1].get_center()), image.get_pixel(0, 0), "between the digits")
		layer.free()
	near(boxes[0].size, boxes[1].size, 3.0)


func test_a_bitmap_font_is_as_large_as_in_a_label():
	var font = bitmap_font()
	add(DamageNumberLayer, {font = font, outline_size = 0.0})
	var settings = make(LabelSettings, {font = font, font_color = Color.GREEN})
	add(Label, {text = "88", label_settings = settings})
	var window = get_window()
	for size in [Vector2i.ZERO, window.size / 2]:
		window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
		window.content_scale_size = size
		await frames(2)
		Impact.stop_all()
		var still = make(ImpactDamageNumber, {pop = 0.0, rise = 0.0, color = Color.RED})
		Impact.play(still, CENTER / 2.0, {amount = 88})
		var image = await shot()
		var wanted = Vector2(22, 20) * (2 if size else 1)
		near(box(image, Color.RED).size, wanted, 2.0)
		# With the fallback text server, a Label draws this font at another size.
		if TextServerManager.get_primary_interface().is_class("TextServerAdvanced"):
			near(box(image, Color.GREEN).size, wanted, 2.0)
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	window.content_scale_size = Vector2i.ZERO


func test_a_glyph_keeps_its_colours_and_its_greys_are_tinted():
	var teal = Color8(51, 153, 204)
	for colors in [[teal, teal], [Color8(102, 102, 102), Color8(102, 0, 0)]]:
		var layer = add(DamageNumberLayer, {font = bitmap_font(colors[0])})
		near(box(await number(), colors[1]).size, Vector2(22, 20), 1.0, str(colors))
		layer.free()


func test_an_outline_never_covers_the_glyphs_before_it():
	for outline in [0.2, 0.5]:
		var layer = add(DamageNumberLayer, {font = bitmap_font(), outline_size = outline})
		layer.outline_color = Color.BLUE
		for digits in range(2, 7):
			var image = await number(int("8".repeat(digits)))
			var fill = box(image, Color.RED)
			var middle = int(fill.get_center().y)
			var row = range(fill.position.x, fill.end.x).map(
				func(x): return image.get_pixel(x, middle)
			)
			var counts = [row.count(Color.RED), row.count(Color.BLUE)]
			same(counts, [10 * digits, 2 * (digits - 1)], str([outline, digits]))
		layer.free()


func test_a_number_far_from_the_origin_is_drawn_as_one_near_it():
	var near_origin = await number()
	var far = Vector2(20_015, -30_007)
	add(Camera2D, {position = CENTER + far})
	await frames(2)
	Impact.stop_all()
	var still = make(ImpactDamageNumber, {pop = 0.0, rise = 0.0, size = 80.0, color = Color.RED})
	Impact.play(still, CENTER + far, {amount = 88})
	check(box(near_origin, Color.RED).has_area() and alike(await shot(), near_origin))
