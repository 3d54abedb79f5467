extends Case
## A hit-stop only delays the game, at each frame rate. Each scene runs with and without stops.

const TICKS = 70


## Ordinary game code that acts once a tick. Returns a function that gives its state.
func build_scene():
	var slider = body(CharacterBody2D, Vector2(0, -900))
	slider.velocity = Vector2(600, 0)
	var jumper = body(CharacterBody2D, Vector2(0, -700))
	jumper.velocity = Vector2(0, -480)
	var hoverer = body(RigidBody2D, Vector2(300, -700))
	var platform = body(AnimatableBody2D, Vector2(0, 100), Vector2(900, 20))
	var rider = body(CharacterBody2D, Vector2(0, 79))
	var bob = solid(RigidBody3D, Vector3(3, 50, 0))
	var hook = solid(StaticBody3D, Vector3(0, 50, 0))
	add(PinJoint3D, {position = hook.position, node_a = hook.get_path(), node_b = bob.get_path()})
	var hitbox = body(Area2D, Vector2(0, 79))
	var seen = {hits = 0, timer = 0}
	var timer = add(Timer, {wait_time = 0.11, process_callback = Timer.TIMER_PROCESS_PHYSICS})
	timer.timeout.connect(func(): seen.timer += 1)
	timer.start()
	hitbox.body_entered.connect(
		func(_body): seen.entered = [Engine.time_scale, Engine.physics_ticks_per_second]
	)
	return func(tick, delta):
		slider.velocity = slider.velocity.lerp(Vector2.ZERO, 0.2)
		jumper.velocity.y += 20
		hoverer.apply_central_force(Vector2(0, -980))
		platform.position.x += 60 * delta
		rider.velocity = Vector2(0, 50)
		for mover in [slider, jumper, rider]:
			mover.move_and_slide()
		hitbox.position = rider.position if tick % 9 < 3 else Vector2(900, 900)
		seen.hits += int(hitbox.overlaps_body(rider))
		var places = [slider, jumper, hoverer, rider, bob].map(func(node): return node.position)
		return places + [delta, seen.duplicate()]


## The scene's state on each tick. on_tick gets the tick's number.
func play_scene(on_tick):
	await get_tree().physics_frame
	var step = build_scene()
	var states = []
	var first = Engine.get_physics_frames()
	each_tick(
		func(delta):
			if Engine.get_physics_frames() > first and states.size() < TICKS:
				check(not Impact.is_hit_stopped(), "a tick in a stop")
				states.append(step.call(states.size(), delta))
				on_tick.call(states.size())
	)
	while states.size() < TICKS:
		await frames(1)
	await frames(30)
	for node in world.get_children():
		node.free()
	return states


func runs_as_without(on_tick, what):
	var plain = await play_scene(func(_tick): pass)
	var stopped = await play_scene(on_tick)
	var differing = range(TICKS).filter(func(tick): return plain[tick] != stopped[tick])
	for tick in differing.slice(0, 1):
		same(stopped[tick], plain[tick], "%s, tick %d" % [what, tick])


func test_the_game_runs_tick_for_tick_as_without_stops():
	var stop = func(tick):
		if tick % 7 == 1:
			Impact.hit_stop(0.001 + tick * 0.004)
	for interpolates in [false, true]:
		get_tree().physics_interpolation = interpolates
		for speed in [[30, 1.0], [60, 1.0], [60, 0.5], [144, 1.7]]:
			Engine.physics_ticks_per_second = speed[0]
			Engine.time_scale = speed[1]
			await runs_as_without(stop, str(interpolates, speed))


func test_stops_of_several_seconds_and_held_ones():
	var stop = func(tick):
		if tick in [5, 30]:
			Impact.hit_stop(0.97 if tick == 5 else 2.6)
		elif tick == 50:
			var id = Impact.hold(ImpactHitStop.new())
			await get_tree().create_timer(3.3, true, false, true).timeout
			Impact.release(id)
	for interpolates in [false, true]:
		get_tree().physics_interpolation = interpolates
		await runs_as_without(stop, str(interpolates))


func test_slow_motion_is_exact_under_interpolation():
	get_tree().physics_interpolation = true
	var slow = func(tick):
		if tick % 25 == 2:
			Impact.slow_motion(0.15, 1.0)
	await runs_as_without(slow, "slow motion")
	var ticks = Engine.get_physics_frames()
	var steady = {time_scale = 0.25, attack = 0.0, release = 0.0, duration = 2.0}
	await Impact.wait(Impact.play(make(ImpactSlowMotion, steady)))
	near(Engine.get_physics_frames() - ticks, 30, 2)


func test_process_gets_as_much_time_as_the_ticks():
	var sums = {process = 0.0, ticks = 0.0}
	each_frame(func(delta): sums.process += delta)
	each_tick(func(delta): sums.ticks += delta)
	await frames(20)
	var gap = sums.process - sums.ticks
	for index in 20:
		await Impact.wait(Impact.hit_stop(0.02 + index * 0.013))
		await frames(15)
	near(sums.process - sums.ticks, gap, 1.5 / 60.0)


func test_a_press_in_a_stop_is_seen_once_by_the_first_tick_after_it():
	var seen = []
	var look = func(_delta, where):
		if Input.is_action_just_pressed("ui_accept"):
			seen.append(where + " press")
		if Input.is_action_just_released("ui_accept"):
			seen.append(where + " release")
	each_frame(look.bind("process"))
	each_tick(look.bind("tick"))
	for seconds in [0.3, 2.5]:
		for is_tap in [true, false]:
			var id = Impact.hit_stop(seconds)
			await frames(2)
			for pressed in [true, false] if is_tap else [true]:
				press_key(KEY_ENTER, pressed)
				await frames(2)
			await Impact.wait(id)
			same(seen, ["process press", "process release"] if is_tap else ["process press"])
			seen.clear()
			await get_tree().physics_frame
			await get_tree().physics_frame
			same(seen, ["tick press", "tick release"] if is_tap else ["tick press"], str(seconds))
			same(Input.is_action_pressed("ui_accept"), not is_tap)
			press_key(KEY_ENTER, false)
			await frames(20)
			check(not Input.is_action_pressed("ui_accept"))
			seen.clear()


func test_held_keys_and_sticks_read_true_through_a_long_stop():
	var tilt = func(value):
		Input.parse_input_event(make(InputEventJoypadMotion, {axis = 0, axis_value = value}))
	var held = []
	var field = add(LineEdit)
	field.grab_focus()
	var id = Impact.hit_stop(2.3)
	await frames(2)
	tilt.call(1.0)
	press_key(KEY_ENTER, true)
	Input.parse_input_event(
		make(InputEventKey, {keycode = KEY_SPACE, unicode = 32, pressed = true})
	)
	await frames(2)
	var typed = field.text
	each_frame(func(_delta): held.append(Input.is_action_pressed("ui_accept")))
	await Impact.wait(id)
	await frames(9)
	tilt.call(0.75)
	press_key(KEY_ENTER, false)
	await frames(3)
	same([held.count(false), field.text], [0, typed])
	near(Input.get_action_strength("ui_right"), 0.5, 0.2)
	tilt.call(0.0)
	press_key(KEY_SPACE, false)
	await frames(3)
	check(not Input.is_anything_pressed())
