extends PictureCase

const RING = {color = Color.RED, radius = 50.0, start_radius = 50.0, width = 12.0, duration = 90.0}
const NUMBER = {color = Color.RED, size = 40.0, pop = 0.0, rise = 0.0, duration = 90.0}
const SPARKS = {color = Color.RED, end_color = Color.RED, size = 20.0, shape = 1, duration = 90.0}


func size_of_ring(at, properties = {}):
	Impact.play(make(ImpactRing, RING.merged(properties)), at)
	var found = await seen(Color.RED)
	Impact.stop_all()
	return found.size


func test_a_ring_has_a_size_in_the_world_and_can_lie_on_the_ground():
	camera_3d()
	near(await size_of_ring(Vector3.ZERO), Vector2.ONE * 2.24 * 42.2, 4.0)
	near(await size_of_ring(Vector3(0, 0, -5)), Vector2.ONE * 2.24 * 21.1, 4.0)
	var flat = await size_of_ring(Vector3(0, -1.5, 0), {flatten = 0.6})
	check(flat.x > 88.0 and flat.y > 20.0 and flat.y < 35.0, str(flat))
	ProjectSettings.set_setting("impact/world_scale_3d", 0.0)
	await frames(2)
	near(await size_of_ring(Vector3(0, 0, -40)), Vector2.ONE * 56.0, 3.0)
	ProjectSettings.set_setting("impact/world_scale_3d", 0.02)
	await frames(2)


func test_a_wall_hides_sparks_and_rings_but_not_numbers():
	camera_3d()
	quad(Vector3(0, 0, 2)).scale *= 20.0
	var wall = await shot()
	Impact.play(make(ImpactRing, RING), Vector3.ZERO)
	Impact.play(make(ImpactSparks, SPARKS.merged({speed = 100.0})), Vector3.ZERO)
	check(alike(await shot(), wall))
	check(Impact.get_stats().sparks > 0)
	Impact.play(make(ImpactDamageNumber, NUMBER), Vector3.ZERO, BLOW)
	check((await seen(Color.RED)).has_area())


func test_sparks_follow_the_blow_and_fall_along_minus_y():
	var camera = camera_3d()
	camera.rotation.z = PI
	var motion = {speed = 200.0, spread = 0.2, gravity = 600.0}
	Impact.play(
		make(ImpactSparks, SPARKS.merged(motion)), Vector3.ZERO, {direction = Vector3.RIGHT}
	)
	await frames(20)
	var offset = (await seen(Color.RED)).get_center() - CENTER
	check(offset.x < -10.0 and offset.y < -20.0, str(offset))


func test_a_number_stays_on_its_point_at_one_size_and_is_absent_behind_the_camera():
	var camera = camera_3d()
	var point = Vector3(1, 0, -20)
	Impact.play(make(ImpactDamageNumber, NUMBER), point, BLOW)
	var first = await seen(Color.RED)
	var offset = first.position - camera.unproject_position(point)
	camera.position = Vector3(3, 1, -16)
	camera.rotation.y = 0.3
	Impact.play(push(Vector2(0.1, 0.05)))
	var moved = await seen(Color.RED)
	near(moved.position, Impact.unproject_position(point) + offset, 1.5)
	same(moved.size, first.size)
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.set_projection(projection)
		camera.size = 20.0
		camera.rotation.y = 0.3
		check((await seen(Color.RED)).has_area())
		camera.rotation.y = 0.3 + PI
		check(not (await seen(Color.RED)).has_area())


func test_a_hit_lands_on_the_middle_of_what_is_drawn_and_its_number_over_the_top():
	camera_3d()
	var target = add(Node3D, {position = Vector3(0, -2, 0)})
	quad(Vector3(0, 1, 0), Color.BLUE, target).scale.y = 2.0
	var body_box = await seen()
	Impact.play(make(ImpactRing, RING), target)
	near((await seen(Color.RED)).get_center(), body_box.get_center(), 1.5)
	Impact.stop_all()
	Impact.play(make(ImpactDamageNumber, NUMBER), target, BLOW)
	near((await seen(Color.RED)).end.y, body_box.position.y - 14.0, 13.0)


func test_ten_thousand_sparks_take_the_draw_calls_of_ten():
	await configure("mix/enabled", false)
	camera_3d()
	var calls = []
	for bursts in [1, 1000]:
		for burst in bursts:
			Impact.play(make(ImpactSparks, {count = 10, size = 1.0}), Vector3(burst % 3, 0, 0))
		await shot()
		await shot()
		same(Impact.get_stats().sparks, bursts * 10)
		var kind = Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
		calls.append(get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, kind))
		Impact.stop_all()
	same(calls, [1, 1])
