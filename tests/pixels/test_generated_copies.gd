extends PictureCase
## One rule over many generated trees: a copy with no effect on it is the original, pixel for pixel.

const TREES = 40
const TINTED = "instance uniform vec4 tint: source_color = vec4(1.0);"

var dice = RandomNumberGenerator.new()
var art


func pick(choices):
	return choices[dice.randi() % choices.size()]


func sometimes(share = 0.25):
	return dice.randf() < share


func some_color():
	return Color.from_hsv(dice.randf(), 0.8, 1.0, pick([1.0, 1.0, 0.6]))


func make_art():
	var image = Image.create_empty(48, 48, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(4, 4, 40, 40), Color.WHITE)
	image.fill_rect(Rect2i(8, 8, 12, 20), Color.DARK_GRAY)
	art = ImageTexture.create_from_image(image)


## Keeps a copy, and lays nothing over it that can be seen.
func linger(target):
	var nothing = make(ImpactBlink, {min_alpha = 0.9999, duration = 50.0})
	if target is Node3D:
		nothing = steady(ImpactFlash, {strength = 0.000001})
	Impact.play(make(ImpactRecipe, {effects = [nothing], linger = true}), target)


func some_item():
	var size = Vector2(70, 50)
	var corners = PackedVector2Array(
		[Vector2(-30, 0), Vector2(30, -20), Vector2(9, 9), Vector2(0, 30)]
	)
	var part = make(AtlasTexture, {atlas = art, region = Rect2(0, 0, 24, 32)})
	var kind = pick(
		[
			[Node2D, {}],
			[Sprite2D, {texture = art, flip_h = sometimes()}],
			[Sprite2D, {texture = part, centered = false}],
			[Polygon2D, {polygon = corners, texture = art, texture_scale = Vector2(2, 1)}],
			[Polygon2D, {polygon = corners, invert_enabled = true, invert_border = 6.0}],
			[ColorRect, {size = size, clip_contents = sometimes(0.5)}],
			[NinePatchRect, {size = size, texture = part, patch_margin_left = 9}],
			[Panel, {size = size, clip_contents = sometimes(0.5)}],
			[Label, {text = "Slime 7"}],
		]
	)
	return make(kind[0], kind[1])


func grow_2d(parent, depth, nodes, is_in_group = false):
	for index in dice.randi_range(2, 3):
		var node = CanvasGroup.new() if not is_in_group and sometimes(0.06) else some_item()
		node.position = Vector2(dice.randi_range(-4, 4), dice.randi_range(-2, 2)) * 8.0
		node.scale = pick([Vector2.ONE, Vector2.ONE, Vector2(-1, 1), Vector2(1.5, 0.75)])
		node.rotation = pick([0.0, 0.0, 0.4])
		node.self_modulate = some_color()
		node.modulate = some_color() if sometimes() else Color.WHITE
		node.z_index = pick([0, 0, 0, 0, 1, -1])
		node.z_as_relative = not sometimes(0.1)
		node.show_behind_parent = sometimes(0.15)
		node.y_sort_enabled = sometimes() and not node is CanvasGroup
		node.texture_filter = pick([0, 0, 1, 2])
		node.light_mask = pick([1, 1, 2])
		if node is Sprite2D and not is_in_group and sometimes(0.15):
			node.clip_children = pick([1, 2])
		var is_group = node is CanvasGroup or node.clip_children != 0
		if not is_group and sometimes():
			node.material = shaded(TINTED + "void fragment() { COLOR *= tint; }")
			node.set_instance_shader_parameter("tint", some_color())
		node.use_parent_material = not is_group and sometimes(0.15)
		var holder = add(Node, {}, parent) if depth == 2 and sometimes(0.2) else parent
		holder.add_child(node)
		nodes.append(node)
		if depth > 0 and (is_group or sometimes(0.7)):
			grow_2d(node, depth - 1, nodes, is_in_group or is_group)


func grow_3d(parent, depth, nodes):
	for index in dice.randi_range(2, 3):
		var node = some_instance()
		node.position = Vector3(dice.randf() - 0.5, dice.randf() - 0.5, dice.randf() - 0.5) * 2.0
		node.rotation.y = dice.randf_range(-0.6, 0.6)
		if node is GeometryInstance3D:
			node.sorting_offset = pick([0.0, 0.0, 3.0])
			node.layers = pick([1, 1, 2])
			node.transparency = pick([0.0, 0.0, 0.4])
			node.cast_shadow = pick([0, 1, 1])
		parent.add_child(node)
		nodes.append(node)
		if depth > 0 and sometimes(0.6):
			grow_3d(node, depth - 1, nodes)


func some_instance():
	var flat = {modulate = some_color(), billboard = pick([0, 1, 2]), shaded = sometimes()}
	var lit = make(StandardMaterial3D, {albedo_color = some_color(), transparency = pick([0, 1])})
	match dice.randi() % 6:
		0:
			return Node3D.new()
		1:
			var sprite_3d = {texture = art, pixel_size = 0.03, alpha_cut = pick([0, 1, 2])}
			return make(Sprite3D, flat.merged(sprite_3d))
		2:
			return make(Label3D, flat.merged({text = "Orc", pixel_size = 0.02}))
		3:
			var code = "shader_type spatial;" + TINTED + "void fragment() { ALBEDO = tint.rgb; }"
			var own = make(ShaderMaterial, {shader = make(Shader, {code = code})})
			var node = make(MeshInstance3D, {mesh = make(BoxMesh, {material = own})})
			node.set_instance_shader_parameter("tint", some_color())
			return node
	var overlay = paint(Color(1, 0, 0, 0.3), {transparency = 1, render_priority = 1})
	var ranged = {visibility_range_end = 4.5, visibility_range_end_margin = 2.0}
	ranged.visibility_range_fade_mode = GeometryInstance3D.VISIBILITY_RANGE_FADE_SELF
	var extra = pick([{}, {material_overlay = overlay}, ranged])
	return make(MeshInstance3D, extra.merged({mesh = SphereMesh.new(), material_override = lit}))


func copies_are_their_originals(grow):
	Impact.settings.flash_guard = false
	make_art()
	var shown = 0
	for seed in TREES:
		dice.seed = seed
		var nodes = []
		var root = grow.call(nodes)
		await frames(2)
		var original = await shot()
		var target = pick(nodes)
		var how = pick(["free", "queue_free", "hide"])
		linger(target)
		remove(target, how)
		await frames(2)
		var differing = count_differing(original, await shot())
		# The corners of a Sprite3D's copy can differ in their last bit, and so in a few pixels.
		var allowed = 3 if root is Node3D else 0
		check(differing <= allowed, "tree %d, %s: %d pixels differ" % [seed, how, differing])
		Impact.stop_all()
		await frames(1)
		shown += int(not alike(original, await shot()))
		root.free()
	check(shown > TREES / 2, "most copies can be seen")


func test_in_2d():
	add(PointLight2D, {texture = GradientTexture2D.new(), position = CENTER, texture_scale = 2.0})
	await copies_are_their_originals(
		func(nodes):
			var root = add(Node2D, {position = CENTER, y_sort_enabled = sometimes(0.5)})
			grow_2d(root, 2, nodes)
			return root
	)


func test_in_3d():
	camera_3d()
	add(DirectionalLight3D, {rotation = Vector3(-0.5, 0.4, 0), light_cull_mask = 1})
	await copies_are_their_originals(
		func(nodes):
			var root = add(Node3D)
			grow_3d(root, 1, nodes)
			return root
	)
