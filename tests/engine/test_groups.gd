extends Case
## Groups, and the calls that show what they play.

const LISTENER = """extends Node2D
var heard = []
var frames = []
func hear(what):
	heard.append(what)
	frames.append(Engine.get_process_frames())
"""


func listener(parent = null):
	return add(script(LISTENER), {}, parent)


func say(what, delay = 0.0):
	return make(ImpactCall, {method = "hear", arguments = [what], delay = delay})


func group(effects, properties = {}):
	return make(ImpactGroup, properties.merged({effects = effects}))


func test_a_sequence_waits_for_each_step_also_for_a_recipe():
	var target = listener()
	var pause = make(ImpactRecipe, {effects = [make(ImpactJitter, {duration = 0.5}), say("b")]})
	var ended = []
	var note = func(one): ended.append(one)
	Impact.finished.connect(note)
	var id = Impact.play(group([say("a"), pause, say("c")], {order = 1}), target)
	await frames(40)
	Impact.finished.disconnect(note)
	same(target.heard, ["a", "b", "c"])
	near(target.frames[2] - target.frames[0], 30, 1)
	same(ended, [id], "only the whole play is announced")


func test_rounds_have_their_count_and_interval():
	var target = listener()
	await Impact.wait(Impact.play(group([say(1)], {repeat = 3, interval = 0.1}), target))
	same(target.frames.map(func(frame): return frame - target.frames[0]), [0, 6, 12])


func test_counted_rounds_go_on_when_the_target_is_freed():
	var counter = listener()
	var count = say(1)
	count.node_path = counter.get_path()
	var target = sprite()
	var id = Impact.play(group([count, ImpactFlash.new()], {repeat = 3}), target)
	await frames(2)
	target.free()
	await Impact.wait(id)
	same(counter.heard.size(), 3)


func test_random_never_repeats_and_is_seeded():
	var runs = []
	for run in 2:
		var target = listener()
		Impact.set_seed(5)
		await Impact.wait(Impact.play(group(range(3).map(say), {order = 2, repeat = 60}), target))
		runs.append(target.heard)
	check(range(59).all(func(at): return runs[0][at] != runs[0][at + 1]))
	check(range(3).all(func(one): return runs[0].count(one) > 10))
	same(runs[0], runs[1])


func test_chance_plays_that_part_of_the_rounds():
	var target = listener()
	await Impact.wait(Impact.play(group([say(1)], {chance = 0.25, repeat = 400}), target))
	near(target.heard.size(), 100, 30)


func test_a_group_plays_on_the_source_or_a_path():
	var target = listener()
	var source = listener()
	var weapon = listener(source)
	weapon.name = "Weapon"
	var parts = [
		group([say("source")], {play_on = ImpactGroup.PLAY_ON_SOURCE}),
		group([say("weapon")], {play_on = ImpactGroup.PLAY_ON_SOURCE, node_path = "Weapon"}),
	]
	await Impact.wait(Impact.play(group(parts), target, {source = source}))
	same([target.heard, source.heard, weapon.heard], [[], ["source"], ["weapon"]])


func test_endless_groups_with_no_length_take_a_frame_a_round():
	var target = listener()
	var nested = say(1)
	for depth in 8:
		nested = group([nested], {repeat = 0})
	Impact.play(group([], {repeat = 0}))
	var id = Impact.play(nested, target)
	await frames(10)
	same(target.heard.size(), 10)
	Impact.stop(id)
	await frames(2)
	same(target.heard.size(), 10)


func test_a_cycle_and_a_deep_nest_are_refused_and_the_rest_plays():
	var target = listener()
	var cycle = group([])
	cycle.effects = [cycle, say("cycle")]
	await Impact.wait(Impact.play(cycle, target))
	warned("holds itself")
	cycle.effects = []
	var nested = say("deep")
	for depth in 17:
		nested = group([nested])
	await Impact.wait(Impact.play(group([nested, say("rest")]), target))
	warned("16")
	same(target.heard, ["cycle", "rest"])


func test_skip_and_an_edit_reach_into_a_group():
	var ring = ImpactRing.new()
	var outer = make(ImpactRecipe, {effects = [group([group([ring])])]})
	for row in [[[], true, 1], [[ImpactRing], true, 0], [[], false, 0]]:
		ring.enabled = row[1]
		Impact.play(outer, CENTER, {skip = row[0]})
		await frames(1)
		same(Impact.get_stats().rings, row[2])
		Impact.stop_all()


func test_a_call_may_free_its_target_or_stop_everything():
	for code in ["queue_free()", "Impact.stop_all()", "Impact.play('heavy_hit', self)"]:
		var target = add(script("extends Node2D\nfunc hear(_what):\n\t" + code))
		Impact.play(group([say(1), ImpactFlash.new(), say(2)], {order = 1}), target)
		await frames(120)
		check(is_clear(), code)


func test_a_built_in_recipe_in_a_group_stands_for_the_recipe_that_its_name_plays():
	var built_in = Impact.get_recipe("land")
	var combo = make(ImpactRecipe, {effects = [group([built_in])]})
	var target = listener()
	# The last one holds the built-in recipe that it replaces, which is no cycle.
	for own in [null, [say("tuned")], null, [say("wrapped"), group([built_in])]]:
		Impact.register_recipe("land", make(ImpactRecipe, {effects = own}) if own else null)
		Impact.play(combo, target)
		await frames(3)
		var is_squashed = Impact.get_node_overlay(target).transform != Transform2D.IDENTITY
		same(is_squashed, own == null or own.size() == 2, str(own))
		Impact.stop_all()
	Impact.register_recipe("land", null)
	same(target.heard, ["tuned", "wrapped"])
