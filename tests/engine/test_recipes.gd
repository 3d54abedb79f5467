extends Case

const FOLDER = "user://recipes"


func rings_of(recipe):
	Impact.stop_all()
	Impact.play(recipe, CENTER)
	await frames(1)
	return Impact.get_stats().rings


func with_rings(count):
	return make(ImpactRecipe, {effects = range(count).map(func(_index): return ImpactRing.new())})


func classes_in(holder):
	var found = {}
	for effect in holder.effects:
		found.merge(classes_in(effect) if effect is ImpactGroup else {})
		found[effect.get_class()] = true
	return found


func test_the_recipes_use_the_effects_that_need_nothing_of_the_game():
	var used = {}
	for recipe in Impact.get_recipe_names():
		used.merge(classes_in(Impact.get_recipe(recipe)))
	same(Impact.get_recipe_names().size(), 33)
	for type in ["ImpactProperty", "ImpactSpawn", "ImpactCall", "ImpactDuck"]:
		check(type not in used, type)
	check(used.size() >= 35 and used.keys().all(func(type): return type in Catalogue.types()))


func test_a_registered_name_replaces_a_file_until_it_is_taken_away():
	Impact.register_recipe("heavy_hit", with_rings(4))
	same(await rings_of("heavy_hit"), 4)
	Impact.register_recipe("heavy_hit", null)
	same(await rings_of(&"heavy_hit"), 0)


func test_an_edit_applies_at_the_next_play():
	var recipe = with_rings(1)
	same(await rings_of(recipe), 1)
	recipe.effects.append(ImpactRing.new())
	same(await rings_of(recipe), 2)
	recipe.effects[0].enabled = false
	same(await rings_of(recipe), 1)


func test_a_project_file_replaces_a_built_in_and_is_read_again_when_saved():
	DirAccess.make_dir_absolute(FOLDER)
	ProjectSettings.set_setting("impact/recipes_folder", FOLDER)
	await frames(1)
	same(await rings_of("heavy_hit"), 0)
	for count in [3, 5]:
		# A file's time of saving has steps of some milliseconds.
		OS.delay_msec(30)
		ResourceSaver.save(with_rings(count), FOLDER + "/heavy_hit.tres")
		await frames(12)
		same(await rings_of("heavy_hit"), count)
	DirAccess.remove_absolute(FOLDER + "/heavy_hit.tres")
	ProjectSettings.set_setting("impact/recipes_folder", "res://impact_recipes")


func test_a_scene_that_holds_a_recipe_loads_on_a_thread():
	var scene = PackedScene.new()
	var recipe = make(ImpactRecipe, {effects = Catalogue.types().map(Catalogue.effect)})
	recipe.effects[Catalogue.types().find("ImpactZoom")].curve = Curve.new()
	scene.pack(add(ImpactPlayer, {recipe = recipe}))
	ResourceSaver.save(scene, "user://threaded.tscn")
	ResourceLoader.load_threaded_request("user://threaded.tscn")
	while ResourceLoader.load_threaded_get_status("user://threaded.tscn") == 1:
		await frames(1)
	# Godot leaks its load token if the result is taken before the worker has let go of it.
	OS.delay_msec(100)
	var player = ResourceLoader.load_threaded_get("user://threaded.tscn").instantiate()
	world.add_child(player)
	same(player.recipe.effects.size(), recipe.effects.size())
	check(player.recipe != recipe and player.play() != 0)


func test_an_effect_names_itself_and_hides_what_does_not_apply():
	var recipe = make(ImpactRecipe, {effects = [ImpactHitStop.new(), ImpactPatternShake.new()]})
	same(recipe.effects[0].resource_name, "Hit-stop 80 ms")
	var shown = func():
		var list = recipe.effects[1].get_property_list()
		return list.any(
			func(one): return one.name == "spring_damping" and one.usage & PROPERTY_USAGE_EDITOR
		)
	check(shown.call())
	recipe.effects[1].pattern = ImpactPatternShake.PATTERN_PERLIN
	check(not shown.call())
