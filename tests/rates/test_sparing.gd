extends Case
## Slow motion that spares a node, at each frame rate.

const HERO = """extends CharacterBody2D
var shots = 0
var aims = 0
var seconds = 0.0
var speed = 300.0
var on_step = func(): pass
func _process(delta):
	seconds += delta
	aims += int(Input.is_action_just_pressed("ui_accept"))
func _physics_process(delta):
	velocity = Vector2(speed, velocity.y + 980.0 * delta)
	if Input.is_action_just_pressed("ui_accept"):
		shots += 1
		velocity.y = -400.0
	move_and_slide()
	on_step.call()
"""


func hero():
	body(StaticBody2D, Vector2(0, 60), Vector2(20000, 100))
	var made = add(script(HERO))
	add(CollisionShape2D, {shape = make(RectangleShape2D, {size = Vector2(20, 20)})}, made)
	return made


func slow(values = {}):
	var usual = {time_scale = 0.25, spare = ImpactSlowMotion.SPARE_TARGET, attack = 0.0}
	return make(ImpactSlowMotion, values.merged(usual))


## Waits for this many real seconds, and calls `each` after every frame.
func wait(seconds, each = func(): pass):
	while seconds > 1e-4:
		await frames(1)
		seconds -= get_process_delta_time() / Impact.effective_time_scale
		each.call()


func press(is_down):
	Input.parse_input_event(make(InputEventAction, {action = "ui_accept", pressed = is_down}))


## The length of a run of two seconds, and the height of a jump in it.
func run_and_jump(player):
	var start = player.position
	var heights = []
	press(true)
	await wait(2.0, func(): heights.append(start.y - player.position.y))
	press(false)
	await wait(0.1)
	return Vector2(player.position.x - start.x, heights.max())


func test_bullet_time_leaves_the_run_and_the_jump_and_one_press_acts_once():
	for interpolates in [false, true]:
		get_tree().physics_interpolation = interpolates
		var player = hero()
		var clock = add(Timer, {wait_time = 100.0, autostart = true})
		await wait(0.2)
		var plain = await run_and_jump(player)
		var id = Impact.hold("bullet_time", player)
		await wait(0.3)
		var before = [clock.time_left, player.seconds]
		var spared = await run_and_jump(player)
		near(spared / plain, Vector2.ONE, 0.05)
		near(before[0] - clock.time_left, 0.525, 0.03, "the world")
		near(player.seconds - before[1], 2.1, 0.06, "_process")
		same([player.shots, player.aims], [2, 2])
		Impact.release(id)
		await wait(0.6)
		same([Impact.effective_time_scale, AudioServer.playback_speed_scale], [1.0, 1.0])
		player.free()


func test_a_spared_node_moves_evenly_while_the_slow_motion_eases_in_and_out():
	var player = hero()
	var places = []
	add(
		Hook,
		{on_tick = func(_delta): places.append(player.position.x), process_physics_priority = 9}
	)
	Impact.play(slow({time_scale = 0.13, attack = 0.4, release = 0.4, duration = 1.0}), player)
	await wait(1.2)
	var strides = range(1, places.size()).map(func(at): return places[at] - places[at - 1])
	near(Vector2(strides.min(), strides.max()), Vector2(5, 5), 0.01)
	near(strides.size(), 72, 3)


func test_timers_animations_tweens_particles_and_rigid_bodies_keep_up():
	var root = add(Node2D, {name = "Spared"})
	root.add_to_group("impact_real_time")
	Impact.hold(slow({spare = ImpactSlowMotion.SPARE_NONE}))
	await wait(0.1)
	var timer = add(Timer, {wait_time = 9.0, autostart = true}, root)
	var library = AnimationLibrary.new()
	library.add_animation("walk", make(Animation, {length = 9.0}))
	var animation = add(AnimationPlayer, {}, root)
	animation.add_animation_library("", library)
	animation.play("walk")
	var tweens = range(4).map(func(_index): return root.create_tween())
	tweens[1].set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tweens[2].set_ignore_time_scale()
	tweens[3].set_speed_scale(2.0)
	tweens.append(world.create_tween())
	tweens.map(func(tween): return tween.tween_interval(9.0))
	var stones = [body(RigidBody2D, Vector2.ZERO), solid(RigidBody3D, Vector3.ZERO)]
	for stone in stones:
		stone.reparent(root)
	var left_out = add(Timer, {wait_time = 9.0, autostart = true}, root)
	left_out.add_to_group("impact_ignore")
	var particles = add(GPUParticles2D, {}, root)
	var speeds = []
	var read_speed = func(): speeds.append(particles.speed_scale)
	RenderingServer.frame_pre_draw.connect(read_speed)
	await wait(1.0)
	RenderingServer.frame_pre_draw.disconnect(read_speed)
	near(Vector2(9.0 - timer.time_left, animation.current_animation_position), Vector2.ONE, 0.06)
	for index in 5:
		near(tweens[index].get_total_elapsed_time(), [1, 1, 1, 2, 0.25][index], 0.13, str(index))
	near(Vector2(stones[0].position.y / 474.0, stones[1].position.y / -4.74), Vector2.ONE, 0.12)
	near(9.0 - left_out.time_left, 0.25, 0.03)
	same([speeds[-1], particles.speed_scale], [4.0, 1.0])


