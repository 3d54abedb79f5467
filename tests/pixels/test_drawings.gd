extends PictureCase
## The five drawings, colour roles, debris, and pixel art.

const DRAWINGS = ["clean", "pixel", "ink", "neon", "soft"]
const PALETTE = [
	"333333", "0000ff", "1a1c2c", "b13e53", "ef7d57", "ffcd75", "38b764", "41a6f6", "ffffff"
]
const RECIPES = [
	"critical_hit",
	"explosion",
	"enemy_death",
	"shatter",
	"heal",
	"parry",
	"player_hurt",
	"dash",
	"status",
	"finisher"
]


func _ready():
	Impact.settings.flash_guard = false


func colors_in(image):
	var found = {}
	var copy = image.duplicate()
	copy.convert(Image.FORMAT_RGBA8)
	for pixel in copy.get_data().to_int32_array():
		found[pixel] = true
	return found.keys().map(
		func(pixel):
			return Color8(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255).to_html(false)
	)


## How many screen pixels differ from the middle of their cell.
func off_grid(image, cell):
	var even = image.duplicate()
	even.resize(image.get_width() / cell, image.get_height() / cell, Image.INTERPOLATE_NEAREST)
	even.resize(image.get_width(), image.get_height(), Image.INTERPOLATE_NEAREST)
	return count_differing(image, even, 0)


## A chequered sprite of 12 pixels, so that any uneven scaling shows.
func hero(parent):
	var image = Image.create_empty(12, 12, false, Image.FORMAT_RGBA8)
	for at in 100:
		image.set_pixel(at % 10 + 1, at / 10 + 1, Color(PALETTE[1 + (at % 10 + at / 10) % 2 * 5]))
	return add(Sprite2D, {texture = ImageTexture.create_from_image(image)}, parent)


func test_each_drawing_differs_from_the_others_in_each_effect_in_2d_and_3d():
	camera_3d()
	var backing = paint(Color(0.6, 0.6, 0.6))
	add(
		MeshInstance3D,
		{
			mesh = make(BoxMesh, {size = Vector3(9, 1, 9), material = backing}),
			position = Vector3(0, -2, 0)
		}
	)
	var effects = [
		make(ImpactShape, {size = 220.0}),
		make(ImpactSparks, {size = 14.0}),
		make(ImpactRing, {width = 20.0}),
		make(ImpactTrail, {width = 40.0}),
		make(ImpactMark, {size = 260.0, anchor = ImpactMark.ANCHOR_FEET}),
		make(ImpactOutline, {width = 6.0}),
		make(ImpactDissolve, {duration = 0.12}),
		ImpactDamageNumber.new(),
	]
	for target in [sprite(), quad()]:
		var home = target.position
		for effect in effects:
			var images = []
			for style in DRAWINGS:
				Impact.stop_all()
				Impact.set_seed(1)
				target.position = home
				await shot()
				Impact.play(effect, target, {style = style, amount = 128})
				for frame in 3:
					await shot()
					if effect is ImpactTrail:
						target.position.x += 20.0 if target is Node2D else 0.5
				var image = await shot()
				for other in images.size():
					var what = "%s on %s: %s and %s" % [effect, target, style, DRAWINGS[other]]
					# An outline follows the target's own pixels, so it is hard in both drawings.
					var is_alike = effect is ImpactOutline and style == "pixel" and other == 0
					check(is_alike or count_differing(image, images[other]) > 12, what)
				images.append(image)
		target.hide()


func test_with_a_palette_all_is_on_the_grid_and_in_its_colours_however_the_game_is_enlarged():
	Impact.style = make(ImpactStyle, {drawing = ImpactStyle.DRAWING_PIXEL, palette = PALETTE})
	for way in ["small viewport", "stretch", "zoom", "scaled sprites"]:
		var cell = 1 if way == "small viewport" else 3
		var view = add(
			SubViewport, {size = Vector2i(120, 100) * cell, render_target_update_mode = 4}
		)
		view.canvas_item_default_texture_filter = (
			Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
		)
		if way == "stretch":
			view.size_2d_override = Vector2i(120, 100)
			view.size_2d_override_stretch = true
		add(Camera2D, {zoom = Vector2.ONE * (3 if way == "zoom" else 1)}, view)
		var target = hero(view)
		target.scale *= 3.0 if way == "scaled sprites" else 1.0
		var plain = await shot(view)
		for recipe in RECIPES + [ImpactTrail.new()]:
			Impact.stop_all()
			target.position = Vector2.ZERO
			Impact.play(recipe, target, {amount = 128, source = Vector2(-60, 10), style = "ice"})
			for frame in 4:
				await frames(1 + frame)
				target.position.x += 9 * int(recipe is Resource or recipe == "dash")
				var image = await shot(view)
				var what = "%s, %s, picture %d" % [way, recipe, frame]
				same(colors_in(image).filter(func(color): return color not in PALETTE), [], what)
				# Each screen pixel finds its cell's middle by itself, so an edge right on that
				# middle can round both ways.
				check(off_grid(image, cell) < cell * cell, what)
				check(frame > 1 or frame == 0 or not alike(image, plain), what)
		view.free()


