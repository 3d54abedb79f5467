extends Case

const Scripted = preload("../support/scripted_effect.gd")

var ended = []


func _ready():
	Impact.finished.connect(func(id): ended.append(id))


func test_every_play_ends_with_one_finished():
	var target = sprite()
	var ids = [Impact.play("heavy_hit", target), Impact.play(ImpactRecipe.new())]
	ids.append_array([Impact.play("earthquake"), Impact.play("earthquake", target)])
	await frames(100)
	same(ids.map(Impact.is_playing), [false, false, true, true])
	Impact.stop_on(target)
	Impact.stop(ids[2])
	Impact.stop(ids[2])
	await frames(2)
	same(ids.map(ended.count), [1, 1, 1, 1])
	check(is_clear() and not Impact.is_processing_internal())
	check(not Impact.is_physics_processing_internal())
	check(not RenderingServer.frame_pre_draw.is_connected(Impact._before_draw), "idle")


func test_wait_returns_for_each_waiter_and_at_once_for_an_ended_play():
	var id = Impact.hit_stop(0.1)
	var woken = []
	var waiter = func(play):
		await Impact.wait(play)
		woken.append(play)
	for play in [id, id, 0]:
		waiter.call(play)
	same(woken, [0])
	await Impact.wait(id)
	waiter.call(id)
	same(woken, [0, id, id, id])


func test_a_stop_can_fade():
	var id = Impact.play(make(ImpactRumble, {looping = true, strong_motor = 1.0}))
	await frames(5)
	Impact.stop(id, 0.5)
	await frames(15)
	near(Input.get_joy_vibration_strength(0).y, 0.5, 0.05)
	await frames(17)
	check(is_clear())


func test_the_basics_keep_their_promises():
	var target = sprite()
	Impact.shake(1.0)
	var squash = Impact.squash(target)
	Impact.flash(target, Color.RED)
	Impact.damage_number(target, 5)
	same(
		await track(2, func(): return Impact.get_node_overlay(target).flash), [Color.RED, Color.RED]
	)
	same(Impact.get_stats().numbers, 1)
	await frames(34)
	check(not Impact.is_playing(squash))
	await frames(24)
	check(is_clear() and Impact.get_view_overlay().trauma == 0.0)


func test_the_strongest_starts_of_a_frame_win():
	var shake = make(ImpactShake, {trauma = 0.2})
	for index in 300:
		Impact.play(shake, null, {strength = 3.0 if index == 200 else 1.0})
	await frames(1)
	near(Impact.get_view_overlay().trauma, 0.6, 1e-5)


func test_only_a_stronger_start_beats_a_cooldown():
	var ring = make(ImpactRing, {cooldown = 0.5, duration = 5.0})
	var counts = []
	for strength in [1.0, 1.0, 2.0, 1.5]:
		Impact.play(ring, CENTER, {strength = strength})
		await frames(2)
		counts.append(Impact.get_stats().rings)
	same(counts, [1, 1, 2, 2])


func test_delay_enabled_and_skip():
	var effects = [make(ImpactRing, {delay = 0.1}), make(ImpactSparks, {enabled = false})]
	var recipe = make(ImpactRecipe, {effects = effects + [ImpactHitStop.new(), Scripted.new()]})
	Impact.play(recipe, CENTER, {skip = [ImpactHitStop, Scripted]})
	same((await track(9, func(): return Impact.get_stats().rings)).find(1), 6)
	same([Impact.get_stats().sparks, recipe.effects[3].calls], [0, []])
	Impact.play(recipe, null, {skip = ["ImpactHitStop"]})
	same(await track(2, Impact.is_hit_stopped), [false, false])


func test_a_source_gives_the_direction_and_strength_the_size():
	var shifts = []
	for strength in [1.0, 2.0]:
		var target = sprite()
		Impact.play(
			ImpactKnockback.new(), target, {source = Vector2(900, 162), strength = strength}
		)
		await frames(4)
		shifts.append(Impact.get_node_overlay(target).transform.origin)
	check(shifts[0].x < -5.0 and shifts[0].y == 0.0)
	near(shifts[1], shifts[0] * 2.0, 0.01)


func test_a_target_can_go_on_any_frame_of_any_effect():
	for type in Catalogue.types():
		var effect = Catalogue.effect(type)
		for how in ["free", "queue_free"]:
			var targets = range(64).map(func(_index): return sprite())
			for target in targets:
				sprite(Vector2.ONE, Color.RED, target)
				Impact.play(
					make(ImpactRecipe, {effects = [effect], linger = how == "free"}), target, BLOW
				)
			for target in targets:
				remove(target, how)
				await frames(1)
			await frames(30)
			check(is_clear(), type)


func test_the_scene_can_change_on_any_frame_of_any_effect():
	var empty = PackedScene.new()
	empty.pack(add(Node2D))
	var all = make(ImpactRecipe, {effects = Catalogue.types().map(Catalogue.effect)})
	for wait in 64:
		add(Camera2D)
		Impact.play(all, sprite(), BLOW)
		Impact.play("earthquake")
		await frames(wait)
		get_tree().change_scene_to_packed(empty)
		await frames(3)
		world = get_tree().current_scene
		var stats = Impact.get_stats()
		same(
			[stats.nodes, stats.sparks, stats.numbers, Engine.time_scale], [0, 0, 0, 1.0], str(wait)
		)
		same(Impact.get_view_overlay().transform, Transform2D.IDENTITY)
		await frames(25)
		check(is_clear(), str(wait))


func test_the_killing_blow_plays_after_its_target_is_freed():
	var target = sprite()
	Impact.play("enemy_death", target, BLOW)
	target.free()
	await frames(1)
	check(Impact.is_hit_stopped() and Impact.get_stats().sparks > 0)
	same(Impact.get_stats().numbers, 1)


func test_play_works_from_impacts_own_signals():
	for event in [Impact.hit_stop_started, Impact.hit_stop_ended]:
		event.connect(Impact.play.bind(make(ImpactRing, {duration = 9}), CENTER), CONNECT_ONE_SHOT)
	Impact.finished.connect(func(_id): Impact.damage_number(CENTER, 1), CONNECT_ONE_SHOT)
	Impact.hit_stop()
	await frames(10)
	same([Impact.get_stats().rings, Impact.get_stats().numbers], [2, 1])


func test_a_seed_repeats_a_run():
	var runs = []
	for number in [5, 5, 6]:
		Impact.set_seed(number)
		Impact.shake(1.0)
		runs.append(await track(60, func(): return Impact.get_view_overlay().offset))
	check(runs[0] == runs[1] and runs[0] != runs[2])


func test_a_play_creates_no_node_after_first_use():
	var target = sprite()
	await Impact.wait(Impact.play("heavy_hit", target, BLOW))
	var before = get_tree().get_node_count()
	for index in 500:
		Impact.play("heavy_hit", target, BLOW)
	await frames(3)
	same(get_tree().get_node_count(), before)


func test_the_monitors_show_the_load():
	Impact.play(ImpactSparks.new(), CENTER)
	await frames(2)
	same(Performance.get_custom_monitor("Impact/Plays"), 1.0)
	same(Performance.get_custom_monitor("Impact/Particles"), 12.0)
	check(Performance.get_custom_monitor("Impact/Frame time (ms)") > 0.0)


func test_a_node_at_rest_has_no_overlay():
	same(Impact.get_node_overlay(sprite()).transform, Transform2D.IDENTITY)
	same(Impact.get_node_overlay(quad()).transform, Transform3D.IDENTITY)
