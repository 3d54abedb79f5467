extends Case
## Where a hit lands, how heavy it is, and which clock its effects follow.

const ScriptedEffect = preload("../support/scripted_effect.gd")
const Skinned = preload("../support/skinned.gd")


## Where a scene with this anchor appears.
func place_of(target, options = {}, anchor = ImpactSpawn.ANCHOR_HIT):
	var scene = Catalogue.scene(target is Node3D)
	Impact.play(make(ImpactSpawn, {scene = scene, anchor = anchor}), target, options)
	await frames(1)
	var place = world.find_child("Spawned", true, false).global_position
	Impact.stop_all()
	await frames(2)
	return place


## Its origin is at its feet. It shows a body of 20 by 40, in a frame with much padding.
func padded_character():
	var image = Image.create_empty(100, 100, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(10, 60, 20, 40), Color.BLUE)
	var character = add(Node2D, {position = CENTER})
	var texture = ImageTexture.create_from_image(image)
	add(Sprite2D, {texture = texture, offset = Vector2(30, -50)}, character)
	return character


func test_a_hit_lands_on_the_visible_body_on_the_side_of_the_blow():
	var character = padded_character()
	add(ProgressBar, {position = Vector2(-40, -120), size = Vector2(80, 10)}, character)
	sprite(Vector2(50, 0), Color.BLACK, character).add_to_group("impact_no_flash")
	var middle = CENTER + Vector2(0, -20)
	near(await place_of(character), middle, 0.01)
	near(
		await place_of(character, {source = CENTER + Vector2(90, 0)}), middle + Vector2(6, 0), 0.01
	)
	near(await place_of(character, {direction = Vector2.DOWN}), middle + Vector2(0, -12), 0.01)
	near(await place_of(character, {position = Vector2(5, 5)}), Vector2(5, 5), 0.01)
	character.get_child(0).flip_h = true
	near(await place_of(character), middle + Vector2(60, 0), 0.01)


func test_each_anchor_in_2d_and_3d():
	camera_3d()
	var character = padded_character()
	var box = add(MeshInstance3D, {mesh = make(BoxMesh, {size = Vector3(1, 2, 1)})})
	var wanted = {
		ImpactSpawn.ANCHOR_HIT: [Vector2(-6, -20), Vector3(-0.3, 0, 0)],
		ImpactSpawn.ANCHOR_MIDDLE: [Vector2(0, -20), Vector3.ZERO],
		ImpactSpawn.ANCHOR_TOP: [Vector2(0, -40), Vector3.UP],
		ImpactSpawn.ANCHOR_FEET: [Vector2.ZERO, Vector3.DOWN],
		ImpactSpawn.ANCHOR_EXIT: [Vector2(10, -20), Vector3(0.5, 0, 0)],
	}
	for anchor in wanted:
		near(await place_of(character, BLOW, anchor), CENTER + wanted[anchor][0], 0.01, str(anchor))
		near(await place_of(box, BLOW, anchor), wanted[anchor][1], 0.01, str(anchor))
	var points = {}
	for turn in 5:
		points[await place_of(character, BLOW, ImpactSpawn.ANCHOR_SURFACE)] = true
	same(
		points.keys().filter(Rect2(CENTER + Vector2(-10, -40), Vector2(20, 40)).has_point).size(), 5
	)


func test_a_hit_finds_a_skinned_body_that_has_left_its_origin():
	camera_3d()
	var limb = add(Skinned)
	await frames(1)
	limb.set_bone_pose_position(0, Vector3(2, 0, 0))
	near(await place_of(limb), Vector3(2, 0, 0), 0.01)


func test_a_crowd_lands_on_its_bodies_too():
	var characters = range(40).map(func(_index): return padded_character())
	var places = {}
	var effect = make(ScriptedEffect, {on_tick = func(context): places[context.position] = true})
	for frame in 3:
		for character in characters:
			Impact.play(effect, character)
		await frames(1)
	same(places.keys(), [CENTER + Vector2(0, -20)])


func test_strength_and_the_stop_follow_the_amount_and_level_off():
	var seen = {}
	var effect = make(ScriptedEffect, {on_tick = func(context): seen.strength = context.strength})
	var stop = make(ImpactHitStop, {duration = 0.2})
	var recipe = make(ImpactRecipe, {effects = [effect, stop], usual_amount = 10.0})
	await configure("mix/enabled", false)
	for case in [[0, 0.4], [10, 1.0], [-30, 1.43], [1e9, 2.0]]:
		Impact.play(recipe, CENTER, {amount = case[0]})
		near((await track(40, Impact.is_hit_stopped)).count(true), 12 * case[1], 1.0, str(case))
		near(seen.strength, case[1], 0.01, str(case))
	recipe.usual_amount = 0.0
	Impact.play(recipe, CENTER, {amount = 500})
	await frames(1)
	same(seen.strength, 1.0)


