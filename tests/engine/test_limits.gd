extends Case

const Memory = preload("../support/memory.gd")
const Scripted = preload("../support/scripted_effect.gd")

var dropped = Impact.get_stats().dropped


func test_a_hundred_thousand_plays_in_one_frame():
	await configure("mix/enabled", false)
	var target = sprite()
	var accepted = 0
	var memory = Memory.resident_megabytes(0.0)
	for index in 100_000:
		accepted += int(Impact.play("heavy_hit", target, BLOW) != 0)
	same(Impact.get_stats().dropped - dropped, 100_000 - accepted)
	await frames(1)
	check(accepted > 20_000 and Impact.get_stats().sparks <= 262_144)
	same(Impact.get_stats().shapes, 16_384)
	check(Memory.resident_megabytes(0.0) - memory < 128.0, "the memory")
	warned("too many plays")
	warned("too many numbers, sparks, rings or shapes")
	await frames(70)
	check(is_clear())


func test_a_recipe_that_plays_itself_is_bounded():
	var effect = make(Scripted, {duration = 0.0})
	effect.on_tick = func(_context):
		Impact.play(effect)
		Impact.play(effect)
	Impact.play(effect)
	var plays = await track(25, func(): return Impact.get_stats().plays)
	check(plays.max() <= 8192 and Impact.get_stats().dropped > dropped)
	warned("Does a recipe play itself?")
	effect.on_tick = null
	var again = func(_id): Impact.stop(Impact.shake())
	Impact.finished.connect(again)
	await frames(2)
	Impact.finished.disconnect(again)
	await frames(3)
	check(is_clear())


func test_long_texts_and_recipes_are_cut():
	var rings = range(300).map(func(_index): return ImpactRing.new())
	Impact.play(make(ImpactRecipe, {effects = rings}), CENTER)
	Impact.play(ImpactDamageNumber.new(), CENTER, {text = "x".repeat(100_000)})
	await frames(1)
	same([Impact.get_stats().rings, Impact.get_stats().numbers], [256, 1])
	same(Impact.get_stats().dropped - dropped, 45)
	warned("over 256 effects")
	warned("at most 256 characters")


func test_a_layers_capacity_keeps_the_newest():
	add(DamageNumberLayer, {capacity = 5})
	for index in 8:
		Impact.damage_number(CENTER, index)
	await frames(1)
	same([Impact.get_stats().numbers, Impact.get_stats().dropped - dropped], [5, 3])
	logged.assign(logged.filter(func(entry): return "too many numbers" not in entry))
