extends PictureCase

const Skinned = preload("../support/skinned.gd")
const GROW = {amount = 0.5, axis = ImpactSquash.AXIS_EVEN, bounces = 0}


## Blue on its left half, and clear on its right.
func half_clear():
	var image = Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 0, 32, 64), Color.BLUE)
	return ImageTexture.create_from_image(image)


func spatial(code):
	return make(ShaderMaterial, {shader = make(Shader, {code = "shader_type spatial;\n" + code})})


func dressed(material):
	return add(MeshInstance3D, {mesh = QuadMesh.new(), material_override = material})


## Each kind of node that draws, in blue.
func makers():
	var cut = {albedo_texture = half_clear(), texture_filter = 0, transparency = 2}
	var sheet = {texture = half_clear(), pixel_size = 0.02, texture_filter = 0}
	var found = {
		mesh = quad,
		skinned = bent_limb,
		attached = on_a_bone,
		blended = dressed.bind(paint(Color.WHITE, cut.merged({transparency = 1}, true))),
		cut_out = dressed.bind(paint(Color.WHITE, cut)),
		two_surfaces = two_surfaces.bind(paint(Color.WHITE, cut)),
		own_shader = dressed.bind(wavy()),
		own_overlay = overlaid,
		multimesh = multimesh,
		sprite = add.bind(Sprite3D, sheet.merged({flip_h = true, offset = Vector2(9, 5)})),
		billboard = add.bind(Sprite3D, sheet.merged({billboard = 1, rotation = Vector3.ONE})),
	}
	if ClassDB.class_exists("CSGBox3D"):
		found.csg = add.bind("CSGBox3D", {material = paint(), size = Vector3(1, 1, 0.01)})
	return found


func wavy():
	return spatial(
		"""render_mode unshaded; uniform float lift = 0.7;
		void vertex() { VERTEX.y += lift; }
		void fragment() { ALBEDO = vec3(0, 0, 1); ALPHA = UV.x; ALPHA_SCISSOR_THRESHOLD = 0.5; }"""
	)


func bent_limb():
	var limb = add(Skinned)
	limb.bend(PI / 2.0)
	return limb


func on_a_bone():
	var limb = bent_limb()
	quad(Vector3(0, 1.5, 0), Color.BLUE, add(BoneAttachment3D, {bone_name = "upper"}, limb))
	return limb


func two_surfaces(cut_out):
	var mesh = ArrayMesh.new()
	for side in 2:
		var square = make(QuadMesh, {center_offset = Vector3(side, 0, 0)})
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, square.get_mesh_arrays())
	mesh.surface_set_material(0, paint())
	var node = add(MeshInstance3D, {mesh = mesh})
	node.set_surface_override_material(1, cut_out)
	return node


func overlaid():
	var node = quad(Vector3.ZERO, Color.RED)
	node.material_overlay = paint(Color.BLUE, {transparency = 1})
	return node


func multimesh():
	var many = make(MultiMesh, {transform_format = 1, mesh = make(QuadMesh, {material = paint()})})
	many.instance_count = 2
	for index in 2:
		many.set_instance_transform(index, Transform3D(Basis(), Vector3(index, index, 0)))
	return add(MultiMeshInstance3D, {multimesh = many})


## The pixels that are mostly of this channel, as a mask.
func mask(image, channel):
	var data = image.get_region(Rect2i(116, 62, 200, 200)).get_data()
	var found = PackedByteArray()
	for at in range(0, data.size(), 3):
		found.append(int(data[at + channel] > 200 and data[at + (channel + 1) % 3] < 60))
	return found


func differences(one, other):
	return range(one.size()).filter(func(at): return one[at] != other[at]).size()


func test_a_flash_has_the_silhouette_of_each_kind_and_leaves_no_trace():
	Impact.settings.flash_guard = false
	camera_3d()
	var kinds = makers()
	for kind in kinds:
		var target = kinds[kind].call()
		await frames(2)
		var plain = await shot()
		var shape = mask(plain, 2)
		check(shape.count(1) > 500, kind)
		Impact.play(steady(ImpactFlash, {color = Color.RED}), target)
		near(differences(mask(await shot(), 0), shape), 0, 3, kind)
		Impact.stop_all()
		check(alike(await shot(), plain), kind + " comes back")
		target.free()


func test_an_overlay_looks_like_really_moving_each_kind():
	camera_3d()
	var kinds = makers()
	for kind in kinds:
		var target = kinds[kind].call()
		await frames(2)
		var plain = await shot()
		var before = target.transform
		Impact.play(steady(ImpactSquash, GROW), target)
		Impact.play(steady(ImpactJitter, {frequency = 0.0, angle = 0.0, distance = 20.0}), target)
		var overlaid_shape = mask(await shot(), 2)
		var overlay = Impact.get_node_overlay(target).transform
		same(target.transform, before, kind)
		Impact.stop_all()
		check(alike(await shot(), plain), kind + " comes back")
		check(differences(overlaid_shape, mask(plain, 2)) > 500, kind + " moves")
		target.transform *= overlay
		await frames(1)
		near(differences(mask(await shot(), 2), overlaid_shape), 0, 3, kind)
		target.free()