func frames_with_shapes():
	Impact.play(make(ImpactShape, {duration = 0.2}), CENTER)
	return (await track(60, func(): return Impact.get_stats().shapes)).count(1)


func test_visuals_run_through_a_stop_and_slow_with_a_slow_motion():
	var plain = await frames_with_shapes()
	Impact.hit_stop(0.5)
	same(await frames_with_shapes(), plain)
	var id = Impact.hold(make(ImpactSlowMotion, {time_scale = 0.25, attack = 0.0}))
	await frames(2)
	near(await frames_with_shapes(), plain * 4, 1)
	Impact.stop(id)
	Engine.time_scale = 0.5
	near(await frames_with_shapes(), plain * 2, 1)


func test_pellets_of_one_frame_are_one_number():
	var target = sprite()
	for recipe in ["light_hit", "heavy_hit", "bullet_hit"]:
		for pellet in 3:
			Impact.play(recipe, target, {amount = 25})
		await frames(2)
		same(Impact.get_stats().numbers, 1, recipe)
		Impact.stop_all()


func test_a_squash_levels_off_with_the_strength():
	var target = sprite()
	Impact.play("heavy_hit", target, {strength = 3.0})
	await frames(1)
	near(Impact.get_node_overlay(target).transform.y.y, 0.74, 0.02)


func test_a_landing_dips_a_first_person_view():
	var player = solid(CharacterBody3D, Vector3(0, 0.9, 0), Vector3(0.6, 1.8, 0.6))
	add(Camera3D, {position = Vector3(0, 0.7, 0)}, player)
	Impact.play("land", player, {skip = [ImpactPatternShake]})
	await frames(1)
	check(Impact.unproject_position(Vector3(0, 1.6, -9)).y < CENTER.y - 12.0)


func test_a_wrong_bone_or_blade_gets_one_message_and_the_rest_plays():
	var limb = add(Skinned, {name = "Limb"})
	var pose = make(ImpactPose, {bone = "uper", rotation = Vector3.ONE})
	var trail = make(ImpactTrail, {tip_path = ^"Tip"})
	Impact.play(make(ImpactRecipe, {effects = [pose, trail, ImpactShape.new()]}), limb)
	await frames(5)
	same(Impact.get_stats().shapes, 1)
	warned('Did you mean "upper"')
	warned("Correct tip_path")


func test_each_store_keeps_to_its_capacity():
	await configure("mix/enabled", false)
	var effects = [ImpactMark.new(), ImpactLight.new(), ImpactShatter.new()]
	effects[1].max_per_frame = 0
	effects[2].max_per_frame = 0
	for index in 1100:
		Impact.play(effects[0], CENTER)
	for index in 40:
		Impact.play(make(ImpactRecipe, {effects = effects.slice(1)}), sprite())
	Impact.settings.flash_guard = false
	await frames(3)
	var stats = Impact.get_stats()
	same([stats.marks, stats.lights, stats.pieces], [1024, 4, 250])


func test_a_mark_outlasts_its_play_and_then_impact_sleeps():
	var mark = make(ImpactMark, {duration = 0.5})
	var id = Impact.play(mark, CENTER)
	await frames(10)
	same([Impact.is_playing(id), Impact.get_stats().marks], [false, 1])
	await frames(25)
	check(not Impact.is_processing_internal())
	id = Impact.play(mark, CENTER)
	await frames(3)
	Impact.stop(id)
	same(Impact.get_stats().marks, 0)


func test_lights_leave_room_for_the_games_own():
	Impact.settings.flash_guard = false
	var light = make(ImpactLight, {duration = 5.0})
	for index in 14:
		add(PointLight2D, {position = CENTER})
	for index in 4:
		Impact.play(light, CENTER)
	await frames(3)
	same(Impact.get_stats().lights, 1)


func test_the_strongest_of_many_freed_targets_shatter():
	for index in 16:
		var target = sprite()
		Impact.play("shatter", target, {strength = 1.0 + index * 0.02})
		target.free()
	await frames(2)
	same(Impact.get_stats().pieces, 80)


func test_held_flames_stop_on_a_hidden_target_and_thin_out_in_a_crowd():
	var targets = range(200).map(func(_index): return sprite())
	for target in targets:
		Impact.hold("status", target)
	await frames(45)
	check((await track(100, func(): return Impact.get_stats().shapes)).max() <= 600)
	for target in targets:
		target.hide()
	await frames(45)
	same(Impact.get_stats().shapes, 0)


func test_a_shape_with_an_empty_texture_gets_one_message():
	var effects = [make(ImpactShape, {texture = ImageTexture.new()}), ImpactRing.new()]
	Impact.play(make(ImpactRecipe, {effects = effects}), CENTER)
	await frames(1)
	same([Impact.get_stats().shapes, Impact.get_stats().rings], [0, 1])
	warned("its texture is 0 pixels wide")
