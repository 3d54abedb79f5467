extends Case
## What effects do apart from their pixels, and what they leave behind.

const Scripted = preload("../support/scripted_effect.gd")


func voices():
	var players = Impact.find_children("", "AudioStreamPlayer", true, false)
	players += Impact.find_children("", "AudioStreamPlayer2D", true, false)
	return players.filter(func(player): return player.playing)


func test_no_effect_writes_the_games_values():
	var camera = add(Camera2D)
	var target = sprite()
	var read = func():
		var own = [target.transform, target.modulate, target.self_modulate, target.material]
		return own + [camera.offset, camera.zoom, get_viewport().canvas_transform]
	await frames(1)
	var before = read.call()
	for type in Catalogue.types():
		var effect = Catalogue.effect(type)
		same([effect.delay, effect.cooldown], [0.0, 0.0], type)
		Impact.play(effect, target, BLOW)
		same((await track(70, read)).count(before), 70, type)
		check(is_clear() and not Impact.is_frozen(target) and voices().is_empty(), type)


func test_a_still_mouse_keeps_its_world_position():
	add(Camera2D)
	await frames(1)
	var before = world.get_global_mouse_position()
	Impact.play("critical_hit")
	same((await track(20, world.get_global_mouse_position)).count(before), 20)
	check(Impact.get_view_overlay().offset != Vector2.ZERO)


func test_shake_falls_off_and_is_capped():
	await configure("range_2d", 0.0)
	var shake = make(ImpactShake, {trauma = 0.8, max_trauma = 0.6, falloff_distance = 2.0})
	var seen = []
	for distance in [700, 324, 0]:
		Impact.play(shake, CENTER + Vector2(distance, 0))
		await frames(1)
		seen.append(snappedf(Impact.get_view_overlay().trauma, 0.01))
	same(seen, [0.0, 0.4, 0.6])


func test_a_shake_camera_has_its_own_tuning():
	var camera = add(ShakeCamera2D, {max_offset = Vector2(0, 0.1), max_roll = 0.0, decay = 0.5})
	camera.add_trauma(0.7)
	camera.add_trauma(0.7)
	same(camera.trauma, 1.0)
	var offsets = await track(60, func(): return Impact.get_view_overlay().offset)
	check(offsets.all(func(offset): return offset.x == 0.0 and absf(offset.y) <= 32.4))
	check(offsets.any(func(offset): return absf(offset.y) > 10.0))
	near(camera.trauma, 0.5, 0.02)
	camera.trauma = 0.0
	camera.config = make(ImpactShakeConfig, {max_location_offset = 0.01})
	Impact.play(make(ImpactPatternShake, {pattern = 2, amplitude = 0.2}))
	await frames(1)
	near(Impact.get_view_overlay().offset, Vector2(0, -3.24), 0.01)


func test_trauma_that_is_set_first_in_a_new_scene_stays():
	await Impact.wait(Impact.shake(0.1))
	await frames(2)
	get_tree().unload_current_scene()
	world = Node2D.new()
	get_tree().root.add_child(world)
	get_tree().current_scene = world
	var camera = add(ShakeCamera2D, {decay = 0.6})
	camera.trauma = 0.9
	await frames(30)
	near(camera.trauma, 0.6, 0.02)


func test_quick_hits_merge_only_where_asked():
	for merge_time in [0.0, 0.3]:
		var number = make(ImpactDamageNumber, {merge_time = merge_time})
		var target = sprite()
		Impact.play(number, target)
		for hit in 3:
			Impact.play(number, target, BLOW)
			await frames(2)
		same(Impact.get_stats().numbers, 1 if merge_time else 3)
		Impact.stop_all()


func test_a_weak_rumble_does_not_end_a_strong_one():
	var motors = Input.get_joy_vibration_strength.bind(2)
	var strong = make(ImpactRumble, {weak_motor = 0.0, strong_motor = 0.9, looping = true})
	var id = Impact.play(strong, null, {device = 2})
	Impact.play(make(ImpactRumble, {weak_motor = 0.2, strong_motor = 0.3}), null, {device = 2})
	var seen = await track(30, motors)
	near(seen[0], Vector2(0.2, 1.0), 1e-4)
	near(seen[-1], Vector2(0.0, 0.9), 1e-4)
	Impact.stop(id)
	await frames(1)
	same(motors.call(), Vector2.ZERO)


