extends Case
## What a game tells the debugger's tab.

const Reporter = preload("res://addons/impact/reporter.gd")

var reports = []
var reporter = Reporter.new(Impact, note)


func note(message, data):
	if message == "impact:report":
		reports.append(data)


func _exit_tree():
	reporter.capture("watch", [false])


func watch():
	reporter.capture("watch", [true])


## The plays, outcomes or samples of all reports, once the last has been sent.
func reported(part):
	await frames(3)
	OS.delay_msec(110)
	await frames(1)
	return reports.reduce(func(all, report): return all + Array(report[part]), [])


## Each reason, with the part of the effect that it has left.
func reasons(id):
	var found = {}
	for outcome in await reported(1):
		if outcome[0] == id:
			found[outcome[3]] = snappedf(outcome[2], 0.01)
	return found


func test_a_call_with_an_unknown_recipe_is_reported():
	watch()
	Impact.play("hevy_hit", sprite())
	warned("hevy_hit")
	same((await reported(0)).map(func(play): return [play.id, play.recipe]), [[0, "hevy_hit"]])


func test_a_play_has_its_recipe_target_caller_and_effects():
	var target = sprite()
	target.name = "Slime"
	Impact.play("light_hit", target)
	watch()
	var line = get_stack()[0].line + 1
	Impact.play("level_up", target)
	Impact.shake()
	var plays = await reported(0)
	same(plays.map(func(play): return play.recipe), ["level_up", "Shake"])
	same(
		[plays[0].target, plays[0].source, plays[0].line],
		["Slime", get_script().resource_path, line]
	)
	same([plays[0].path.get_file(), plays[0].effects.size()], ["level_up.tres", 17])


func test_each_effect_names_the_setting_that_it_obeys():
	watch()
	for setting in ["shake", "flashes", "hit_stop", "motion", "rumble"]:
		Impact.settings.set(setting, 0.5)
	Impact.settings.damage_numbers = false
	Impact.settings.flash_guard = false
	for type in Catalogue.types():
		var setting = Catalogue.setting(type)
		var wanted = {"": 1.0}
		if setting:
			wanted["the player's %s setting" % setting] = (
				0.0 if setting == "damage_numbers" else 0.5
			)
		same(await reasons(Impact.play(Catalogue.effect(type), sprite(), BLOW)), wanted, type)
		Impact.stop_all()


func test_what_is_skipped_has_its_reason():
	watch()
	var rare = make(ImpactRing, {cooldown = 9.0})
	var single = make(ImpactRing, {max_per_frame = 1})
	Impact.play(rare, CENTER)
	await frames(1)
	Impact.play(single, CENTER)
	camera_3d()
	var skip = {skip = [ImpactRing]}
	var plays = {
		"cooldown": Impact.play(rare, CENTER),
		"max_per_frame": Impact.play(single, CENTER),
		"needs a node": Impact.play(ImpactFlash.new()),
		"a target or a position": Impact.play(ImpactRing.new()),
		"no amount": Impact.play(ImpactDamageNumber.new(), CENTER),
		"strength is 0": Impact.play(ImpactRing.new(), CENTER, {strength = 0.0}),
		"skip names": Impact.play(ImpactRing.new(), CENTER, skip),
		"option skip": Impact.play(make(ImpactGroup, {effects = [ImpactRing.new()]}), CENTER, skip),
		"far out of view": Impact.play(ImpactHitStop.new(), Vector3(0, 0, 500)),
	}
	for words in plays:
		var found = await reasons(plays[words])
		check(
			found.keys().any(func(why): return words in why and found[why] == 0.0),
			str(words, found)
		)


func test_the_mixer_and_the_guard_are_named():
	var kinds = [
		ImpactHitStop, ImpactZoom, ImpactShake, ImpactSparks, ImpactDamageNumber, ImpactScreenFlash
	]
	for type in kinds:
		var effect = type.new()
		for beat in 40:
			for hit in 12:
				Impact.play(effect, CENTER, {amount = 999})
			await frames(1 if effect is ImpactDamageNumber else 8)
		watch()
		var found = await reasons(Impact.play(effect, CENTER, {amount = 1}))
		var cause = "the flash guard" if effect is ImpactScreenFlash else "the mixer, in a pile-up"
		check(found.get(cause, 1.0) < 1.0, str(effect.get_class(), found))
		reporter.capture("watch", [false])
		Impact.stop_all()


func test_a_horde_is_bounded_and_leaves_room_for_a_rare_play():
	watch()
	for hit in 2000:
		Impact.play("light_hit", CENTER, BLOW)
	Impact.play("critical_hit", CENTER, BLOW)
	var plays = await reported(0)
	var untold = reports.reduce(func(all, report): return all + report[3], 0)
	check(plays.size() < 80 and plays[-1].recipe == "critical_hit")
	same(plays.size() + untold, 2001)
	var samples = await reported(2)
	check(samples[-4] > 0.3 and samples[-2] < 1.0, "trauma and the stop budget: %s" % [samples])


func test_once_closed_nothing_is_sent_and_impact_sleeps():
	watch()
	await frames(2)
	reporter.capture("watch", [false])
	reports.clear()
	await Impact.wait(Impact.flash(sprite()))
	await reported(0)
	check(reports.is_empty() and not Impact.is_processing_internal())


func test_styles_repeated_keys_and_spared_nodes_are_told_of():
	var crate = sprite()
	crate.name = "Crate"
	crate.set_meta("impact_style", "wood")
	watch()
	reporter.capture("style", ["ink"])
	var ids = range(3).map(
		func(_turn): return Impact.play("slash", crate, {style = "fire", key = 1})
	)
	Impact.hold("bullet_time", crate)
	var play = (await reported(0))[0]
	same(play.style, "ink + wood + fire")
	check(play.effects.size() > Impact.get_recipe("slash").effects.size(), "the styles' effects")
	same([await reported(4), (await reported(5)).back()], [[[ids[0], 2]], "Crate"])
