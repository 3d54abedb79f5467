extends Case
## Held states, entrances, and the options that time a play.


func shift_of(target):
	return Impact.get_node_overlay(target).transform.origin.x


func pose(properties = {}):
	return make(ImpactPose, properties.merged({offset = Vector3(100, 0, 0)}))


func largest_step(values):
	return range(1, values.size()).map(func(at): return absf(values[at] - values[at - 1])).max()


func test_every_effect_can_be_held_and_released():
	var target = sprite()
	for type in Catalogue.types():
		var id = Impact.hold(Catalogue.effect(type), target, BLOW)
		await frames(90)
		Impact.release(id)
		await frames(90)
		check(id != 0 and is_clear(), type)


func test_a_hold_stays_at_its_peak_and_runs_out_with_no_jump():
	var target = sprite()
	var flash = make(ImpactFlash, {duration = 0.3})
	var id = Impact.hold(make(ImpactRecipe, {effects = [pose(), flash]}), target)
	await frames(200)
	near(shift_of(target), 50.0, 0.01)
	same(Impact.get_node_overlay(target).flash.a, 1.0)
	Impact.release(id)
	var way = [50.0] + await track(90, shift_of.bind(target))
	check(way[1] > 45.0 and largest_step(way) < 12.0, str(way))
	check(way[-1] == 0.0 and not Impact.is_playing(id))


func test_a_pose_keeps_its_speed_when_it_is_released_or_held_again():
	var target = sprite()
	var lift = pose()
	var way = [0.0]
	for turn in 6:
		var id = Impact.hold(lift, target)
		way += await track(4, shift_of.bind(target))
		Impact.release(id)
		way += await track(3, shift_of.bind(target))
	var speeds = range(1, way.size()).map(func(at): return way[at] - way[at - 1])
	check(largest_step(speeds) < 9.0 and way.max() < 65.0 and way.max() > 20.0, str(way))


func test_a_pose_that_is_played_during_its_own_hold_ends():
	var target = sprite()
	var lift = pose()
	Impact.hold(lift, target)
	await frames(5)
	var id = Impact.play(lift, target)
	await frames(90)
	check(not Impact.is_playing(id))
	near(shift_of(target), 50.0, 0.01)


func test_strength_follows_smoothly_and_lives_on_at_zero():
	var target = sprite()
	var id = Impact.hold(ImpactFlash.new(), target, {strength = 0.0})
	var read = func(): return Impact.get_node_overlay(target).flash.a
	same((await track(30, read)).max(), 0.0)
	Impact.set_strength(id, 0.8)
	var rise = await track(40, read)
	check(rise[0] > 0.0 and rise[0] < 0.3, str(rise))
	near(rise[-1], 0.8, 0.001)
	Impact.set_strength(id, 0.0)
	await frames(60)
	check(read.call() == 0.0 and Impact.is_playing(id))
	Impact.set_strength(id, NAN)
	warned("NaN")


func test_a_hold_ends_with_its_target():
	for recipe in ["hover", "low_health", "heavy_hit"]:
		var target = sprite()
		var id = Impact.hold(recipe, target)
		await frames(20)
		target.free()
		await frames(150)
		check(not Impact.is_playing(id) and is_clear(), recipe)


func test_the_heartbeat_beats_until_it_is_released():
	var id = Impact.hold("low_health")
	await frames(60)
	var beats = await track(240, func(): return Impact.get_view_overlay().vignette.a)
	var tops = range(1, 239).filter(
		func(at): return beats[at - 1] + 0.001 < beats[at] and beats[at] >= beats[at + 1]
	)
	check(tops.size() in [4, 5] and beats.min() > 0.2, str(tops, beats.min()))
	Impact.release(id)
	await frames(120)
	check(is_clear())


func test_a_player_holds_and_its_strength_drives_the_hold():
	var target = sprite()
	var player = add(ImpactPlayer, {recipe = make(ImpactRecipe, {effects = [pose()]})}, target)
	same(player.hold(), player.hold())
	player.strength = 0.5
	await frames(120)
	near(shift_of(target), 25.0, 0.01)
	player.release()
	await frames(90)
	check(not player.is_playing())
	player.hold()
	await frames(5)
	player.free()
	await frames(90)
	check(is_clear())


func test_an_entrance_shows_from_the_call_through_its_delay():
	var target = sprite()
	var id = Impact.play("appear", target, {delay = 0.25, from = Vector2.ZERO})
	var alphas = await track(80, func(): return Impact.get_node_overlay(target).alpha)
	same(alphas.slice(0, 14).max(), 0.0)
	check(alphas[20] > 0.0 and alphas[-1] == 1.0 and not Impact.is_playing(id))


func test_with_no_motion_an_entrance_is_there_and_a_sequence_ends():
	for setting in ["motion", "flashes", "shake", "hit_stop", "rumble"]:
		Impact.settings.set(setting, 0.0)
	var target = sprite()
	Impact.play("appear", target, {delay = 0.3})
	Impact.play("level_up", target)
	same((await track(130, func(): return Impact.get_node_overlay(target).alpha)).min(), 1.0)
	check(is_clear())


func test_pitch_and_delay_reach_a_sound():
	var sound = Catalogue.effect("ImpactSound")
	sound.pitch_variation = 0.0
	Impact.play(sound, null, {pitch = 1.5, delay = 0.1})
	var playing = func():
		var voices = Impact.find_children("", "AudioStreamPlayer", true, false)
		return voices.filter(func(voice): return voice.playing)
	await frames(4)
	same(playing.call(), [])
	await frames(4)
	same(playing.call().map(func(voice): return voice.pitch_scale), [1.5])


func test_an_easing_is_that_of_tween():
	var target = sprite()
	for transition in 12:
		for ease in 4:
			var easing = ImpactServer.get_easing(transition, ease)
			var values = {property = "offset:x", value = 100.0, easing = easing, duration = 0.5}
			var id = Impact.play(
				make(ImpactProperty, values.merged({operation = 1, setting = 0})), target
			)
			for frame in 25:
				await RenderingServer.frame_pre_draw
				var wanted = Tween.interpolate_value(
					100.0, -100.0, frame / 60.0, 0.5, transition, ease
				)
				if frame > 1:
					near(target.offset.x, wanted, 2.0, str([transition, ease, frame]))
			Impact.stop(id)
			await frames(2)


func test_a_custom_effect_reads_the_play_is_held_adds_and_ends_itself():
	var code = """extends ImpactCustomEffect
var seen = []
func _tick(context):
	seen.append([context.amount, context.color, context.is_held, snappedf(context.delta, 0.001)])
	if seen.size() == 90:
		context.add_sparks(ImpactSparks.new())
		context.add_number(ImpactDamageNumber.new(), "Full")
		context.end()
"""
	var effect = script(code).new()
	var id = Impact.hold(effect, sprite(), {amount = 7, color = Color.RED})
	await frames(93)
	same([effect.seen.size(), effect.seen[-1]], [90, [7.0, Color.RED, true, 0.017]])
	check(Impact.get_stats().sparks > 0 and Impact.get_stats().numbers == 1)
	Impact.release(id)
	await frames(90)
	check(not Impact.is_playing(id) and effect.seen.size() == 90)
