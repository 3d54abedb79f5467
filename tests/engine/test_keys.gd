extends Case
## The option `key`, for rollback netcode.


func test_a_hit_that_is_simulated_eight_times_plays_once():
	var target = sprite()
	var ids = {}
	for turn in 8:
		ids[Impact.play("light_hit", target, {key = [120, &"p1"], amount = 5})] = true
		await frames(turn * 3)
	ids[Impact.play("light_hit", target, {key = [120.0, "p1"]})] = true
	same([ids.size(), Impact.get_stats().plays], [1, 0])
	check(Impact.play("light_hit", target, {key = [12, "0p1"]}) not in ids, "another key")
	await frames(5 * 60)
	check(Impact.play("light_hit", target, {key = [120, "p1"]}) not in ids, "a forgotten key")


func test_a_hit_that_was_rolled_back_is_stopped_and_may_come_again():
	var id = Impact.play("heavy_hit", sprite(), {key = 7})
	await frames(2)
	Impact.stop(id)
	check(not Impact.is_playing(id))
	check(Impact.is_playing(Impact.play("heavy_hit", sprite(), {key = 7})))


func test_the_same_key_looks_the_same_whatever_has_played_before():
	var jitters = range(5).map(func(index): return make(ImpactJitter, {distance = 5.0 + index}))
	var recipe = make(ImpactGroup, {effects = jitters, order = ImpactGroup.ORDER_RANDOM})
	var target = sprite()
	var seen = []
	for peer in 6:
		Impact.stop_all()
		Impact.set_seed(peer)
		Impact.play(recipe, sprite())
		await frames(2)
		Impact.play(recipe, target, {key = "other" if peer == 5 else "same"})
		seen.append(await track(4, func(): return Impact.get_node_overlay(target).transform))
	same(seen.count(seen[0]), 5)


func test_a_key_that_differs_between_peers_is_refused():
	var target = sprite()
	check(Impact.play("light_hit", target, {key = target}) != 0)
	warned("the option key must be")
