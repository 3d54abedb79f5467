extends Case
## In a stop or a slow motion, the engine's time scale and tick rate stay the game's own.


func test_the_games_own_speed_comes_back():
	Engine.time_scale = 0.5
	await Impact.wait(Impact.hit_stop(0.1))
	same(Engine.time_scale, 0.5)
	for setter in [Engine.set_time_scale, Impact.set_game_time_scale]:
		Engine.time_scale = 0.5
		var id = Impact.hit_stop(0.1)
		await frames(2)
		setter.call(0.25)
		same(await track(2, scale), [0.0, 0.0], "the freeze holds")
		same(Impact.game_time_scale, 0.25)
		await Impact.wait(id)
		same(Engine.time_scale, 0.25)


func test_the_game_reads_its_own_values_everywhere():
	var seen = {}
	var read = func(_argument, where):
		var values = [Engine.time_scale, Engine.physics_ticks_per_second, Engine.physics_jitter_fix]
		seen[[where] + values] = true
	var hook = each_frame(read.bind("process"))
	hook.on_tick = read.bind("tick")
	hook.on_input = read.bind("input")
	body(RigidBody2D, Vector2.ZERO).can_sleep = false
	var space = world.get_world_2d().space
	var faller = PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_space(faller, space)
	PhysicsServer2D.body_set_force_integration_callback(faller, read.bind("physics"))
	for accumulates in [false, true]:
		Input.use_accumulated_input = accumulates
		Impact.hit_stop(0.1)
		Impact.slow_motion(0.3, 0.4)
		for frame in 40:
			press_key(KEY_A, frame % 2 == 0)
			if frame % 3 == 0:
				Input.flush_buffered_events()
			await frames(1)
			check(not Impact.is_hit_stopped() or scale() == 0.0, "input ends no stop")
	PhysicsServer2D.free_rid(faller)
	same(seen.size(), 4, str(seen.keys()))
	for where in ["process", "tick", "input", "physics"]:
		check(seen.has([where, 1.0, 60, 0.5]), where)


func test_no_script_gets_an_event_of_impacts():
	var events = []
	add(Hook, {on_input = events.append})
	var button = add(Button)
	button.grab_focus()
	button.gui_input.connect(events.append)
	await Impact.wait(Impact.hit_stop(0.1))
	await frames(20)
	same(events, [])


func test_the_game_works_on_its_scale_in_a_stop():
	var id = Impact.hit_stop(0.2)
	await frames(2)
	Engine.time_scale *= 0.5
	Engine.physics_ticks_per_second *= 2
	await Impact.wait(id)
	await frames(20)
	same([Engine.time_scale, scale(), get_physics_process_delta_time()], [0.5, 0.5, 0.5 / 120])


func test_a_pause_menu_saves_and_restores_the_scale_from_its_input():
	var menu = {}
	var toggle = func(event):
		if event.pressed:
			menu.saved = Engine.time_scale
		Engine.time_scale = menu.own if event.pressed else menu.saved
		get_tree().paused = event.pressed
	add(Hook, {on_input = toggle, process_mode = PROCESS_MODE_ALWAYS})
	for own in [1.0, 2.0]:
		menu.own = own
		var id = Impact.hit_stop(0.2)
		await frames(3)
		press_key(KEY_ESCAPE, true)
		await frames(6)
		var ticks = Engine.get_physics_frames()
		await frames(10)
		same([scale(), Engine.get_physics_frames() - ticks], [own, 10], "a pause has its ticks")
		press_key(KEY_ESCAPE, false)
		same(await track(3, scale), [0.0, 0.0, 0.0], "the stop goes on")
		await Impact.wait(id)
		await frames(20)
		same([Engine.time_scale, scale()], [1.0, 1.0])


func test_a_tween_of_the_scale_is_only_delayed():
	Impact.play("player_hurt", sprite())
	var tween = create_tween()
	tween.tween_property(Engine, "time_scale", 0.3, 0.5)
	var seen = await track(90, tween.is_running)
	near(seen.count(true) / 60.0, 0.9, 0.12)
	same(Engine.time_scale, 0.3)


func test_real_time_can_be_worked_out_from_delta():
	var seconds = []
	each_frame(func(delta): seconds.append(delta / Impact.effective_time_scale))
	Engine.time_scale = 0.5
	await frames(1)
	seconds.clear()
	Impact.hit_stop(0.1)
	await Impact.wait(Impact.slow_motion(0.3, 0.5))
	near(seconds.min(), 1.0 / 60.0, 1e-6)
	near(seconds.max(), 1.0 / 60.0, 1e-6)


func test_nothing_of_a_stop_is_left_in_the_engine():
	var count = func():
		var signals = [get_tree().physics_frame, get_tree().root.window_input]
		return (
			[XRServer.get_interface_count()] + signals.map(func(one): return one.get_connections())
		)
	var before = count.call()
	await Impact.wait(Impact.hit_stop(1.2))
	await frames(20)
	same(count.call(), before)
