extends Case


func test_a_hit_stop_lasts_its_time_and_signals_once():
	var signals = []
	Impact.hit_stop_started.connect(signals.append.bind("started"), CONNECT_ONE_SHOT)
	Impact.hit_stop_ended.connect(signals.append.bind("ended"), CONNECT_ONE_SHOT)
	Impact.hit_stop(0.1)
	same(Engine.time_scale, 1.0, "play itself writes nothing")
	same((await track(12, Impact.is_hit_stopped)).count(true), 6)
	same(signals, ["started", "ended"])
	check(is_clear())


func test_the_shortest_hit_stop_holds_one_frame():
	Impact.hit_stop(0.0001)
	var seen = await track(6, scale)
	same([seen[0], seen.count(0.0), seen[-1]], [0.0, 1, 1.0])


func test_the_real_clock_counts_real_time():
	Impact.clock = ImpactServer.CLOCK_REAL
	Engine.time_scale = 0.25
	var started = Time.get_ticks_usec()
	var id = Impact.hit_stop(0.1)
	# By the time that the passes have seen, not that which they took: a slow machine can't fail.
	var passes = []
	each_frame(func(_delta): passes.append(Time.get_ticks_usec()), Impact.process_priority + 1)
	while Impact.is_playing(id):
		OS.delay_msec(2)
		await frames(1)
	check(Time.get_ticks_usec() - started >= 99_000)
	var counted = 0
	for index in range(1, passes.size() - 2):
		counted += mini(passes[index] - passes[index - 1], 20_000)
	check(counted < 125_000, "it went on for %d microseconds" % counted)


func test_overlaps_each_end_on_their_own_time():
	var slow = {time_scale = 0.5, attack = 0.0, release = 0.0, duration = 0.5}
	Impact.play(make(ImpactSlowMotion, slow))
	Impact.hit_stop(0.2)
	await frames(2)
	Impact.hit_stop(0.05)
	var seen = await track(40, scale)
	same([seen.count(0.0), seen.rfind(0.5), seen[-1]], [10, 27, 1.0])


func test_slow_motion_eases_down_and_back():
	Impact.slow_motion(0.2, 1.0)
	var seen = await track(62, scale)
	check(seen[2] < 1.0 and seen[2] > 0.2 and seen[50] > 0.2 and seen[50] < 1.0)
	same([seen[20], seen[-1]], [0.2, 1.0])


func test_a_game_that_needs_its_ticks_crawls():
	await configure("hit_stop/stop_physics", false)
	var deltas = []
	var ball = body(RigidBody2D, Vector2.ZERO)
	var id = Impact.hit_stop(0.2)
	await frames(1)
	var height = ball.position.y
	each_tick(deltas.append)
	await Impact.wait(id)
	same(deltas.size(), 11)
	near(deltas.max(), 0.05 / 60.0, 1e-9)
	check(ball.position.y > height, "physics runs")


func test_a_hitch_swallows_neither_flash_nor_freeze():
	Impact.clock = ImpactServer.CLOCK_REAL
	var target = sprite()
	Impact.play("heavy_hit", target)
	for frame in 2:
		OS.delay_msec(300)
		await frames(1)
		same([Impact.get_node_overlay(target).flash.a, Impact.is_hit_stopped()], [1.0, true])


func test_a_pause_holds_and_hides_everything():
	var target = sprite()
	Impact.play("heavy_hit", target)
	await frames(2)
	var trauma = Impact.get_view_overlay().trauma
	get_tree().paused = true
	await frames(60)
	same(scale(), 1.0)
	same(Impact.get_view_overlay().transform, Transform2D.IDENTITY)
	same(Impact.get_node_overlay(target).flash.a, 0.0)
	same(Input.get_joy_vibration_strength(0), Vector2.ZERO)
	get_tree().paused = false
	await frames(1)
	near(Impact.get_view_overlay().trauma, trauma, 0.03)
	check(Impact.is_hit_stopped() and Impact.get_node_overlay(target).flash.a > 0.9)
	check(Input.get_joy_vibration_strength(0).y > 0.0)


func test_what_plays_through_a_pause():
	var held = Impact.squash(sprite())
	var asked = Impact.play(ImpactSquash.new(), sprite(), {ignore_pause = true})
	get_tree().paused = true
	var button = add(Button, {process_mode = PROCESS_MODE_ALWAYS})
	var ids = [held, asked, Impact.play("button_press", button), Impact.shake()]
	await frames(60)
	same(ids.map(Impact.is_playing), [true, false, false, false])


func test_slow_motion_runs_through_a_pause_that_it_began_in():
	get_tree().paused = true
	Impact.slow_motion(0.3, 1.0)
	await frames(20)
	RenderingServer.force_draw(false)
	same(scale(), 0.3)


func test_stops_on_two_servers_give_the_games_scale_back():
	Engine.time_scale = 0.5
	var second = add(Impact.get_script())
	second.clock = ImpactServer.CLOCK_FRAME
	for servers in [[Impact, second], [second, Impact]]:
		servers[0].hit_stop(0.1)
		await frames(3)
		servers[1].hit_stop(0.1)
		same((await track(12, scale)).count(0.0), 6)
		same(Engine.time_scale, 0.5)


func test_leaving_the_tree_restores_all():
	var target = sprite()
	Impact.play("parry", target)
	await frames(2)
	get_tree().root.remove_child(Impact)
	same([Impact.is_frozen(target), (await track(6, scale))[-1]], [false, 1.0])
	same(Impact.play("parry"), 0)
	warned("outside the scene tree")
	get_tree().root.add_child(Impact)
	await Impact.wait(Impact.play("parry", target))
	check(is_clear())


func test_twenty_small_hits_a_second_stay_playable():
	var target = sprite()
	for recipe in ["light_hit", "enemy_death"]:
		var frozen = 0
		var trauma = 0.0
		for frame in 600:
			if frame % 3 == 0:
				Impact.play(recipe, target)
			await frames(1)
			frozen += int(Impact.is_hit_stopped())
			trauma = maxf(trauma, Impact.get_view_overlay().trauma)
		check(frozen > 0 and frozen < 90, "%s froze %d of 600 frames" % [recipe, frozen])
		check(trauma > 0.0 and trauma < 0.5, "%s reached %f" % [recipe, trauma])
