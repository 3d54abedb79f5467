extends Case
## Effects on the game's own properties, scenes, methods and buses.


func change(property, value, more = {}):
	var values = {property = property, value = value, setting = ImpactProperty.SETTING_NONE}
	return make(ImpactProperty, more.merged(values))


## What read() gives while the next frame is drawn.
func drawn(read):
	await frames(1)
	await RenderingServer.frame_pre_draw
	return read.call()


func spawned():
	var below = get_tree().root.get_children(true) + world.find_children("*", "", true, false)
	return below.filter(func(node): return node is Polygon2D and node.visible)


func test_a_property_is_drawn_changed_and_the_game_never_reads_it():
	var light = add(PointLight2D, {energy = 2.0})
	var read = []
	var note = func(_delta = 0): read.append(light.energy)
	each_frame(note, Impact.process_priority + 1)
	each_tick(note)
	light.create_tween().tween_method(note, 0, 1, 5.0)
	for row in [[0, 3.0], [1, 5.0], [2, 6.0]]:
		Impact.hold(change("energy", 3.0, {operation = row[0]}), light)
		get_tree().create_timer(0.02).timeout.connect(note)
		await frames(3)
		same(await drawn(func(): return light.energy), row[1])
		Impact.stop_all()
	same([read.min(), read.max()], [2.0, 2.0])


func test_the_games_writes_stand_under_a_property():
	var light = add(PointLight2D)
	var id = Impact.hold(change("energy", 2.0, {operation = 2}), light)
	await frames(2)
	light.energy = 4.0
	same(await drawn(func(): return light.energy), 8.0)
	await frames(1)
	Impact.release(id)
	await Impact.wait(id)
	same(await drawn(func(): return light.energy), 4.0)


func test_a_property_of_an_environment_needs_no_target():
	var sky = add(WorldEnvironment, {environment = make(Environment, {glow_intensity = 0.5})})
	Impact.hold(change("environment:glow_intensity", 2.0, {node_path = sky.get_path()}))
	await frames(2)
	same(await drawn(func(): return sky.environment.glow_intensity), 2.0)
	await frames(1)
	same(sky.environment.glow_intensity, 0.5)


func test_a_crowd_changes_a_shared_node_once():
	var light = add(PointLight2D, {name = "Sun"})
	var glow = change("energy", 2.0, {node_path = "../Sun", operation = 2})
	for index in 10:
		Impact.hold(glow, sprite())
	await frames(2)
	same(await drawn(func(): return light.energy), 2.0)


func test_a_next_pass_changes_for_the_target_alone():
	var target = quad()
	var outline = paint(Color.BLACK)
	target.mesh.material.next_pass = outline
	Impact.hold(change("material:next_pass:albedo_color", Color.RED), target)
	await frames(2)
	var read = func():
		return [target.get_active_material(0).next_pass.albedo_color, outline.albedo_color]
	same(await drawn(read), [Color.RED, Color.BLACK])
	await frames(1)
	same(read.call(), [Color.BLACK, Color.BLACK])


func test_a_late_attached_scene_is_on_its_target_and_points_along_the_blow():
	var target = sprite()
	target.rotation = 2.0
	var values = {scene = Catalogue.scene(false), attach = true, turn_to_blow = true, delay = 0.1}
	Impact.play(make(ImpactSpawn, values), target, BLOW)
	await frames(2)
	target.position = Vector2(9, 9)
	await frames(8)
	near(spawned()[0].global_position, Vector2(9, 9), 0.001)
	near(spawned()[0].global_rotation, 0.0, 0.001)


func test_a_stop_from_a_listener_ends_a_duck_and_a_scene():
	var both = make(ImpactRecipe, {effects = [ImpactDuck.new(), Catalogue.effect("ImpactSpawn")]})
	var id = Impact.hold(both, CENTER)
	await Impact.wait(Impact.flash(sprite()))
	same([spawned().size(), AudioServer.get_bus_effect_count(0)], [1, 2])
	Impact.stop(id)
	await frames(3)
	same([spawned().size(), AudioServer.get_bus_effect_count(0)], [0, 0])


