extends "../support/ground_case.gd"
## Shapes, trails, chips and lights.

const RED = Color(1, 0, 0)


func test_each_shape_has_three_values_varies_and_ends_in_2d_and_3d():
	camera_3d()
	var plain = await shot()
	for ends in [[CENTER, CENTER - Vector2(150, 0)], [Vector3.ZERO, Vector3(-3, 0, 0)]]:
		for shape in ImpactShape.SHAPE_SHIELD + 1:
			# A thin tracer has no room for a band of its pure colour.
			var size = 480.0 if shape == ImpactShape.SHAPE_TRACER else 240.0
			var effect = make(
				ImpactShape, {shape = shape, size = size, color = RED, duration = 0.1}
			)
			var images = []
			for play in 2:
				Impact.stop_all()
				Impact.play(effect, ends[0], {source = ends[1]})
				images.append(await shot())
			var what = "%d at %s" % [shape, ends[0]]
			check(count_differing(images[0], plain) > 200 and not alike(images[0], images[1]), what)
			if shape not in [ImpactShape.SHAPE_PUFF, ImpactShape.SHAPE_BLAST]:
				check(
					box(images[0], Color.WHITE).has_area() and box(images[0], RED).has_area(), what
				)
			await frames(7)
			check(alike(await shot(), plain), what)


func test_a_cone_points_along_the_blow_and_a_tracer_joins_source_and_hit():
	var plain = await shot()
	Impact.play(
		make(ImpactShape, {shape = ImpactShape.SHAPE_CONE}), CENTER, {direction = Vector2.UP}
	)
	var cone = changed(await shot(), plain)
	check(cone.size.y > cone.size.x and cone.end.y <= CENTER.y + 2, str(cone))
	Impact.stop_all()
	var tracer = make(ImpactShape, {shape = ImpactShape.SHAPE_TRACER})
	Impact.play(tracer, CENTER, {source = CENTER - Vector2(200, 0)})
	var line = changed(await shot(), plain)
	near(Vector2(line.position.x, line.end.x), Vector2(CENTER.x - 200, CENTER.x), 25)


func test_a_shield_bulges_toward_the_blow_and_from_the_front_is_wide():
	var plain = await shot()
	var shield = make(
		ImpactShape, {shape = ImpactShape.SHAPE_SHIELD, size = 160.0, variation = 0.0}
	)
	for side in [-1, 1]:
		Impact.play(shield, CENTER, {source = CENTER + Vector2(150 * side, 0)})
		var dome = changed(await shot(), plain)
		check((dome.get_center().x - CENTER.x) * side > 5, str(dome))
		check(dome.size.y > dome.size.x * 1.4, str(dome))
		Impact.stop_all()
	Impact.play(shield, CENTER)
	var front = changed(await shot(), plain)
	check(front.size.x > 75 and front.size.y > 75, str(front))


func test_the_cone_of_a_bullet_goes_through_a_body_and_back_off_a_wall():
	var plain = await shot()
	var skip = [ImpactMark, ImpactSparks]
	Impact.play("bullet_hit", CENTER, {direction = Vector2.RIGHT, skip = skip})
	check(changed(await shot(), plain).get_center().x > CENTER.x + 4)
	Impact.stop_all()
	Impact.play(
		"bullet_hit", CENTER, {direction = Vector2.RIGHT, normal = Vector2.LEFT, skip = skip}
	)
	check(changed(await shot(), plain).get_center().x < CENTER.x - 4)


func test_a_strip_of_frames_replaces_the_shape():
	var image = Image.create_empty(16, 8, false, Image.FORMAT_RGBA8)
	image.fill(Color.GREEN)
	image.fill_rect(Rect2i(8, 0, 8, 8), Color.BLUE)
	var values = {texture = ImageTexture.create_from_image(image), texture_frames = 2}
	Impact.play(make(ImpactShape, values.merged({variation = 0.0})), CENTER)
	near((await seen(Color.GREEN)).size, Vector2(60, 60), 2)
	await frames(10)
	near((await seen(Color.BLUE)).size, Vector2(60, 60), 2)


func test_a_blue_explosion_has_a_white_core_and_grey_smoke():
	var skip = [ImpactScreenFlash, ImpactShockwave, ImpactLight, ImpactSparks, ImpactShake]
	Impact.play("explosion", CENTER, {color = Color.BLUE, skip = skip})
	await frames(8)
	var image = await shot()
	check(box(image, Color.BLUE).has_area() and box(image, Color.WHITE).has_area())
	await frames(32)
	image = await shot()
	check(
		image.get_pixelv(CENTER - Vector2(0, 45)).s < 0.3 and not box(image, Color.BLUE).has_area()
	)


func test_a_blast_is_not_cut_by_its_floor():
	camera_3d().position.y = 0.6
	var blast = make(ImpactShape, {shape = ImpactShape.SHAPE_BLAST, color = RED, duration = 1.0})
	var ground_mesh = floor_3d()
	Impact.play(blast, Vector3(0, -1, 0))
	await frames(14)
	Impact.hold(make(ImpactSlowMotion, {time_scale = 0.0, attack = 0.0}))
	await frames(2)
	var fire = await seen(RED)
	ground_mesh.hide()
	check(fire.size.y > 30)
	same(await seen(RED), fire)


