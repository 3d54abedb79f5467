extends PictureCase
## At 30 ticks and 144 frames a second.


func _ready():
	Engine.physics_ticks_per_second = 30
	get_tree().physics_interpolation = true


func test_shake_shows_on_the_first_frame_and_changes_on_each():
	sprite(Vector2.ZERO)
	add(Camera2D, {process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS})
	await frames(10)
	var last = await shot()
	Impact.shake(1.0)
	for frame in 20:
		var image = await shot()
		check(not alike(image, last))
		near(box(image, Color.BLUE).get_center(), CENTER + Impact.get_view_overlay().offset, 1.0)
		last = image


func test_an_overlay_is_exact_on_a_moving_node():
	var target = sprite(Vector2(50, 100))
	var twin = sprite(Vector2(50, 200), Color.RED)
	each_tick(
		func(delta):
			target.position.x += 300.0 * delta
			twin.position.x += 300.0 * delta
	)
	await frames(12)
	Impact.play(make(ImpactJitter, {distance = 20.0}), target)
	Impact.squash(target)
	var start = target.position
	for frame in 70:
		var image = await shot()
		# Until a tick, Impact can't know where the engine draws the node. The squash's pivot is
		# off by up to that tick's 10 pixels, and the squash scales this by 0.3.
		var slack = 3.0 if target.position == start else 0.0
		var shift = Impact.get_node_overlay(target).transform.origin + Vector2(0, -100)
		near(
			box(image, Color.BLUE).get_center(),
			box(image, Color.RED).get_center() + shift,
			1.5 + slack
		)
	check(is_clear())


func test_a_moving_3d_camera_keeps_its_interpolation():
	var paint = make(StandardMaterial3D, {shading_mode = 0, albedo_color = Color.BLUE})
	var rig = add(Node3D)
	add(MeshInstance3D, {mesh = QuadMesh.new(), material_override = paint}, rig)
	add(Camera3D, {position = Vector3(0, 0, 5)}, rig)
	each_tick(func(delta): rig.position.x += 20.0 * delta)
	await frames(12)
	await shot()
	Impact.play(push(Vector2(0, 0.1)))
	for frame in 12:
		near((await seen()).get_center(), CENTER + Vector2(0, -32.4), 1.0)
	Impact.stop_all()
	for frame in 6:
		near((await seen()).get_center(), CENTER, 1.0)


func test_a_3d_overlay_is_exact_on_a_moving_node():
	camera_3d().set_orthogonal(324.0 / 42.2, 0.05, 99.0)
	var rig = add(Node3D, {position = Vector3(-3, 0, 0)})
	var target = add(Node3D, {}, rig)
	quad(Vector3.ZERO, Color.BLUE, target)
	quad(Vector3(0, 2, 0), Color.RED, rig)
	each_tick(func(delta): rig.position.x += 8.0 * delta)
	await frames(12)
	await shot()
	Impact.play(make(ImpactJitter, {distance = 20.0, angle = 0.0}), target)
	for frame in 70:
		var image = await shot()
		var shift = Impact.get_node_overlay(target).transform.origin.x * 42.2
		near(
			box(image, Color.BLUE).get_center().x, box(image, Color.RED).get_center().x + shift, 2.0
		)
	check(is_clear())


func test_a_camera_without_interpolation_stays_smooth_on_an_interpolated_body():
	var rig = add(Node3D)
	quad(Vector3.ZERO, Color.BLUE, rig)
	var camera = camera_3d(rig)
	camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	quad(Vector3(1, -1, -4), Color.RED, camera)
	each_tick(func(delta): rig.position.x += 20.0 * delta)
	await frames(12)
	var weapon = await seen(Color.RED)
	Impact.play(push(Vector2(0, 0.1)))
	for frame in 12:
		var image = await shot()
		near(box(image, Color.BLUE).get_center(), CENTER + Vector2(0, -32.4), 1.0)
		near(box(image, Color.RED).position, weapon.position, 1.0)
	Impact.stop_all()
	for frame in 6:
		near((await seen()).get_center(), CENTER, 1.0)


func test_nothing_jumps_in_a_stop_or_after_it():
	# The engine turns its jitter fix off in a project that has interpolation from its start.
	var jitter_fix = Engine.physics_jitter_fix
	Engine.physics_jitter_fix = 0.0
	var runner = sprite(Vector2(30, 99))
	var smoothed = {position = CENTER, position_smoothing_enabled = true, process_callback = 0}
	var camera = add(Camera2D, smoothed)
	each_tick(
		func(_delta):
			runner.position.x += 10.0
			camera.position.x -= 2.0
	)
	await frames(12)
	var places = []
	for frame in 130:
		if frame in [9, 61, 100]:
			Impact.hit_stop(0.01 if frame == 100 else 0.15)
		places.append((await seen()).position.x)
	var steps = range(1, places.size()).map(func(at): return places[at] - places[at - 1])
	check(steps.min() >= 0.0 and steps.max() <= 5.0, str(steps))
	check(steps.count(0.0) > 30, "it stands still in the stops")
	Engine.physics_jitter_fix = jitter_fix
