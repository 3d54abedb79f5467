extends Case
## Effects on the game's own properties, scenes and methods.


func change(property, value, more = {}):
	var values = {property = property, value = value, setting = ImpactProperty.SETTING_NONE}
	return make(ImpactProperty, more.merged(values))


## What read() gives while the next frame is drawn.
func drawn(read):
	await frames(1)
	await RenderingServer.frame_pre_draw
	return read.call()


func spawned():
	var below = world.find_children("*", "", true, false)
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
	values.anchor = ImpactSpawn.ANCHOR_MIDDLE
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


func test_a_scene_is_placed_turned_and_removed():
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
	same(spawned()[0].global_transform, Transform2D(0, Vector2(5, 6)))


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


## A scene with particles, and with an animation of these keys: a path, a time and a value.
func scene_with(keys, length = 1.0, code = ""):
	var root = make(Polygon2D)
	root.set_script(script(code) if code else null)
	var dust = {name = "Dust", emitting = false, one_shot = true, lifetime = 0.2}
	add(CPUParticles2D, dust, root).owner = root
	var animation = make(Animation, {length = length})
	for key in keys:
		var track = animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, key[0])
		animation.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
		animation.track_insert_key(track, 0.0, not key[2])
		animation.track_insert_key(track, key[1], key[2])
	var library = AnimationLibrary.new()
	library.add_animation("burst", animation)
	var player = add(AnimationPlayer, {name = "Player"}, root)
	player.add_animation_library("", library)
	player.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return make(ImpactSpawn, {scene = scene})


func test_every_play_of_a_scene_looks_like_the_first():
	var spawn = scene_with([["Dust:visible", 0.3, false]], 0.5)
	for turn in 3:
		var id = Impact.play(spawn, CENTER)
		await frames(2)
		var dust = spawned()[0].get_node("Dust")
		check(dust.emitting and dust.is_visible_in_tree())
		await frames(30)
		dust.free()
		await Impact.wait(id)
		await frames(2)


func test_a_scene_starts_its_particles_when_it_means_to():
	var code = """extends Polygon2D
func _ready():
	await get_tree().create_timer(0.5).timeout
	$Dust.emitting = true"""
	for spawn in [scene_with([["Dust:emitting", 0.5, true]]), scene_with([], 1.0, code)]:
		var id = Impact.play(spawn, CENTER)
		await frames(1)
		var seen = await track(40, spawned()[0].get_node("Dust").is_emitting)
		near(seen.find(true), 30, 2)
		await Impact.wait(id)
		await frames(2)


func test_a_scene_plays_to_its_end_unless_it_loops():
	var frees_itself = """extends Polygon2D
func _ready():
	get_tree().create_timer(2.0).timeout.connect(queue_free)"""
	var spawns = [scene_with([], 2.5), scene_with([], 0.1, frees_itself)]
	var fades = "extends Polygon2D\nfunc _ready(): create_tween().tween_interval(2.5)"
	spawns += [scene_with([], 2.5), scene_with([], 2.5), scene_with([], 0.1, fades)]
	spawns[2].wait_for_end = false
	for index in spawns.size():
		var id = Impact.play(spawns[index], CENTER)
		await frames(1)
		if index == 3:
			spawned()[0].get_node("Player").get_animation("burst").loop_mode = Animation.LOOP_LINEAR
		var seen = await track(170, func(): return not spawned().is_empty())
		near(seen.count(true), [150, 120, 60, 60, 150][index], 3, str(index))
		check(not Impact.is_playing(id))


func test_what_a_scene_adds_to_its_parent_is_in_the_level():
	var code = """extends Polygon2D
func _ready():
	var coin = Marker2D.new()
	coin.position = global_position
	get_parent().add_child.call_deferred(coin)"""
	var level = add(Node2D, {scene_file_path = "res://level.tscn"})
	add(TileMapLayer, {}, level)
	var enemy = add(Node2D, {scene_file_path = "res://enemy.tscn"}, level)
	var places = {sprite(CENTER, Color.BLUE, enemy): level, CENTER: world}
	for target in places:
		Impact.play(scene_with([], 0.1, code), target)
		code = code.replace("get_parent().add_child", "add_sibling")
		await frames(2)
		var coin = places[target].get_child(-1)
		check(coin is Marker2D and coin.global_position == CENTER)


func test_properties_that_change_no_brightness_leave_the_flash_guard_alone():
	var target = sprite()
	for property in ["scale", "position:y", "rotation"]:
		Impact.play(
			make(ImpactProperty, {property = property, value = 2.0, duration = 0.1}), target
		)
		await frames(9)
	Impact.hold(make(ImpactZoom, {amount = -0.2}))
	await frames(20)
	near(Impact.get_view_overlay().zoom, exp(-0.2), 0.03)
