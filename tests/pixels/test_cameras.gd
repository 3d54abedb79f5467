extends PictureCase

const TENTH = Vector2(0.1, 0)
const SHIFT = Vector2(-32.4, 0)


func place(color = Color.BLUE, viewport = null):
	return (await seen(color, viewport)).get_center()


func test_a_scene_with_no_camera_shakes_and_the_hud_stays():
	sprite()
	sprite(Vector2(50, 50), Color.RED, add(CanvasLayer))
	Impact.play(push(TENTH))
	near(await place(), CENTER + SHIFT, 1.0)
	same(await place(Color.RED), Vector2(50, 50))
	near(Impact.get_view_overlay().offset, SHIFT, 0.01)


func test_shake_and_zoom_show_over_a_late_script():
	sprite(Vector2.ZERO)
	var camera = add(Camera2D)
	var assign = func(_delta):
		camera.offset = Vector2(0, 10)
		camera.zoom = Vector2(2, 2)
	each_frame(assign, 300)
	await shot()
	Impact.play(push(TENTH))
	Impact.play(steady(ImpactZoom, {amount = 0.5, attack = 0.0}))
	var found = await seen()
	near(found.get_center(), CENTER + SHIFT + Vector2(0, -30), 1.0)
	near(found.size, Vector2(120, 120), 1.5)
	same([camera.offset, camera.zoom], [Vector2(0, 10), Vector2(2, 2)])


func test_a_zoom_can_hold_its_target_still():
	var target = sprite(Vector2(120, 100))
	Impact.play(steady(ImpactZoom, {amount = 0.5, attack = 0.0, toward_target = 1.0}), target)
	same(await seen(), Rect2(90, 70, 60, 60))


func test_a_vertical_shake_makes_a_smoothed_camera_no_sideways_jump():
	var hero = sprite()
	var smooth = {position_smoothing_enabled = true, max_offset = Vector2(0, 0.1), max_roll = 0.0}
	add(ShakeCamera2D, smooth, hero)
	each_frame(func(delta): hero.position.x += 600.0 * delta)
	await frames(10)
	Impact.shake(1.0)
	var heights = {}
	for frame in 12:
		var found = await place()
		near(found.x, hero.get_global_transform_with_canvas().origin.x, 1.0)
		heights[found.y] = true
	check(heights.size() > 6)


func test_a_camera_at_its_limit():
	add(ColorRect, {size = Vector2(900, 900), color = Color.GREEN})
	sprite()
	var camera = add(ShakeCamera2D, {limit_left = 0, limit_top = 0, decay = 0.1})
	await configure("shake/stay_inside_limits", false)
	for inside in [false, true]:
		camera.stay_inside_limits = inside
		camera.trauma = 1.0
		var places = {}
		var showed_beyond = false
		for frame in 15:
			var image = await shot()
			places[box(image, Color.BLUE).position] = true
			for corner in [Vector2i.ZERO, Vector2i(431, 0), Vector2i(0, 323)]:
				showed_beyond = showed_beyond or image.get_pixelv(corner) != Color.GREEN
		check(places.size() > 10)
		same(showed_beyond, not inside)


func test_split_screen_shakes_both_views_or_the_one_named():
	var options = {size = Vector2i(200, 200), render_target_update_mode = SubViewport.UPDATE_ALWAYS}
	var left = add(SubViewport, options)
	var right = add(SubViewport, options.merged({world_2d = left.world_2d}))
	var target = sprite(Vector2.ZERO, Color.BLUE, left)
	add(Camera2D, {}, left)
	add(Camera2D, {custom_viewport = right}, left).make_current()
	await shot()
	for call in [[target, {}, 80.0], [null, {}, 80.0], [target, {viewport = right}, 100.0]]:
		Impact.play(push(TENTH), call[0], call[1])
		same(
			[(await place(Color.BLUE, left)).x, (await place(Color.BLUE, right)).x], [call[2], 80.0]
		)
		Impact.stop_all()
	Impact.play(make(ImpactRing, {color = Color.RED, width = 30.0, start_radius = 150.0}), target)
	for view in [left, right]:
		near(await place(Color.RED, view), Vector2(100, 100), 1.0)


