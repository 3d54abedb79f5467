extends Case
## ImpactFreeze, which stops single nodes.


func floating():
	var ball = body(RigidBody2D, Vector2.ZERO)
	ball.gravity_scale = 0.0
	ball.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	return ball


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
	same([ball.position, Impact.is_frozen(attacker), Impact.is_frozen(bullet)], [held, true, false])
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
	press_key(KEY_D, true)
	await frames(2)
	var id = Impact.play(make(ImpactFreeze, {duration = 0.2}), hero)
	await frames(2)
	seen.clear()
	press_key(KEY_D, false)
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
	check(Impact.is_frozen(enemy))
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
		same(Impact.is_frozen(hero), not paused)


func test_copies_and_saves_of_a_frozen_node_run():
	var enemy = add(Hook)
	var id = Impact.play("parry", enemy)
	await frames(3)
	var made = {}
	var copy = func(_delta):
		if made.is_empty():
			check(
				Impact.is_frozen(enemy) and enemy.is_processing() and enemy.is_physics_processing()
			)
			var packed = PackedScene.new()
			packed.pack(enemy)
			made.merge(
				{nodes = [enemy.duplicate(), packed.instantiate()], mode = enemy.process_mode}
			)
			enemy.process_mode = PROCESS_MODE_DISABLED
	each_frame(copy, -100)
	await Impact.wait(id)
	await frames(30)
	enemy.process_mode = made.mode
	for node in made.nodes:
		world.add_child(node)
	for node in made.nodes + [enemy]:
		var runs = []
		node.on_process = runs.append
		await frames(3)
		same(runs.size(), 3)


func test_the_games_switches_on_a_frozen_node_stand():
	var runs = []
	var enemy = each_tick(runs.append)
	enemy.set_process(false)
	var id = Impact.play(make(ImpactFreeze, {duration = 0.2}), enemy)
	await frames(2)
	runs.clear()
	each_tick(func(_delta): enemy.set_physics_process(false))
	enemy.on_process = func(_delta): runs.append("process")
	enemy.set_process(true)
	await frames(5)
	same(runs, [])
	await Impact.wait(id)
	await frames(3)
	check(runs.size() > 0 and runs.count("process") == runs.size())


func test_all_that_moves_under_a_frozen_node_stops():
	var enemy = add(Node2D, {name = "Enemy"})
	var other = add(Node2D, {name = "Enemy"}, add(Node2D))
	var timer = add(Timer, {wait_time = 9.0, autostart = true}, enemy)
	var threaded = add(Hook, {process_thread_group = PROCESS_THREAD_GROUP_MAIN_THREAD}, enemy)
	var counts = [0, 0]
	threaded.on_process = func(_delta): counts[0] += 1
	var agent = add(NavigationAgent2D, {avoidance_enabled = true, velocity = Vector2.ONE}, enemy)
	agent.target_position = Vector2(99, 0)
	agent.velocity_computed.connect(func(_velocity): counts[1] += 1)
	for node in [enemy, other]:
		node.create_tween().tween_property(node, "position:x", 900.0, 9.0)
	var on_ticks = enemy.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	on_ticks.tween_property(enemy, "position:y", 900.0, 9.0)
	var read = func(): return [enemy.position.x, enemy.position.y, timer.time_left] + counts
	await frames(3)
	var id = Impact.play(make(ImpactFreeze, {duration = 0.3}), enemy)
	await frames(2)
	var held = read.call()
	await frames(10)
	same([read.call(), enemy.process_mode], [held, PROCESS_MODE_INHERIT])
	check(other.position.x > enemy.position.x + 15.0, "a node of the same name goes on")
	await Impact.wait(id)
	await frames(3)
	# In an engine without the navigation module, the agent never moves.
	for index in held.size() - int(not agent.get_rid().is_valid()):
		check(read.call()[index] != held[index], str(index))


func test_a_frozen_body_is_turned_round_from_any_callback():
	for phase in [get_tree().process_frame, get_tree().physics_frame]:
		var ball = floating()
		ball.linear_velocity = Vector2(300, 0)
		await frames(2)
		var id = Impact.play(make(ImpactFreeze, {duration = 0.2}), ball)
		await frames(4)
		await phase
		same(ball.linear_velocity, Vector2(300, 0))
		ball.linear_velocity = -ball.linear_velocity
		await Impact.wait(id)
		await frames(3)
		near(ball.linear_velocity, Vector2(-300, 0), 0.01)
		ball.free()


func test_a_frozen_hero_that_polls_sees_each_change_once_and_an_enemy_stays_still():
	var code = """extends Node2D
var seen = []
var runs = 0
func _physics_process(_delta):
	runs += 1
	%s"""
	var polls = "if Input.is_action_just_released('ui_accept'): seen.append('release')"
	var hero = add(script(code % polls))
	var controls = add(
		script("extends Node\nfunc let_go(): return Input.is_action_just_released('ui_accept')")
	)
	var helped = add(script(code % "if controls.let_go(): seen.append('release')\nvar controls"))
	helped.controls = controls
	Impact.play(make(ImpactFreeze, {duration = 0.5}), helped)
	var bystander = add(hero.get_script())
	var enemy = add(script(code % "pass"))
	press_key(KEY_ENTER, true)
	await frames(2)
	var freeze = make(ImpactFreeze, {duration = 0.5, include_source = true})
	var id = Impact.play(freeze, enemy, {source = hero})
	await frames(2)
	var runs = [hero.runs, enemy.runs]
	press_key(KEY_ENTER, false)
	await frames(10)
	same([hero.runs, enemy.runs], [runs[0] + 1, runs[1]])
	await Impact.wait(id)
	await frames(3)
	same([hero.seen, bystander.seen, helped.seen], [["release"], ["release"], ["release"]])


func test_forces_on_a_frozen_body_do_not_pile_up():
	var bodies = [body(RigidBody2D, Vector2.ZERO), solid(RigidBody3D, Vector3.ZERO)]
	var blow = func(_delta):
		bodies[0].apply_central_force(Vector2(0, -980))
		bodies[1].apply_central_force(Vector3(0, 9.8, 0))
	each_tick(blow)
	await frames(3)
	var speeds = bodies.map(func(one): return one.linear_velocity.y)
	for one in bodies:
		Impact.play(make(ImpactFreeze, {duration = 0.8, max_per_frame = 0}), one)
	await frames(55)
	near(bodies[0].linear_velocity.y, speeds[0], 1.0)
	near(bodies[1].linear_velocity.y, speeds[1], 0.01)


func test_a_copy_from_a_tweens_callback_runs():
	var enemy = add(Hook, {name = "Enemy"})
	enemy.create_tween().tween_interval(9.0)
	Impact.play(make(ImpactFreeze, {duration = 0.5}), enemy)
	await create_tween().tween_interval(0.1).finished
	same([enemy.name, enemy.process_mode], [&"Enemy", PROCESS_MODE_INHERIT])


func test_a_frozen_body_is_turned_round_from_a_signal_with_two_ticks_a_frame():
	Engine.physics_ticks_per_second = 120
	for wait in [1, 2]:
		var ball = floating()
		ball.linear_velocity = Vector2(300, 0)
		await frames(2)
		var id = Impact.play(make(ImpactFreeze, {duration = 0.3}), ball)
		await frames(3)
		for tick in wait:
			await get_tree().physics_frame
		var shield = body(Area2D, ball.position)
		shield.body_entered.connect(func(one): one.linear_velocity *= -1)
		await Impact.wait(id)
		await frames(3)
		near(ball.linear_velocity, Vector2(-300, 0), 0.01)
		shield.free()
		ball.free()
