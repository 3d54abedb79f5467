extends Case

const HITS = ["light_hit", "heavy_hit", "critical_hit", "enemy_death", "explosion", "player_hurt"]

var dice = RandomNumberGenerator.new()


func crowd(is_3d):
	dice.seed = 1
	if is_3d:
		camera_3d()
	var place = func(): return Vector2(dice.randf(), dice.randf())
	var one = func(_index):
		var at = place.call()
		return quad(Vector3(at.x - 0.5, at.y - 0.5, 0) * 7.0) if is_3d else sprite(at * CENTER * 2)
	return range(30).map(one)


## What read() gives on each frame of a fight.
func fight(targets, recipes, rate, count, read):
	var seen = []
	for frame in count:
		for hit in (frame + 1) * rate / 60 - frame * rate / 60:
			var recipe = recipes[dice.randi() % recipes.size()]
			Impact.play(recipe, targets[dice.randi() % targets.size()], {amount = 1 + frame % 90})
		await frames(1)
		seen.append(read.call())
	return seen


func all_that_shows(target):
	var stats = Impact.get_stats()
	var counts = [stats.numbers, stats.sparks, stats.rings]
	return [is_slowed(), Impact.get_view_overlay(), Impact.get_node_overlay(target), counts]


func test_no_mix_of_recipes_slows_over_its_share():
	var everything = Catalogue.recipes_that_end()
	# Bullet time is a rule of the game, which the mixer leaves whole.
	everything.erase("bullet_time")
	for is_3d in [false, true]:
		var targets = crowd(is_3d)
		for row in [[HITS, 10], [["parry"], 10], [["critical_hit"], 60], [everything, 500]]:
			var slowed = (await fight(targets, row[0], row[1], 600, is_slowed)).count(true)
			check(slowed > 20 and slowed <= 90, "%d frames of %s" % [slowed, row])
			Impact.stop_all()


func test_a_crit_stands_out_from_a_horde():
	for is_3d in [false, true]:
		var targets = crowd(is_3d)
		var read = func(): return Impact.get_view_overlay().trauma
		var usual = await fight(targets, ["light_hit", "heavy_hit"], 200, 240, read)
		Impact.play("critical_hit", targets[0], BLOW)
		var after = await fight(
			targets, ["light_hit"], 200, 8, func(): return [is_slowed(), read.call()]
		)
		check(after.all(func(frame): return frame[0]), "its whole stop")
		check(after[0][1] > usual.slice(120).max() * 1.8, "%s" % [after[0]])
		Impact.stop_all()


func test_a_lone_hit_is_the_same_with_the_mixer_off():
	for target in [crowd(false)[0], crowd(true)[0]]:
		for recipe in Impact.get_recipe_names():
			var runs = []
			for is_enabled in [true, false]:
				await configure("mix/enabled", is_enabled)
				await frames(100)
				Impact.set_seed(1)
				Impact.play(recipe, target, BLOW)
				runs.append(await track(40, all_that_shows.bind(target)))
				Impact.stop_all()
			check(runs[0] == runs[1], recipe)


func test_the_mixing_repeats_and_is_counted():
	var targets = crowd(false)
	await fight(targets, HITS, 100, 60, is_slowed)
	var before = Impact.get_stats()
	var runs = []
	for turn in 2:
		Impact.stop_all()
		await frames(150)
		Impact.set_seed(7)
		dice.seed = 7
		runs.append(await fight(targets, HITS, 200, 180, all_that_shows.bind(targets[0])))
	check(runs[0] == runs[1])
	var after = Impact.get_stats()
	for part in ["stops", "camera", "particles", "numbers"]:
		check(after["held_back_" + part] > before["held_back_" + part], part)
	same(after.dropped, before.dropped)


func test_the_settings_and_direct_calls_let_stops_through():
	var targets = crowd(false)
	for frame in 120:
		Impact.hit_stop(0.05)
		await frames(1)
		check(is_slowed())
	for setting in [["hit_stop/max_share", 1.0, 0.15], ["mix/enabled", false, true]]:
		await configure(setting[0], setting[1])
		same((await fight(targets, ["heavy_hit"], 60, 120, is_slowed)).count(true), 120)
		await configure(setting[0], setting[2])


func test_a_hurt_on_the_hero_comes_before_a_horde():
	var targets = crowd(false)
	var hero = body(CharacterBody2D, CENTER)
	var picture = sprite(Vector2.ZERO, Color.BLUE, hero)
	hero.add_to_group("impact_protect")
	await fight(targets, ["heavy_hit"], 200, 240, is_slowed)
	Impact.play("player_hurt", picture, BLOW)
	same(
		await fight(targets, ["heavy_hit"], 200, 6, is_slowed), [true, true, true, true, true, true]
	)


func test_a_node_that_cannot_be_protected_is_named():
	for node in [add(Timer), add(Node2D, {name = "Ghost"})]:
		node.add_to_group("impact_protect")
	Impact.shake(0.5)
	await frames(3)
	warned("a Timer can't be protected")
	warned("Ghost is in the group impact_protect")


func test_a_sound_climbs_with_quick_repeats():
	var coin = Catalogue.effect("ImpactSound")
	coin.pitch_variation = 0.0
	coin.combo_step = 12.0
	coin.combo_max_steps = 2
	var pitches = []
	for gap in [5, 5, 5, 40, 1]:
		var id = Impact.play(coin)
		await frames(1)
		for player in Impact.find_children("*", "AudioStreamPlayer", true, false):
			if player.playing:
				pitches.append(player.pitch_scale)
		Impact.stop(id)
		await frames(gap)
	same(pitches, [1.0, 2.0, 4.0, 4.0, 1.0])
