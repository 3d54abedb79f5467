extends Case


func test_unknown_names_get_the_nearest_once():
	for repeat in 3:
		same(Impact.play("heavy_hti"), 0)
		check(Impact.play("heavy_hit", null, {strenght = 2, skip = ["ImpactShak"]}) != 0)
	warned('Did you mean "heavy_hit"')
	warned('Did you mean "strength"')
	warned('Did you mean "ImpactShake"')


func test_a_wrong_recipe_is_refused():
	for recipe in [null, 5, Curve.new()]:
		same(Impact.play(recipe), 0)
	for found in ["null", "int", "Curve"]:
		warned("an ImpactRecipe or an effect, not " + found)


func test_a_wrong_option_is_left_out():
	var wrong = {strength = NAN, amount = "9", direction = 1, position = Vector2(INF, 0), color = 2}
	wrong.merge(
		{device = -1, viewport = world, ignore_pause = "no", skip = 4, text = [], source = 3}
	)
	Impact.play("heavy_hit", sprite(), wrong)
	for key in wrong:
		warned("the option %s must be" % key)
	await frames(1)
	check(Impact.is_hit_stopped())
	await frames(90)
	check(is_clear())


func test_a_wrong_target_is_left_out():
	var freed = sprite()
	freed.free()
	var outside = Node2D.new()
	for target in [freed, outside, "enemy", add(Node), Vector2(NAN, 0)]:
		check(Impact.play("light_hit", target) != 0)
	for cause in ["a freed object", "not in the scene tree", "not String", "not Node.", "nan"]:
		warned(cause)
	outside.free()
	Impact.stop_on(freed)
	await frames(60)
	check(is_clear())


func test_bad_numbers_never_leave_time_frozen():
	same([Impact.hit_stop(NAN), Impact.hit_stop(-1), Impact.hit_stop(INF)], [0, 0, 0])
	same(
		[Impact.slow_motion(-2, 1), Impact.shake(NAN), Impact.damage_number(CENTER, NAN)], [0, 0, 0]
	)
	Impact.game_time_scale = NAN
	Impact.clock = 7
	for cause in [
		"seconds can't be NaN", "be -1", "be inf", "scale can't be -2", "trauma", "amount"
	]:
		warned(cause)
	warned("game_time_scale")
	warned("clock can't be 7")
	await frames(2)
	check(is_clear())


func test_every_number_of_every_effect_refuses_nan_and_survives_extremes():
	var target = sprite()
	for type in Catalogue.types():
		for property in ClassDB.class_get_property_list(type, true):
			if property.type != TYPE_FLOAT:
				continue
			var effect = Catalogue.effect(type)
			var before = effect.get(property.name)
			effect.set(property.name, NAN)
			warned("%s.%s can't be NaN" % [type, property.name])
			same(effect.get(property.name), before)
			for extreme in [-1e30, 0.0, 1e30]:
				effect.set(property.name, extreme)
				Impact.play(effect, target, BLOW)
				await frames(3)
				check(Impact.get_node_overlay(target).transform.is_finite(), type + property.name)
				check(Impact.get_view_overlay().transform.is_finite(), type + property.name)
				Impact.stop_all()
			warned("can't be -1e30")
			warned("can't be 1e30")
			if float(property.hint_string.get_slice(",", 0)) > 0.0:
				warned("%s.%s can't be 0.0" % [type, property.name])


func test_a_bad_slot_or_sound_skips_only_itself():
	var lost = Catalogue.effect("ImpactSound")
	lost.bus = "Nowhere"
	var effects = [null, Curve.new(), ImpactSound.new(), lost, ImpactRumble.new(), ImpactRing.new()]
	Impact.play(make(ImpactRecipe, {effects = effects}), CENTER, {device = 9})
	await frames(1)
	for cause in ["slot 0 of a recipe is empty", "not Curve", "no stream", 'bus "Nowhere"']:
		warned(cause)
	same(Impact.get_stats().rings, 1)


func test_a_call_from_a_thread_is_refused():
	var thread = Thread.new()
	thread.start(Impact.play.bind("heavy_hit"))
	same(thread.wait_to_finish(), 0)
	warned("main thread only")


func test_a_misspelt_property_in_a_file_gets_the_nearest_name():
	var file = FileAccess.open("user://misspelt.tres", FileAccess.WRITE)
	file.store_line('[gd_resource type="ImpactRecipe" format=3]')
	file.store_line('[sub_resource type="ImpactFlash" id="1"]')
	file.store_line('duraton = 2.0\ndelay = 0.5\nmetadata/note = "mine"')
	file.store_line('[resource]\neffects = [SubResource("1")]')
	file.close()
	var flash = load("user://misspelt.tres").effects[0]
	DirAccess.remove_absolute("user://misspelt.tres")
	warned('in user://misspelt.tres is left out. Did you mean "duration"')
	same([flash.delay, flash.get_meta("note")], [0.5, "mine"])
