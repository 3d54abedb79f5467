extends Case


func flat_rig():
	var platform = body(AnimatableBody2D, Vector2(0, 100), Vector2(900, 20))
	var rider = body(CharacterBody2D, Vector2(0, 79))
	var bob = body(RigidBody2D, Vector2(100, -500))
	var hook = body(StaticBody2D, Vector2(0, -500))
	add(PinJoint2D, {position = hook.position, node_a = hook.get_path(), node_b = bob.get_path()})
	return [platform, rider, bob, Vector2(60, 0), Vector2(0, 50)]


func spatial_rig():
	var platform = solid(AnimatableBody3D, Vector3.ZERO, Vector3(90, 1, 9))
	var rider = solid(CharacterBody3D, Vector3(0, 1.01, 0), Vector3.ONE)
	var bob = solid(RigidBody3D, Vector3(3, 50, 0), Vector3.ONE)
	var hook = solid(StaticBody3D, Vector3(0, 50, 0), Vector3.ONE)
	add(PinJoint3D, {position = hook.position, node_a = hook.get_path(), node_b = bob.get_path()})
	return [platform, rider, bob, Vector3(3, 0, 0), Vector3(0, -2, 0)]


## The rider's and the pendulum's places after one second of game time.
func ride(rig, stops):
	var state = {time = 0.0}
	each_tick(
		func(delta):
			state.time += delta
			rig[0].position += rig[3] * delta
			rig[1].velocity = rig[4]
			rig[1].move_and_slide()
			check(rig[1].get_real_velocity().is_finite())
	)
	while state.time < 0.99:
		await get_tree().physics_frame
		if stops and not Impact.is_hit_stopped() and Engine.get_physics_frames() % 17 == 0:
			var id = Impact.hit_stop(0.1)
			if state.time > 0.5:
				get_tree().create_timer(0.04, true, false, true).timeout.connect(
					Impact.stop.bind(id)
				)
	var places = [rig[1].position, rig[2].position]
	await frames(10)
	for node in world.get_children():
		node.free()
	return places


func test_platforms_and_joints_move_on_as_if_never_frozen():
	for build in [flat_rig, spatial_rig]:
		await get_tree().physics_frame
		var plain = await ride(build.call(), false)
		await get_tree().physics_frame
		var frozen = await ride(build.call(), true)
		same(frozen, plain)


func test_unpausing_does_not_start_physics_in_a_freeze():
	var ball = body(RigidBody2D, Vector2.ZERO)
	Impact.hit_stop(1.0)
	await frames(3)
	get_tree().paused = true
	await frames(3)
	var before = ball.position
	get_tree().paused = false
	await frames(10)
	same(ball.position, before)


func test_an_area_that_is_made_after_an_explosion_finds_its_victims():
	for index in 5:
		body(CharacterBody2D, Vector2(index * 30, 0))
	await frames(2)
	Impact.play("explosion", Vector2.ZERO)
	var blast = body(Area2D, Vector2(60, 0), Vector2(200, 200))
	await get_tree().physics_frame
	await get_tree().physics_frame
	same(blast.get_overlapping_bodies().size(), 5)


func test_spikes_that_poll_take_the_same_lives():
	var lost = []
	for hurts in [false, true]:
		var hero = body(CharacterBody2D, Vector2.ZERO)
		var spikes = body(Area2D, Vector2.ZERO)
		lost.append(0)
		for tick in 30:
			await get_tree().physics_frame
			if spikes.overlaps_body(hero):
				lost[-1] += 1
				hero.position.x = 500
				if hurts:
					Impact.play("player_hurt", hero)
		hero.queue_free()
		spikes.queue_free()
		await frames(2)
	check(lost[0] > 0)
	same(lost[1], lost[0])


func test_knockback_waits_for_the_hit_stop():
	var target = sprite()
	Impact.hit_stop(0.2)
	Impact.play(make(ImpactKnockback, {move_body = true, distance = 50.0}), target, BLOW)
	await frames(12)
	same(target.position, CENTER)
	await frames(30)
	near(target.position, CENTER + Vector2(50, 0), 0.01)
