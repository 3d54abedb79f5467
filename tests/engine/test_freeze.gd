extends Case
## ImpactFreeze, which stops single nodes.


func floating():
	var ball = body(RigidBody2D, Vector2.ZERO)
	ball.gravity_scale = 0.0
	ball.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	return ball


func key(pressed):
	Input.parse_input_event(make(InputEventKey, {keycode = KEY_D, pressed = pressed}))


func test_a_frozen_actor_stays_solid_and_keeps_its_velocity():
	var ball = floating()
	ball.linear_velocity = Vector2(100, 0)
	var attacker = body(CharacterBody2D, Vector2(0, 200))
	var bullet = add(Node2D, {top_level = true}, attacker)
	await frames(2)
	var id = Impact.play(make(ImpactFreeze, {include_source = true}), ball, {source = attacker})
	await frames(2)
	var held = ball.position
	await frames(2)
	same([ball.position, attacker.can_process(), bullet.can_process()], [held, false, true])
	same(Engine.time_scale, 1.0)
	for actor in [ball, attacker]:
		var query = make(PhysicsPointQueryParameters2D, {position = actor.position})
		same(world.get_world_2d().direct_space_state.intersect_point(query).size(), 1)
	await Impact.wait(id)
	await frames(3)
	near(ball.linear_velocity, Vector2(100, 0), 0.01)
	check(ball.position.x > held.x)
	same([attacker.process_mode, attacker.disable_mode, bullet.process_mode], [0, 0, 0])


func test_an_impulse_around_a_parry_is_kept():
	for when in [-1, 0, 1, 3, 8]:
		var ball = floating()
		ball.linear_velocity = Vector2(-100, 0)
		await frames(2)
		if when < 0:
			ball.apply_central_impulse(Vector2(600, 0))
		var id = Impact.play("parry", ball)
		if when >= 0:
			await frames(when)
			ball.apply_central_impulse(Vector2(600, 0))
		await Impact.wait(id)
		await frames(3)
		near(ball.linear_velocity, Vector2(500, 0), 0.01, "%d frames after" % when)
		ball.free()
		await frames(30)


func test_a_frozen_body_does_not_fall_and_is_not_pushed():
	var ball = body(RigidBody2D, Vector2.ZERO)
	var bullet = floating()
	bullet.position = Vector2(-60, 0)
	bullet.linear_velocity = Vector2(300, 0)
	Impact.play(make(ImpactFreeze, {duration = 0.5}), ball)
	await frames(3)
	var held = ball.position
	await frames(24)
	same(ball.position, held)
	check(bullet.position.x < 0.0, "it is still solid")
	await frames(20)
	check(ball.position.y > held.y + 5.0 and ball.collision_mask == 1)


func test_a_key_released_during_a_freeze_is_seen_once():
	var seen = []
	var hero = each_frame(func(_delta): seen.append("process"))
	hero.on_tick = func(_delta): seen.append("tick")
	hero.on_input = func(event): seen.append(event.is_pressed())
	key(true)
	await frames(2)
	var id = Impact.play(make(ImpactFreeze, {duration = 0.2}), hero)
	await frames(2)
	seen.clear()
	key(false)
	await frames(4)
	same(seen, [false])
	await Impact.wait(id)
	await frames(2)
	same(seen.filter(func(one): return one is bool), [false])
	check("process" in seen and "tick" in seen)


func test_a_frozen_enemy_that_the_game_pools_stays_disabled():
	var enemy = sprite()
	var id = Impact.play("parry", enemy)
	await frames(2)
	check(not enemy.can_process())
	enemy.process_mode = PROCESS_MODE_DISABLED
	enemy.hide()
	await Impact.wait(id)
	await frames(2)
	same(enemy.process_mode, PROCESS_MODE_DISABLED)


func test_a_frozen_node_runs_in_no_frame_of_a_pause():
	var runs = []
	var enemy = each_frame(runs.append)
	enemy.on_tick = runs.append
	var id = Impact.play(make(ImpactFreeze, {duration = 0.2}), enemy)
	await frames(2)
	runs.clear()
	for paused in [true, false, true, false]:
		get_tree().paused = paused
		await frames(2)
	same(runs, [])
	await Impact.wait(id)
	await frames(2)
	check(runs.size() > 0 and enemy.process_mode == PROCESS_MODE_INHERIT)


func test_a_source_that_runs_in_a_pause_is_not_frozen_by_it():
	var hero = add(Node2D, {process_mode = PROCESS_MODE_ALWAYS})
	Impact.play(
		make(ImpactFreeze, {duration = 1.0, include_source = true}), sprite(), {source = hero}
	)
	for paused in [false, true, false]:
		get_tree().paused = paused
		await frames(2)
		same(hero.can_process(), paused)