func test_rumble_goes_to_the_gamepad_last_used():
	for device in [3, 0]:
		Input.parse_input_event(make(InputEventJoypadButton, {device = device}))
		await frames(1)
		Impact.play(ImpactRumble.new())
		await frames(1)
		check(Input.get_joy_vibration_strength(device).x > 0.4)


func test_sounds_are_limited_varied_and_routed():
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Hits")
	ProjectSettings.set_setting("impact/audio/bus", "Hits")
	await frames(1)
	var sound = Catalogue.effect("ImpactSound")
	for index in 10:
		Impact.play(sound)
	await frames(1)
	same(voices().map(func(player): return player.bus), [&"Hits", &"Hits", &"Hits"])
	check(voices()[0].pitch_scale != voices()[1].pitch_scale)
	Impact.stop_all()
	ProjectSettings.set_setting("impact/audio/bus", "Master")
	ProjectSettings.set_setting("impact/audio/builtin_sounds", false)
	await frames(1)
	Impact.play(sound)
	Impact.play(
		make(ImpactSound, {stream = sound.stream.duplicate(), positional = true}), Vector2(9, 9)
	)
	await frames(2)
	same(voices().size(), 1, "only the game's own sound")
	near(voices()[0].global_position, Vector2(9, 9), 0.01)
	ProjectSettings.set_setting("impact/audio/builtin_sounds", true)


func test_a_sound_is_whole_when_all_audio_is_slowed():
	var sound = make(ImpactSound, {stream = Catalogue.effect("ImpactSound").stream})
	var lengths = []
	for speed in [1.0, 0.5]:
		AudioServer.playback_speed_scale = speed
		Impact.set_seed(1)
		var id = Impact.play(sound)
		lengths.append((await track(200, Impact.is_playing.bind(id))).count(true))
	AudioServer.playback_speed_scale = 1.0
	check(lengths[0] > 10)
	near(lengths[1], lengths[0] * 2, 3)


func test_a_custom_effect_adds_to_the_totals_and_obeys_the_settings():
	var target = sprite()
	var effect = make(Scripted, {duration = 0.05})
	effect.on_tick = func(context):
		context.offset_target(context.direction * 20.0)
		context.state.ring = Impact.play(ImpactRing.new(), context.target)
	Impact.play(effect, target, BLOW)
	var shift = func(): return Impact.get_node_overlay(target).transform.origin.x
	same(await track(1, shift), [10.0])
	Impact.settings.motion = 0.5
	same(await track(3, shift), [5.0, 5.0, 0.0])
	same(effect.calls, ["start", "tick", "tick", "tick", "end"])
	same(Impact.get_stats().rings, 3)


func test_an_error_in_a_custom_effect_stops_nothing_else():
	var effect = make(
		Scripted, {duration = 0.0, on_tick = func(context): context.deliberate_error()}
	)
	Impact.play(make(ImpactRecipe, {effects = [effect, ImpactHitStop.new()]}))
	await frames(1)
	warned("deliberate_error")
	check(Impact.is_hit_stopped())
	await frames(10)
	check(is_clear())


func test_a_player_plays_on_its_parent_from_an_animation():
	var target = sprite()
	var player = add(ImpactPlayer, {name = "Hit"}, target)
	same(player.play(), 0)
	warned("has nothing to play")
	player.recipe_name = "light_hit"
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_METHOD), "Hit")
	animation.track_insert_key(0, 0.05, {method = "play", args = []})
	var animator = add(AnimationPlayer, {}, target)
	animator.add_animation_library("", AnimationLibrary.new())
	animator.get_animation_library("").add_animation("hit", animation)
	animator.play("hit")
	check(1.0 in await track(8, func(): return Impact.get_node_overlay(target).flash.a))
	player.stop()
	check(not player.is_playing())
	var automatic = add(ImpactPlayer, {recipe = Impact.get_recipe("heal"), autoplay = true})
	await frames(1)
	check(automatic.is_playing())
