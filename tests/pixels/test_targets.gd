extends PictureCase

const SQUARE = Rect2(196, 142, 40, 40)


func flatten():
	return steady(ImpactSquash, {amount = 1.0, bounces = 0, axis = ImpactSquash.AXIS_VERTICAL})


func test_every_effect_shows_obeys_its_setting_and_leaves_nothing():
	backdrop()
	var target = sprite()
	Impact.settings.flash_guard = false
	var plain = await shot()
	for type in Catalogue.all_except(Catalogue.unseen()):
		var id = Impact.play(Catalogue.effect(type), target, BLOW)
		await shot()
		if type in ["ImpactAfterimage", "ImpactTrail"]:
			target.position.x += 30
			check((await shot()).get_pixel(200, 162) != plain.get_pixel(200, 162), type)
			target.position = CENTER
		else:
			check(not alike(await shot(), plain), type + " shows")
		var setting = Catalogue.setting(type)
		# What a trail has drawn fades in its own time.
		if setting and type not in ["ImpactBlink", "ImpactTrail"]:
			Impact.settings.set(setting, false if setting == "damage_numbers" else 0.0)
			check(alike(await shot(), plain), type + " is off")
			Impact.settings.set(setting, true if setting == "damage_numbers" else 1.0)
		await Impact.wait(id)
		await frames(50 if type == "ImpactMark" else 0)
		check(alike(await shot(), plain), type + " leaves nothing")


func test_all_recipes_at_once_then_stopped_leave_the_picture():
	backdrop()
	var target = sprite()
	var plain = await shot()
	for recipe in Impact.get_recipe_names():
		Impact.play(recipe, target, BLOW)
	await frames(12)
	check(not alike(await shot(), plain))
	Impact.stop_all()
	check(alike(await shot(), plain) and is_clear())
	same([target.transform, target.process_mode], [Transform2D(0, CENTER), PROCESS_MODE_INHERIT])


func test_black_and_red_reach_white_and_clear_stays_clear():
	var target = sprite(CENTER, Color.BLACK)
	var ignored = sprite(Vector2(0, 60), Color.GREEN, target)
	ignored.add_to_group("impact_ignore")
	ignored.use_parent_material = true
	sprite(Vector2(40, 0), Color.RED, target)
	sprite(Vector2(-40, 0), Color(1, 0, 0, 0), target)
	sprite(Vector2(0, -60), Color.GREEN, target).top_level = true
	Impact.flash(target)
	for frame in 2:
		same(await seen(Color.WHITE), Rect2(196, 142, 80, 40))


func test_a_tinted_target_reaches_the_flash_colour():
	var target = sprite(CENTER, Color.WHITE)
	target.modulate = Color.RED
	sprite(Vector2(40, 0), Color.WHITE, target).self_modulate = Color.BLACK
	var plain = await shot()
	var id = Impact.flash(target)
	same(await seen(Color.WHITE), Rect2(196, 142, 80, 40))
	await Impact.wait(id)
	check(alike(await shot(), plain))


func test_only_the_target_flashes_whatever_its_material():
	var own = shaded(
		(
			"uniform float shift; void vertex() { VERTEX.y += shift; }"
			+ "void fragment() { if (UV.x > 0.5) { discard; } COLOR.g = 0.5; }"
		)
	)
	own.set_shader_parameter("shift", 10.0)
	var target = sprite()
	var other = sprite(Vector2(50, 50))
	for material in [CanvasItemMaterial.new(), own]:
		target.material = material
		other.material = material
		var plain = await shot()
		var id = Impact.flash(target)
		same(await seen(Color.WHITE), Rect2(196, 152, 20, 40) if material == own else SQUARE)
		await Impact.wait(id)
		check(alike(await shot(), plain))


func test_a_squash_is_laid_over_a_tween_on_every_frame():
	var target = sprite()
	Impact.play(flatten(), target)
	create_tween().tween_property(target, "scale", Vector2(2, 3), 0.3)
	for frame in 20:
		near((await seen()).size, Vector2(80, 20) * target.scale, 1.5)
	same(target.scale, Vector2(2, 3))


func test_a_thousand_squashes_stay_bounded_and_keep_the_facing():
	var target = sprite()
	sprite(Vector2(30, 0), Color.RED, target)
	target.scale.x = -1
	for index in 1000:
		Impact.squash(target)
	for frame in 30:
		if frame % 7 == 3:
			target.scale.x *= -1
		var image = await shot()
		check(box(image, Color.RED).size.x <= 58)
		same(signf(box(image, Color.RED).get_center().x - CENTER.x), target.scale.x)
	same((await seen(Color.RED)).size, Vector2(40, 40))


func test_a_squash_keeps_the_feet_and_skips_what_is_ignored():
	var target = sprite()
	sprite(Vector2(0, -60), Color.GREEN, target).add_to_group("impact_ignore")
	var squash = flatten()
	squash.pivot = ImpactSquash.PIVOT_FEET
	Impact.play(squash, target)
	same(await seen(), Rect2(176, 162, 80, 20))
	same(await seen(Color.GREEN), Rect2(196, 82, 40, 40))