func test_roll_turns_about_the_views_centre():
	sprite(Vector2.ZERO)
	sprite(Vector2(100, 0), Color.RED)
	add(Camera2D)
	Impact.play(steady(ImpactTilt, {angle = 0.3, bounces = 0}), null, BLOW)
	near(await place(), CENTER, 1.0)
	near(await place(Color.RED), CENTER + Vector2(100, 0).rotated(-0.3), 1.0)


func test_parallax_follows_by_its_scroll_scale_with_no_gap():
	add(Camera2D, {position = CENTER})
	var half = Vector2(0.5, 0.5)
	var period = Vector2(432, 324)
	var layers = [add(Parallax2D, {scroll_scale = half, repeat_size = period})]
	var background = add(ParallaxBackground)
	layers.append(add(ParallaxLayer, {motion_scale = half, motion_mirroring = period}, background))
	for layer in layers:
		add(ColorRect, {size = period, color = Color.GREEN}, layer)
		sprite(CENTER, Color.BLUE, layer)
		await frames(2)
		var plain = await shot()
		for way in [-1.0, 1.0]:
			Impact.play(push(TENTH * way))
			var image = await shot()
			var before = box(plain, Color.BLUE).get_center()
			near(box(image, Color.BLUE).get_center(), before + SHIFT * way / 2.0, 1.0, str(layer))
			same([image.get_pixel(0, 9), image.get_pixel(431, 9)], [Color.GREEN, Color.GREEN])
			Impact.stop_all()
		check(alike(await shot(), plain))
		layer.hide()


func test_pixel_art_shakes_by_whole_pixels_with_no_roll():
	sprite(Vector2(-50.3, 0.4))
	sprite(Vector2(50.4, 30.3), Color.RED)
	add(ShakeCamera2D, {whole_pixels = true})
	var apart = await place(Color.RED) - await place()
	Impact.play("critical_hit", null, {skip = [ImpactChromatic]})
	var places = {}
	for frame in 12:
		var image = await shot()
		var blue = box(image, Color.BLUE)
		var offset = Impact.get_view_overlay().offset
		same([offset, Impact.get_view_overlay().roll], [offset.round(), 0.0])
		places[blue.position] = true
		same(box(image, Color.RED).get_center() - blue.get_center(), apart)
	check(places.size() > 6)


func test_a_3d_camera_on_a_spring_arm_shakes_zooms_and_tilts():
	var paint = make(StandardMaterial3D, {shading_mode = 0, albedo_color = Color.BLUE})
	add(MeshInstance3D, {mesh = QuadMesh.new(), material_override = paint})
	var camera = add(Camera3D, {}, add(SpringArm3D, {spring_length = 5.0}))
	await frames(3)
	var plain = await shot()
	var size = box(plain, Color.BLUE).size
	var before = [camera.global_transform, camera.fov]
	Impact.play(push(TENTH))
	near(await place(), CENTER + SHIFT, 1.0)
	Impact.stop_all()
	Impact.play(steady(ImpactZoom, {amount = 0.5, attack = 0.0}))
	near((await seen()).size, size * 1.5, 2.0)
	Impact.stop_all()
	Impact.play(steady(ImpactTilt, {angle = PI / 4.0, bounces = 0}))
	near((await seen()).size, size * sqrt(2.0), 3.0)
	Impact.stop_all()
	Impact.shake(1.0)
	check(await place() != CENTER)
	same([camera.global_transform, camera.fov], before)
	Impact.stop_all()
	check(alike(await shot(), plain))
	Impact.play(make(ImpactRing, {color = Color.RED}), Vector3(2, 1, 0))
	near(await place(Color.RED), camera.unproject_position(Vector3(2, 1, 0)), 1.5)