func test_each_wrong_name_gets_one_message_and_the_rest_plays():
	var wrong = {
		'has no property "modulat"': change("modulat", Color.RED),
		'no node "Nobody"': change("modulate", Color.RED, {node_path = "Nobody"}),
		"Vector3": change("modulate", Vector3.ONE),
		"String": change("modulate", "red"),
		'has no method "hid". Did you mean "hide"?': make(ImpactCall, {method = "hid"}),
		"doesn't take the arguments": make(ImpactCall, {method = "hide", arguments = [1]}),
		"no scene": ImpactSpawn.new(),
		"3D": make(ImpactSpawn, {scene = Catalogue.scene(true)}),
		'no audio bus "Nowhere"': make(ImpactDuck, {bus = "Nowhere"}),
		'no node "Lost"': make(ImpactGroup, {effects = [ImpactFlash.new()], node_path = "Lost"}),
	}
	for cause in wrong:
		Impact.register_recipe(
			"faulty", make(ImpactRecipe, {effects = [wrong[cause], ImpactRing.new()]})
		)
		for repeat in 2:
			Impact.play("faulty", sprite())
			await frames(3)
		var names_all = func(entry):
			return '"faulty"' in entry and wrong[cause].get_class() in entry
		check(logged.all(names_all), str(logged))
		warned(cause)
		same(Impact.get_stats().rings, 2)
		Impact.stop_all()
	Impact.register_recipe("faulty", null)


func test_a_recipe_tells_its_faults_beforehand():
	var recipe = make(ImpactRecipe, {effects = [change("modulat", Color.RED), ImpactSpawn.new()]})
	same(recipe._get_faults(null).size(), 1)
	same(recipe._get_faults(sprite()).size(), 2)


func test_a_scene_is_placed_turned_removed_and_used_again():
	var spawn = make(ImpactSpawn, {scene = Catalogue.scene(false), turn_to_blow = true})
	var id = Impact.play(spawn, CENTER, {direction = Vector2.DOWN})
	await frames(2)
	var first = spawned()[0]
	same(first.global_position, CENTER)
	near(first.global_rotation, PI / 2.0, 0.001)
	await Impact.wait(id)
	await frames(1)
	same(spawned(), [])
	Impact.play(spawn, Vector2(5, 6))
	await frames(2)
	same([spawned(), first.global_transform], [[first], Transform2D(0, Vector2(5, 6))])


func test_scenes_are_capped_and_an_attached_one_follows():
	var spawn = make(ImpactSpawn, {scene = Catalogue.scene(false), max_instances = 3})
	for index in 10:
		Impact.play(spawn, CENTER)
		await frames(1)
	same(spawned().size(), 3)
	Impact.stop_all()
	spawn.attach = true
	var target = sprite()
	Impact.play(spawn, target)
	await frames(2)
	target.position = Vector2(9, 9)
	same(spawned().map(func(node): return node.global_position), [Vector2(9, 9)])
	same(target.get_children(), [])


func test_a_scene_starts_its_particles_each_time_and_a_scripted_one_is_made_anew():
	for code in ["", "extends Polygon2D"]:
		var root = make(Polygon2D)
		root.set_script(script(code) if code else null)
		add(CPUParticles2D, {name = "Dust", emitting = false, one_shot = true}, root).owner = root
		var scene = PackedScene.new()
		scene.pack(root)
		root.free()
		var ids = []
		for turn in 2:
			var id = Impact.play(make(ImpactSpawn, {scene = scene, duration = 1.5}), CENTER)
			await frames(2)
			check(spawned()[0].get_node("Dust").emitting)
			ids.append(spawned()[0].get_instance_id())
			await Impact.wait(id)
			await frames(2)
		same(ids[0] == ids[1], code == "")


func test_a_duck_leaves_the_buses_own_volume_and_effects():
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Music")
	var reverb = AudioEffectReverb.new()
	AudioServer.add_bus_effect(1, reverb)
	var active = func():
		var places = range(AudioServer.get_bus_effect_count(1))
		places = places.filter(func(at): return AudioServer.is_bus_effect_enabled(1, at))
		return places.map(func(at): return AudioServer.get_bus_effect(1, at))
	var id = Impact.hold(ImpactDuck.new())
	await frames(20)
	AudioServer.set_bus_volume_db(1, -3.0)
	var effects = active.call()
	check(effects[0] == reverb and effects[1].volume_db == -10.0 and effects[2].cutoff_hz < 2000.0)
	Impact.release(id)
	await frames(70)
	same([active.call(), AudioServer.get_bus_volume_db(1)], [[reverb], -3.0])
	AudioServer.remove_bus(1)