func test_square_chips_and_a_ring_have_hard_pixels():
	Impact.style = "pixel"
	var chips = make(ImpactSparks, {shape = ImpactSparks.SHAPE_SQUARE, size = 12.0})
	for effect in [chips, ImpactRing.new()]:
		Impact.stop_all()
		Impact.play(effect, CENTER)
		await frames(6)
		check(colors_in(await shot()).size() in [2, 3])


func test_a_counter_pops_in_even_pixels():
	Impact.style = "pixel"
	var counter = add(
		ImpactCounter, {position = CENTER, recipe_name = "button_press", duration = 0.0}
	)
	await frames(2)
	counter.value = 88
	var seen_at = await track(12, func(): return Impact.get_node_overlay(counter).transform)
	check(seen_at.any(func(overlay): return overlay.origin != Vector2.ZERO), "it moves")
	for overlay in seen_at:
		same(overlay, Transform2D(0.0, overlay.origin.round()))


func test_a_color_keeps_the_core_and_the_smoke_of_an_explosion():
	var pictures = []
	for options in [{}, {color = Color.BLUE}]:
		Impact.stop_all()
		Impact.set_seed(1)
		Impact.play(
			"explosion",
			CENTER,
			options.merged({skip = [ImpactLight, ImpactShake, ImpactChromatic, ImpactShockwave]})
		)
		await frames(12)
		pictures.append(await shot())
	var smoke = (
		Impact
		. get_recipe("explosion")
		. effects
		. filter(func(one): return one is ImpactShape and one.shape == ImpactShape.SHAPE_BLAST)[0]
		. smoke_color
	)
	check(box(pictures[1], Color.BLUE).has_area() and not box(pictures[0], Color.BLUE).has_area())
	check(box(pictures[1], Color.WHITE).has_area(), "the core")
	check(box(pictures[1], smoke).has_area() and box(pictures[0], smoke).has_area(), "the smoke")


func test_debris_has_the_targets_colours_unless_the_targets_style_has_its_own():
	camera_3d()
	var chips = make(ImpactSparks, {shape = ImpactSparks.SHAPE_CHIP, size = 30.0})
	chips.color_role = ImpactSparks.ROLE_DEBRIS
	var wood = make(ImpactStyle, {debris_color = Color.RED})
	for target in [sprite(CENTER, Color.GREEN), quad(Vector3.ZERO, Color.GREEN)]:
		for wanted in [Color.GREEN, Color.RED]:
			Impact.stop_all()
			target.show()
			target.set_meta("impact_style", wood if wanted == Color.RED else null)
			Impact.play(chips, target, {style = "fire"} if wanted == Color.RED else {})
			target.hide()
			await frames(3)
			check((await seen(wanted)).has_area(), "%s on %s" % [wanted, target])


func test_a_styles_size_scales_shapes_and_numbers():
	for effect in [ImpactShape.new(), ImpactDamageNumber.new()]:
		var widths = []
		for size in [1.0, 2.0]:
			Impact.stop_all()
			Impact.set_seed(1)
			Impact.play(effect, CENTER, {amount = 888, style = make(ImpactStyle, {size = size})})
			await frames(2)
			widths.append((await seen(Color.WHITE)).size.x)
		near(widths[1] / widths[0], 2.0, 0.3, str(effect))


func test_with_a_palette_the_clean_drawing_has_no_dark_rim():
	add(ColorRect, {size = CENTER * 2.0, z_index = -1})
	var darkest = []
	for palette in [null, PackedColorArray([Color.WHITE, Color("ffd27a"), Color("f5b860")])]:
		Impact.stop_all()
		var style = make(ImpactStyle, {palette = palette} if palette else {})
		var plus = make(
			ImpactSparks, {shape = ImpactSparks.SHAPE_PLUS, size = 30, end_color = Color.ORANGE}
		)
		for effect in [ImpactShape.new(), plus]:
			Impact.play(effect, CENTER, {style = style, color = Color.ORANGE})
		await frames(4)
		darkest.append(colors_in(await shot()).map(func(one): return Color(one).v).min())
	check(darkest[0] < 0.7 and darkest[1] > 0.9, str(darkest))


func test_with_a_palette_the_ink_drawing_has_a_finer_line():
	add(ColorRect, {size = CENTER * 2.0, z_index = -1})
	var star = make(ImpactShape, {size = 220.0})
	var inked = []
	for palette in [null, PackedColorArray([Color.WHITE, Color.BLACK])]:
		Impact.stop_all()
		Impact.set_seed(1)
		var style = make(ImpactStyle, {palette = palette} if palette else {})
		style.drawing = ImpactStyle.DRAWING_INK
		var plain = await shot()
		Impact.play(star, CENTER, {style = style, color = Color.WHITE})
		await frames(4)
		inked.append(count_differing(await shot(), plain, 128))
	check(inked[1] > 100 and inked[1] < 0.8 * inked[0], str(inked))