func test_each_kind_lingers_and_leaves_afterimages_as_it_looked():
	camera_3d()
	var kinds = makers()
	var empty = await shot()
	for kind in kinds:
		var target = kinds[kind].call()
		await frames(2)
		var shape = mask(await shot(), 2)
		var ghost = {color = Color.RED, solid = 1.0, interval = 2.0, lifetime = 50.0}
		Impact.play(steady(ImpactAfterimage, ghost), target)
		await shot()
		target.hide()
		near(differences(mask(await shot(), 0), shape), 0, shape.count(1) / 10, kind + "'s ghost")
		Impact.stop_all()
		target.show()
		await shot()
		var faint = steady(ImpactFlash, {color = Color(0, 0, 1, 0.05)})
		Impact.play(make(ImpactRecipe, {effects = [faint], linger = true}), target)
		target.free()
		await frames(2)
		near(differences(mask(await shot(), 2), shape), 0, 3, kind + "'s copy")
		Impact.stop_all()
		check(alike(await shot(), empty), kind + " is gone")


func test_an_afterimage_keeps_the_pose_that_it_was_taken_in():
	camera_3d()
	var limb = bent_limb()
	await frames(2)
	var bent = await seen()
	var ghost = {color = Color.RED, solid = 1.0, interval = 2.0, lifetime = 900.0}
	Impact.play(steady(ImpactAfterimage, ghost), limb)
	await shot()
	limb.bend(0.0)
	limb.position.x = 3.0
	await frames(1)
	var image = await shot()
	check(image.get_pixelv(bent.position + Vector2(4, 4)).r > 0.9)
	check(image.get_pixelv(CENTER + Vector2(0, -35)).r < 0.5)


func test_the_games_writes_during_a_flash_show_and_stand():
	camera_3d()
	var target = quad()
	Impact.play(steady(ImpactFlash, {color = Color.RED}), target)
	Impact.play(steady(ImpactSquash, GROW), target)
	await shot()
	target.position.x = 2.0
	target.material_overlay = paint(Color.GREEN, {transparency = 1})
	await frames(1)
	var flashed = await seen(Color.RED)
	near(flashed.get_center(), CENTER + Vector2(84.4, 0), 1.5)
	near(flashed.size.x, 63.3, 1.5)
	Impact.stop_all()
	near((await seen(Color.GREEN)).size.x, 42.2, 1.5)


func test_ignored_and_top_level_parts_stay_and_a_label_is_named():
	camera_3d()
	var target = quad()
	quad(Vector3(2, 0, 0), Color.GREEN, target).add_to_group("impact_ignore")
	quad(Vector3(-2, 0, 0), Color.GREEN, target).top_level = true
	var green = await seen(Color.GREEN)
	Impact.flash(target, Color.RED)
	Impact.squash(target)
	var image = await shot()
	await shot()
	same(box(image, Color.GREEN), green)
	check(box(image, Color.RED).has_area())


func test_a_blink_fades_or_switches_and_is_steady_with_flashes_off():
	camera_3d()
	var target = quad()
	var plain = await shot()
	var can_fade = RenderingServer.get_current_rendering_method() == "forward_plus"
	for flashes in [1.0, 0.0]:
		Impact.settings.flashes = flashes
		Impact.play(make(ImpactBlink, {duration = 5.0, min_alpha = 0.25}), target)
		var blues = {}
		for frame in 8:
			blues[snappedf((await shot()).get_pixelv(CENTER).b, 0.1)] = true
		same(blues.size(), 2 if flashes else 1)
		if flashes:
			check(blues.keys().max() > 0.95 and (blues.keys().min() > 0.35) == can_fade, str(blues))
		else:
			check(blues.keys()[0] > 0.35 and blues.keys()[0] < 0.95, str(blues))
		Impact.stop_all()
		check(alike(await shot(), plain))


func test_each_effect_shows_in_3d_and_obeys_its_setting():
	camera_3d()
	var target = quad()
	for index in 12:
		var stripe = quad(Vector3(index - 6, 0, -1), Color.DARK_GREEN)
		stripe.scale = Vector3(0.3, 12, 1)
	var floor_mesh = make(BoxMesh, {size = Vector3(8, 1, 8), material = StandardMaterial3D.new()})
	floor_mesh.material.emission_enabled = true
	floor_mesh.material.emission = Color.DIM_GRAY
	add(MeshInstance3D, {mesh = floor_mesh, position = Vector3(0, -1.2, 0)})
	var options = {amount = 123, direction = Vector3.RIGHT}
	for type in Catalogue.all_except(Catalogue.unseen()):
		for level in [1, 0] if Catalogue.setting(type) and type != "ImpactBlink" else [1]:
			Impact.settings.reset()
			Impact.settings.flash_guard = false
			if level == 0:
				var setting = Catalogue.setting(type)
				Impact.settings.set(setting, false if setting == "damage_numbers" else 0.0)
			target.position.y = 0.0 if type in ["ImpactAfterimage", "ImpactTrail"] else 1.0
			var is_moved = func(): target.position.y = 1.0
			Impact.play(Catalogue.effect(type, true), target, options)
			await shot()
			is_moved.call()
			await frames(1)
			var image = await shot()
			Impact.stop_all()
			same(alike(image, await shot()), level == 0, "%s at %d" % [type, level])