func test_a_label_in_a_container_pops_about_its_centre():
	var list = add(VBoxContainer, {position = Vector2(150, 100)})
	var label = add(Label, {text = "1"}, list)
	label.add_theme_stylebox_override("normal", make(StyleBoxFlat, {bg_color = Color.BLUE}))
	await shot()
	label.text = "1234567"
	Impact.play(steady(ImpactSquash, {amount = 1.0, bounces = 0, axis = 3}), label)
	for frame in 3:
		var found = await seen()
		near(found.get_center(), label.get_global_rect().get_center(), 1.0)
		near(found.size, label.size * 2.0, 1.5)


func test_recoil_and_jitter_move_the_picture_along_the_blow():
	var target = sprite()
	var id = Impact.play(make(ImpactKnockback, {distance = 60.0}), target, BLOW)
	var furthest = Vector2.ZERO
	while Impact.is_playing(id):
		furthest = furthest.max((await seen()).get_center() - CENTER)
	near(furthest, Vector2(30, 0), 2.0)
	Impact.play(make(ImpactJitter, {distance = 20.0}), target, BLOW)
	var shifts = [
		(await seen()).get_center().x - CENTER.x, (await seen()).get_center().x - CENTER.x
	]
	check(shifts[0] > 5 and shifts[1] < -5, str(shifts))


func test_a_blink_flickers():
	Impact.play(make(ImpactBlink, {min_alpha = 0.0}), sprite())
	var shown = []
	for frame in 15:
		shown.append((await seen()).has_area())
	check(shown.count(true) > 4 and shown.count(false) > 4)


func test_a_freed_or_hidden_target_lingers_for_its_flash():
	var plain = await shot()
	for how in ["free", "queue_free", "hide"]:
		var target = sprite()
		var recipe = make(ImpactRecipe, {effects = [ImpactFlash.new()], linger = true})
		var id = Impact.play(recipe, target)
		remove(target, how)
		same(await seen(Color.WHITE), SQUARE, how)
		await Impact.wait(id)
		check(alike(await shot(), plain))


func test_a_blink_leaves_a_notifier_on_the_screen():
	var target = sprite()
	var notifier = add(VisibleOnScreenNotifier2D, {}, target)
	await frames(3)
	var exits = []
	notifier.screen_exited.connect(exits.append.bind(true))
	Impact.play(make(ImpactBlink, {min_alpha = 0.0}), target)
	var shown = []
	for frame in 15:
		shown.append((await seen()).has_area())
	same([false in shown, exits, notifier.is_on_screen()], [true, [], true])


func test_a_bent_and_animating_limb_recoils_with_its_body():
	var target = add(Node2D, {position = CENTER})
	var skeleton = add(Skeleton2D, {}, target)
	var bone = make(Bone2D, {name = "Arm", rest = Transform2D.IDENTITY})
	bone.set_autocalculate_length_and_angle(false)
	skeleton.add_child(bone)
	var corners = [Vector2(0, -5), Vector2(60, -5), Vector2(60, 5), Vector2(0, 5)]
	var limb = add(Polygon2D, {polygon = corners, color = Color.BLUE}, target)
	limb.add_bone("Arm", [1.0, 1.0, 1.0, 1.0])
	limb.skeleton = limb.get_path_to(skeleton)
	each_frame(func(_delta): bone.rotation = PI / 2.0 + Engine.get_process_frames() % 2 * 1e-4)
	await frames(3)
	var plain = await seen()
	same(plain.size, Vector2(10, 60))
	var id = Impact.play(make(ImpactKnockback, {distance = 60.0}), target, BLOW)
	var furthest = 0.0
	while Impact.is_playing(id):
		var shift = (await seen()).position - plain.position
		near(shift.y, 0.0, 1.0)
		furthest = maxf(furthest, shift.x)
	near(furthest, 30.0, 2.0)
	same(await seen(), plain)


## Before Godot 4.7, a script stands in for the Control's offset transform.
func test_a_controls_visual_offset_is_kept():
	var card = add(ColorRect, {position = CENTER, size = Vector2(40, 40), color = Color.BLUE})
	if "offset_transform_enabled" not in card:
		card.set_script(load("res://support/offset_control.gd"))
	card.offset_transform_enabled = true
	card.offset_transform_visual_only = true
	card.offset_transform_position = Vector2(0, -50)
	var id = Impact.play(flatten(), card)
	same(await seen(), Rect2(196, 122, 80, 20))
	Impact.stop(id)
	same(await seen(), Rect2(216, 112, 40, 40))


func test_a_panic_while_drawing_leaves_the_plain_picture():
	backdrop()
	var target = sprite()
	var plain = await shot()
	for recipe in ["critical_hit", "player_hurt", "explosion", "dash"]:
		Impact.play(recipe, target, BLOW)
	check(not alike(await shot(), plain))
	Impact._panic_in("draw")
	await shot()
	forgive("deliberate_error")
	check(alike(await shot(), plain) and is_clear())


func test_a_pause_shows_the_plain_picture():
	backdrop()
	var target = sprite()
	var plain = await shot()
	for recipe in ["critical_hit", "player_hurt", "explosion", "dash"]:
		Impact.play(recipe, target, BLOW)
	await shot()
	get_tree().paused = true
	check(alike(await shot(), plain))
	get_tree().paused = false
	check(not alike(await shot(), plain))