func test_a_stop_a_freeze_and_a_pause_still_hold_a_spared_node():
	var player = hero()
	# A freeze is skipped on a target that is far out of view.
	add(Camera2D, {}, player)
	Impact.hold(slow({spare = ImpactSlowMotion.SPARE_SOURCE}), null, {source = player})
	for way in [ImpactHitStop.new(), ImpactFreeze.new(), null]:
		var id = Impact.hold(way, player) if way else 0
		get_tree().paused = not way
		await frames(4)
		var held_at = player.position
		await frames(12)
		same(player.position, held_at, str(way))
		Impact.stop(id)
		get_tree().paused = false
		await frames(6)
		await wait(0.2)
		held_at = player.position
		await wait(0.5)
		near(player.position.x - held_at.x, 150.0, 11.0, "after %s" % way)


func test_a_node_may_be_freed_or_moved_in_its_extra_steps():
	for way in ["queue_free", "free", "reparent", "remove"]:
		var root = add(Node2D)
		var player = hero()
		player.reparent(root)
		add(Hook, {name = "Other", on_tick = func(_delta): pass}, root)
		Impact.hold(slow(), root)
		await wait(0.1)
		var steps = []
		var meddle = func():
			steps.append(Engine.get_physics_frames())
			if steps.size() == 1:
				match way:
					"queue_free":
						root.queue_free()
					"free":
						root.get_node("Other").free()
					"reparent":
						player.reparent(world)
					"remove":
						root.remove_child(player)
		player.on_step = meddle
		await wait(0.1)
		# The engine's own step comes after the extra ones.
		same(steps.count(steps[0]), {queue_free = 2, free = 4, reparent = 1, remove = 1}[way], way)
		Impact.stop_all()
		for node in [player, root]:
			if is_instance_valid(node):
				node.free()


func test_a_spared_body_stays_on_a_slowed_platform():
	var platform = body(AnimatableBody2D, Vector2(0, -80), Vector2(400, 20))
	each_tick(func(delta): platform.position.x += 100.0 * delta)
	var player = hero()
	player.speed = 0.0
	player.position.y = -101.0
	await wait(0.3)
	Impact.hold(slow(), player)
	await wait(0.2)
	var offset = player.position.x - platform.position.x
	await wait(1.0)
	near(player.position.x - platform.position.x, offset, 1.0)
	same(player.platform_floor_layers, 0xFFFFFFFF)


func test_past_the_most_steps_a_spared_node_slows_too():
	var player = hero()
	Impact.hold(slow({time_scale = 1.0 / 64.0}), player)
	await wait(0.1)
	var start = player.position.x
	await wait(0.5)
	near(player.position.x - start, 75.0, 6.0)


func test_sound_drops_with_the_slow_motion_and_the_games_speed_and_music_stand():
	var music = add(AudioStreamPlayer, {pitch_scale = 1.5})
	music.add_to_group("impact_real_time")
	AudioServer.playback_speed_scale = 0.8
	Impact.hold(slow({lower_pitch = 0.5}))
	await frames(3)
	var saved = AudioServer.playback_speed_scale
	near(Vector2(saved, saved * music.pitch_scale), Vector2(0.4, 1.2), 0.001)
	AudioServer.playback_speed_scale = 2.0
	await frames(2)
	near(AudioServer.playback_speed_scale, 1.0, 0.001, "the game's new speed")
	AudioServer.playback_speed_scale = saved
	await frames(2)
	Impact.stop_all()
	await frames(2)
	near(Vector2(AudioServer.playback_speed_scale, music.pitch_scale), Vector2(0.8, 1.5), 1e-6)
	AudioServer.playback_speed_scale = 1.0
