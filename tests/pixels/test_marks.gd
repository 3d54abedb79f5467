extends "../support/ground_case.gd"
## What marks lie on, and how they are drawn there.


func test_a_mark_is_over_the_ground_and_under_every_actor():
	# A number adds Impact's own layer, which is no actor.
	Impact.damage_number(CENTER, 1)
	await frames(2)
	Impact.stop_all()
	for arrangement in ["siblings", "sorted", "sorted with the ground", "by z"]:
		var level = add(Node2D)
		var actors = (
			level if arrangement == "siblings" else add(Node2D, {y_sort_enabled = true}, level)
		)
		var under = ground(actors if arrangement == "sorted with the ground" else level)
		under.z_index = -int(arrangement == "by z")
		if arrangement != "by z":
			under.get_parent().move_child(under, 0)
		sprite(CENTER + Vector2(-30, -10), Color.GREEN, actors)
		var target = sprite(CENTER + Vector2(30, 0), Color.BLUE, actors)
		var plain = await shot()
		for hit in [target, CENTER]:
			Impact.play(make(ImpactMark, {size = 400.0}), hit)
			var image = await shot()
			check(image.get_pixelv(CENTER + Vector2(0, 20)).v < 0.4, arrangement)
			for on_actor in [CENTER + Vector2(-15, 5), CENTER + Vector2(30, 15)]:
				same(image.get_pixelv(on_actor), plain.get_pixelv(on_actor), arrangement)
			Impact.stop_all()
		level.free()


func test_a_mark_at_a_point_finds_its_ground_under_fog_and_goes_with_it():
	var empty = await shot()
	var tiles = make(TileSet, {tile_size = Vector2i(40, 40)})
	var tile = sprite(CENTER, GROUND)
	var source = make(
		TileSetAtlasSource, {texture = tile.texture, texture_region_size = tiles.tile_size}
	)
	tile.free()
	source.create_tile(Vector2i.ZERO)
	tiles.add_source(source)
	for z_index in [0, -1]:
		var level = add(Node2D, {z_index = 2})
		var layer = add(
			TileMapLayer,
			{tile_set = tiles, y_sort_enabled = z_index == 0, z_index = z_index},
			level
		)
		layer.navigation_enabled = false
		for cell in 99:
			layer.set_cell(Vector2i(cell % 11, cell / 11), 0, Vector2i.ZERO)
		sprite(Vector2.ZERO, Color.BLUE, add(CharacterBody2D, {position = CENTER}, level))
		add(ColorRect, {size = CENTER * 2.0, color = Color(1, 1, 1, 0.1)}, level)
		var plain = await shot()
		Impact.play(make(ImpactMark, {size = 400.0}), CENTER)
		var image = await shot()
		check(image.get_pixelv(CENTER + Vector2(28, 0)).v < 0.45, str(z_index))
		same(image.get_pixelv(CENTER), plain.get_pixelv(CENTER))
		level.free()
		await frames(1)
		check(alike(await shot(), empty), str(z_index))


func test_a_mark_moves_and_goes_with_its_surface():
	camera_3d()
	var plain = await shot()
	var hole = make(ImpactMark, {mark = ImpactMark.MARK_HOLE, size = 30.0})
	for is_3d in [false, true]:
		var wall = quad(Vector3.ZERO, Color.WHITE) if is_3d else sprite(CENTER, Color.WHITE)
		var normal = Vector3.BACK if is_3d else Vector2.LEFT
		Impact.play(hole, wall, {position = wall.position, normal = normal})
		check((await shot()).get_pixelv(CENTER).v < 0.5, str(is_3d))
		wall.position.x += 2.0 if is_3d else 84.0
		var image = await shot()
		check(image.get_pixelv(CENTER + Vector2(84, 0)).v < 0.5, str(is_3d))
		same(image.get_pixelv(CENTER), plain.get_pixelv(CENTER))
		wall.free()
		check(alike(await shot(), plain) and Impact.get_stats().marks == 0, str(is_3d))


func test_a_3d_mark_drops_to_the_floor_and_there_is_none_over_a_void():
	camera_3d()
	var flyer = quad(Vector3(0, 0.5, 0))
	Impact.play(ImpactMark.new(), flyer)
	await shot()
	same(Impact.get_stats().marks, 0)
	floor_3d()
	var plain = await shot()
	Impact.play(ImpactMark.new(), flyer)
	var marked = changed(await shot(), plain)
	near(marked.get_center(), CENTER + Vector2(0, 43), 4)
	check(marked.size.x < 80, "the corners of the mark's quad leave the floor as it is")


func test_a_3d_mark_leaves_no_dark_quad_under_glow_and_tonemapping():
	var camera = camera_3d()
	floor_3d()
	var widths = []
	for values in [{}, {glow_enabled = true, tonemap_mode = Environment.TONE_MAPPER_FILMIC}]:
		camera.environment = make(Environment, values)
		var plain = await shot()
		Impact.play(make(ImpactMark, {size = 200.0}), Vector3(0, -1, 0))
		var image = await shot()
		var is_dark = func(x): return plain.get_pixel(x, 205).v - image.get_pixel(x, 205).v > 0.03
		widths.append(range(432).filter(is_dark).size())
		Impact.stop_all()
	check(widths[0] > 50)
	near(widths[1], widths[0], widths[0] * 0.4)


func test_a_3d_mark_that_overhangs_its_floor_is_not_seen_from_below():
	camera_3d()
	var ledge = floor_3d()
	ledge.mesh.size = Vector3(2, 0.1, 2)
	ledge.position.y = 1.5
	var plain = await shot()
	Impact.play(make(ImpactMark, {size = 600.0}), Vector3(0, 1.6, 0))
	check(alike(await shot(), plain))
	same(Impact.get_stats().marks, 1)


func test_a_turned_floor_takes_no_mark_beside_its_edge():
	camera_3d()
	floor_3d().rotation.y = PI / 4.0
	for case in [[Vector3(6, -1, 6), 0], [Vector3(8, -1, 0), 1]]:
		Impact.play(ImpactMark.new(), case[0])
		await shot()
		same(Impact.get_stats().marks, case[1], str(case[0]))