func test_shapes_marks_and_trails_take_the_same_draw_calls_for_any_number():
	await configure("mix/enabled", false)
	ground()
	var nodes = range(1000).map(func(_index): return add(Node2D, {position = CENTER}))
	for type in [ImpactShape, ImpactMark, ImpactTrail]:
		var calls = []
		for count in [10, 1000]:
			var effect = make(type, {width = 2.0} if type == ImpactTrail else {size = 8.0})
			for node in nodes.slice(0, count):
				Impact.play(effect, node)
			for frame in 2:
				for node in nodes:
					node.position.x += 1.0
				await shot()
			calls.append(draw_calls())
			Impact.stop_all()
		same(calls, [2, 2], str(type))


func test_a_ribbon_lies_behind_its_target_and_a_teleport_breaks_it():
	ground()
	var target = sprite(Vector2(40, 100))
	Impact.hold(make(ImpactTrail, {color = RED, width = 40.0, lifetime = 1.0}), target)
	for place in [Vector2(40, 100), Vector2(80, 100), Vector2(120, 100), Vector2(400, 100)]:
		target.position = place
		await shot()
	target.position.y = 160
	var image = await shot()
	var is_drawn = func(x, y): return image.get_pixel(x, y) != image.get_pixel(5, 5)
	same(
		[is_drawn.call(80, 100), is_drawn.call(250, 100), is_drawn.call(400, 120)],
		[true, false, true]
	)
	same(image.get_pixel(400, 150), Color.BLUE)


func test_a_swing_of_three_frames_sweeps_a_round_arc():
	camera_3d()
	var plain = await shot()
	for is_3d in [false, true]:
		var sword = add(Node3D) if is_3d else add(Node2D, {position = CENTER})
		var tip = Vector3(100 / 42.0, 0, 0) if is_3d else Vector2(100, 0)
		add(Node3D if is_3d else Node2D, {name = "Tip", position = tip}, sword)
		Impact.play(make(ImpactTrail, {tip_path = ^"Tip", lifetime = 0.5}), sword)
		var image
		for frame in 4:
			sword.rotation = Vector3(0, 0, -frame) if is_3d else frame
			image = await shot()
		for angle in [0.5, 1.5, 2.5]:
			var on_arc = CENTER + Vector2.from_angle(angle) * 96
			var beyond = CENTER + Vector2.from_angle(angle) * 105
			check(image.get_pixelv(on_arc) != plain.get_pixelv(on_arc), str(is_3d, angle))
			same(image.get_pixelv(beyond), plain.get_pixelv(beyond), str(is_3d, angle))
		Impact.stop_all()


func test_chips_come_to_rest_on_the_floor():
	camera_3d()
	floor_3d()
	var values = {shape = ImpactSparks.SHAPE_CHIP, color = RED, end_color = RED, duration = 4.0}
	var chips = make(ImpactSparks, values.merged({size = 12.0, speed = 300.0, gravity = 2000.0}))
	for case in [[sprite(), 20], [quad(Vector3(0, 1, 0)), 43]]:
		Impact.play(chips, case[0])
		await frames(80)
		var rest = await seen(RED)
		near(rest.get_center().y, CENTER.y + case[1], 9)
		await frames(5)
		same(await seen(RED), rest)
		Impact.stop_all()


func test_sparks_leave_a_surface_and_spray_back_in_first_person():
	camera_3d()
	var plain = await shot()
	var sparks = make(ImpactSparks, {gravity = 0.0, spread = 0.5})
	Impact.play(sparks, CENTER, {direction = Vector2.DOWN, normal = Vector2.UP})
	check(changed(await shot(), plain).end.y < CENTER.y)
	Impact.stop_all()
	var enemy = add(MeshInstance3D, {mesh = make(BoxMesh, {material = paint()})})
	plain = await shot()
	Impact.play(sparks, enemy, {direction = Vector3.FORWARD})
	await frames(5)
	var spray = changed(await shot(), plain)
	check(spray.size.x > 70, str(spray))


func test_a_light_brightens_what_is_near_and_not_what_is_far():
	add(CanvasModulate, {color = Color(0.2, 0.2, 0.2)})
	var canvas = ground()
	camera_3d()
	var wall = make(QuadMesh, {size = Vector2(20, 20), material = StandardMaterial3D.new()})
	add(MeshInstance3D, {mesh = wall})
	for at in [CENTER, Vector3.ZERO]:
		var plain = await shot()
		Impact.play(make(ImpactLight, {radius = 150.0}), at)
		var image = await shot()
		check(image.get_pixelv(CENTER).r > plain.get_pixelv(CENTER).r + 0.15, str(at))
		same(image.get_pixel(5, 5), plain.get_pixel(5, 5))
		Impact.stop_all()
		canvas.hide()
