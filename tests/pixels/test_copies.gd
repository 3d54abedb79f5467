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


func test_the_copy_of_a_bar_fills_as_the_bar_does():
	var empty = await shot()
	var texture = GradientTexture2D.new()
	texture.gradient = make(Gradient, {colors = PackedColorArray([Color.RED, Color.YELLOW])})
	var bars = []
	for mode in 9:
		var values = {value = 30, fill_mode = mode, size = Vector2(90, 70)}
		var look = {texture_progress = texture, tint_progress = Color.GREEN_YELLOW}
		look.merge({radial_initial_angle = 20, texture_progress_offset = Vector2(6, 4)})
		bars.append(make(TextureProgressBar, values.merged(look)))
		look.merge({texture_under = texture.duplicate(), tint_under = Color.PURPLE})
		look.nine_patch_stretch = true
		bars.append(make(TextureProgressBar, values.merged(look)))
		if mode < 4:
			bars.append(make(ProgressBar, values.merged({show_percentage = false})))
	for bar in bars:
		var title = str([bar.get_class(), bar.fill_mode, bar.get("nine_patch_stretch")])
		var target = add(Node2D, {position = CENTER})
		target.add_child(bar)
		var plain = await shot()
		linger(target)
		target.free()
		near(share_that_differs(plain, await shot(), empty), 0.0, 0.05, title)
		Impact.stop_all()


func test_the_copy_lingers_when_only_the_sprite_is_hidden():
	var empty = await shot()
	var enemy = add(Node2D, {position = CENTER})
	var picture = sprite(Vector2.ZERO, Color.BLUE, enemy)
	var skip = [ImpactSparks, ImpactShape, ImpactMark, ImpactShake]
	var id = Impact.play("enemy_death", enemy, {skip = skip})
	picture.hide()
	check((await seen(Color.WHITE)).has_point(CENTER))
	await Impact.wait(id)
	check(alike(await shot(), empty))


## Frees the target behind a copy, which must change no pixel.
func lingers_unseen(target, what):
	await frames(2)
	var original = await shot()
	linger(target)
	target.queue_free()
	await frames(2)
	same(count_differing(original, await shot(), 6), 0, what)
	Impact.stop_all()
	await frames(1)
	check(not alike(original, await shot()), what + " could be seen")


func test_an_enemy_dies_behind_a_tree():
	var level = add(Node2D, {y_sort_enabled = true})
	sprite(CENTER + Vector2(9, 9), Color.GREEN, level)
	await lingers_unseen(sprite(CENTER, Color.BLUE, level), "the enemy")


func test_a_card_stays_inside_its_scroll_container():
	var list = add(Control, {}, add(ScrollContainer, {position = CENTER, size = Vector2(60, 40)}))
	await lingers_unseen(add(ColorRect, {size = Vector2(200, 200)}, list), "the card")


func test_copies_of_many_siblings_keep_their_order():
	var row = range(30).map(
		func(at): return sprite(Vector2(at * 9 + 40, 99), Color.from_hsv(at / 9.0, 1, 1))
	)
	var original = await shot()
	for index in [3, 4, 5, 20, 19, 0, 29, 12]:
		linger(row[index])
		row[index].queue_free()
		await frames(2)
	same(count_differing(original, await shot(), 6), 0)


func posed_limb():
	var target = add(Node2D, {position = CENTER})
	var skeleton = add(Skeleton2D, {name = "Bones"}, target)
	for index in 2:
		var bone = make(Bone2D, {name = "Bone%d" % index, position = Vector2(index * 40, 0)})
		bone.rest = bone.transform
		bone.set_autocalculate_length_and_angle(false)
		skeleton.add_child(bone)
	var corners = [Vector2(0, -9), Vector2(80, -9), Vector2(80, 9), Vector2(0, 9)]
	var limb = add(
		Polygon2D, {polygon = corners, color = Color.BLUE, skeleton = "../Bones"}, target
	)
	limb.add_bone("Bone0", [1, 0, 0, 1])
	limb.add_bone("Bone1", [0, 1, 1, 0])
	skeleton.get_child(1).rotation = 1.0
	return target


func test_copies_keep_a_pose_and_instance_uniforms():
	var tinted = sprite(CENTER, Color.WHITE)
	tinted.material = shaded("instance uniform vec4 to; void fragment() { COLOR = to; }")
	tinted.set_instance_shader_parameter("to", Vector4(0, 0, 1, 1))
	for build in [func(): return tinted, posed_limb]:
		var target = build.call()
		await frames(3)
		var original = await shot()
		Impact.play(make(ImpactAfterimage, PLAIN_COPY), target)
		await shot()
		target.position.x -= 1000
		near(count_differing(original, await shot(), 6), 0, 3, "the afterimage")
		Impact.stop_all()
		target.position = CENTER
		await lingers_unseen(target, "the lingering copy")


func test_a_pooled_node_comes_back_whole():
	camera_3d()
	for node in [sprite(), quad()]:
		node.hide()
		node.position.x += 1.0
	for node in world.get_children().slice(1):
		node.show()
		await frames(1)
		var whole = await shot()
		for recipe in ["disappear", "enemy_death", "dissolve", "shatter"]:
			var skip = [ImpactSparks, ImpactShape, ImpactMark, ImpactShake, ImpactHitStop]
			Impact.play(recipe, node, {skip = skip})
			node.hide()
			await frames(4)
			node.show()
			check(alike(await shot(), whole), "%s on a %s" % [recipe, node.get_class()])
			await frames(2)
			check(alike(await shot(), whole))
		node.hide()


func test_a_held_and_a_played_exit_both_finish():
	for wait in [0, 3]:
		var node = sprite()
		var ids = [Impact.hold("disappear", node), Impact.play("disappear", node)]
		await frames(wait)
		node.free()
		await frames(60)
		same(ids.map(Impact.is_playing), [false, false])


func test_a_child_that_the_game_hides_stays_hidden_and_ends_no_exit():
	camera_3d()
	for enemy in [sprite(), quad()]:
		var bar = (
			quad(Vector3.UP, Color.GREEN, enemy)
			if enemy is Node3D
			else sprite(Vector2(0, 40), Color.GREEN, enemy)
		)
		bar.scale *= 0.5
		linger(enemy)
		for is_shown in [false, true, false]:
			bar.visible = is_shown
			await frames(2)
			same(await is_green(), is_shown)
		check(Impact.get_node_overlay(enemy).flash.a > 0.0, "the exit goes on")
		enemy.free()
		check(not await is_green())
		Impact.stop_all()


func is_green():
	var image = await shot()
	var column = range(324).map(func(y): return image.get_pixel(216, y))
	return column.any(func(color): return color.g > 0.9 and color.b < 0.3)


func test_a_copy_follows_what_changes_before_the_target_goes():
	var layer = add(CanvasLayer)
	var empty = await shot()
	var label = add(Label, {text = "9 HP", position = CENTER}, layer)
	linger(label)
	await frames(2)
	label.text = "Dead"
	await frames(2)
	var last = await shot()
	label.free()
	same(count_differing(last, await shot(), 6), 0)
	layer.hide()
	check(alike(await shot(), empty), "a layer that is hidden takes the copy along")
