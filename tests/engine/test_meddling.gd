extends Case
## A game that frees, disables or rewrites what Impact relies on.


func test_a_saved_time_scale_comes_back_as_the_games_own():
	for case in [[0.0, 1], [0.0, 30], [0.3, 1], [0.3, 30]]:
		Engine.time_scale = 0.8
		Impact.hit_stop(0.1)
		await frames(2)
		var saved = Engine.time_scale
		Engine.time_scale = case[0]
		await frames(case[1])
		Engine.time_scale = saved
		await frames(10)
		same(Engine.time_scale, 0.8, str(case))
		check(not Impact.is_processing_internal(), "asleep again")


func test_time_comes_back_when_processing_is_turned_off():
	Impact.hit_stop(0.1)
	await frames(2)
	get_tree().root.propagate_call("set_process", [false])
	await frames(8)
	check(is_clear())
	Impact.hit_stop(0.1)
	await frames(2)
	Impact.process_mode = PROCESS_MODE_DISABLED
	check(is_clear())
	Impact.process_mode = PROCESS_MODE_ALWAYS
	await Impact.wait(Impact.hit_stop(0.1))
	check(is_clear())


func test_nothing_starts_while_impact_is_disabled():
	var ids = []
	var camera = add(ShakeCamera2D)
	Impact.process_mode = PROCESS_MODE_DISABLED
	each_frame(func(_delta): ids.append(Impact.hit_stop(0.05)))
	await frames(10)
	camera.add_trauma(0.5)
	same([ids.max(), Engine.time_scale, camera.trauma], [0, 1.0, 0.0])
	warned("process_mode")
	Impact.process_mode = PROCESS_MODE_ALWAYS


func test_impacts_own_nodes_are_made_again():
	for type in ["AudioStreamPlayer", "Node"]:
		Impact.play("earthquake")
		await frames(2)
		for node in Impact.find_children("*", type, true, false):
			node.queue_free()
		await frames(2)
		Impact.play("heavy_hit", sprite(), BLOW)
		await frames(2)
		var voices = Impact.find_children("*", "AudioStreamPlayer", true, false)
		check(voices.any(func(voice): return voice.playing), type)
		same(Impact.get_stats().numbers, 1)
		Impact.stop_all()
		await frames(30)


func test_a_freed_custom_viewport_is_never_read():
	var view = add(SubViewport)
	var camera = add(ShakeCamera2D, {custom_viewport = view})
	var layer = add(CanvasLayer, {custom_viewport = view})
	camera.make_current()
	camera.add_trauma(0.5)
	same(Impact.get_view_overlay(view).trauma, 0.5)
	Impact.play("enemy_death", sprite(CENTER, Color.RED, layer))
	await frames(1)
	world.remove_child(layer)
	view.free()
	await frames(2)
	camera.add_trauma(0.5)
	same(camera.trauma, 0.0)
	layer.free()


func test_a_pooled_node_thaws_outside_the_tree():
	var target = sprite()
	sprite(CENTER, Color.RED, target).add_to_group("impact_ignore")
	var id = Impact.play("parry", target)
	world.remove_child(target)
	await Impact.wait(id)
	same(target.process_mode, PROCESS_MODE_INHERIT)
	target.free()


func test_a_freed_player_ends_its_loops_only():
	var ends = []
	var player = add(ImpactPlayer, {recipe_name = "light_hit"})
	player.finished.connect(ends.append.bind(true))
	await Impact.wait(player.play())
	await frames(1)
	same(ends, [true])
	var hit = player.play()
	player.recipe_name = "earthquake"
	var quake = player.play()
	await frames(2)
	player.free()
	await frames(2)
	check(Impact.is_playing(hit))
	await frames(60)
	check(not Impact.is_playing(quake))


func test_a_listener_can_read_a_recipe_that_is_being_set():
	var recipe = ImpactRecipe.new()
	var effect = ImpactRing.new()
	var sizes = []
	effect.changed.connect(func(): sizes.append(recipe.effects.size()), CONNECT_ONE_SHOT)
	recipe.effects = [effect]
	same(sizes, [1])


func test_likely_wrong_units_and_a_freed_recipe_are_named():
	Impact.hit_stop(80)
	warned("divide by 1000")
	add(ShakeCamera2D, {max_offset = Vector2(16, 16)}).add_trauma(0.5)
	await frames(2)
	warned("not pixels")
	var gone = Node.new()
	gone.free()
	same(Impact.play(gone), 0)
	warned("not a freed object")
