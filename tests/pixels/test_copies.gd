extends PictureCase
## Afterimages and lingering copies look as their originals did.

const PLAIN_COPY = {color = Color.WHITE, solid = 0.0, lifetime = 1000.0, duration = 5.0}


func linger(target):
	var effects = [steady(ImpactFlash, {strength = 0.01})]
	return Impact.play(make(ImpactRecipe, {effects = effects, linger = true}), target)


## How many of the pixels that `one` has drawn over `empty` are clearly another colour in `other`.
func share_that_differs(one, other, empty):
	var counts = Vector2.ZERO
	for y in range(100, 260):
		for x in range(150, 330):
			var colors = [one, other, empty].map(func(image): return image.get_pixel(x, y))
			var gap = colors[0] - colors[1]
			counts.x += int(Vector3(gap.r, gap.g, gap.b).length() > 0.1)
			counts.y += int(colors[0] != colors[2])
	return counts.x / counts.y


func tiles(texture):
	var atlas = make(TileSetAtlasSource, {texture = texture})
	atlas.create_tile(Vector2i.ZERO)
	var layer = make(TileMapLayer, {tile_set = TileSet.new(), navigation_enabled = false})
	layer.tile_set.add_source(atlas, 0)
	for cell in [Vector2i(0, 0), Vector2i(1, 1)]:
		layer.set_cell(cell, 0, Vector2i.ZERO)
	return layer


func originals():
	var image = Image.create_empty(32, 32, false, Image.FORMAT_RGBA8)
	image.fill(Color.BLUE)
	image.fill_rect(Rect2i(0, 0, 9, 12), Color.RED)
	var texture = ImageTexture.create_from_image(image)
	var frames_of = SpriteFrames.new()
	frames_of.add_frame("default", texture)
	var corners = PackedVector2Array([Vector2(-30, 0), Vector2(30, -20), Vector2(0, 30)])
	var size = Vector2(90, 50)
	var quad = make(QuadMesh, {size = size})
	var swap = shaded("uniform vec4 to: source_color; void fragment() { COLOR = to * COLOR.b; }")
	swap.set_shader_parameter("to", Color.GREEN)
	return [
		make(Sprite2D, {texture = texture, flip_h = true, material = swap}),
		make(Sprite2D, {texture = texture, hframes = 2, scale = Vector2(2, -2)}),
		make(AnimatedSprite2D, {sprite_frames = frames_of, flip_v = true}),
		make(Polygon2D, {polygon = corners, texture = texture}),
		make(Line2D, {points = corners.slice(0, 2), default_color = Color.RED}),
		make(MeshInstance2D, {mesh = quad, texture = texture}),
		tiles(texture),
		make(TextureRect, {texture = texture, size = size}),
		make(ColorRect, {size = size}),
		make(NinePatchRect, {texture = texture, size = size, patch_margin_left = 10}),
		make(Panel, {size = size}),
		make(
			Label, {text = "Slime", size = size, horizontal_alignment = 1, vertical_alignment = 1}
		),
		make(Button, {text = "Play", size = size}),
		make(TextureButton, {texture_normal = texture}),
		make(ProgressBar, {value = 60, size = size, show_percentage = false}),
		make(TextureProgressBar, {value = 50, texture_progress = texture}),
	]


func test_a_copy_looks_as_its_original_did():
	var empty = await shot()
	for original in originals():
		var type = original.get_class()
		var target = add(Node2D, {position = CENTER})
		target.add_child(original)
		await shot()
		var plain = await shot()
		Impact.play(make(ImpactAfterimage, PLAIN_COPY), target)
		await shot()
		target.position.x -= 1000
		near(share_that_differs(plain, await shot(), empty), 0.0, 0.05, "afterimage of " + type)
		Impact.stop_all()
		target.position = CENTER
		linger(target)
		target.free()
		near(share_that_differs(plain, await shot(), empty), 0.0, 0.05, "lingering " + type)
		Impact.stop_all()
		check(alike(await shot(), empty), type)


func test_the_copy_lingers_when_only_the_sprite_is_hidden():
	var empty = await shot()
	var enemy = add(Node2D, {position = CENTER})
	var picture = sprite(Vector2.ZERO, Color.BLUE, enemy)
	var id = Impact.play("enemy_death", enemy, {skip = [ImpactSparks, ImpactRing, ImpactShake]})
	picture.hide()
	check((await seen(Color.WHITE)).has_point(CENTER))
	await Impact.wait(id)
	check(alike(await shot(), empty))
