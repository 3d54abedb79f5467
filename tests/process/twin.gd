extends Case
## A random game that prints a hash of its values. The "shaken" twin also gets random effects.
##
## Compared by "frames", both twins get the same effects on time, and the rest must change nothing.
## Compared by "ticks", only the shaken twin is stopped, which must only delay it.

const BODIES = 8

var game = RandomNumberGenerator.new()
var noise = RandomNumberGenerator.new()
var hasher = HashingContext.new()
var actors = []
var cameras = []
var harmless = Catalogue.all_except(Catalogue.time_effects()).map(Catalogue.effect)
var plays = []
var shaken = false
var shared_material = CanvasItemMaterial.new()
var by_ticks = false
var logic = preload("tick_logic.gd").new()
var held_stops = {}
var stopped_frames = 0


func main(arguments):
	shaken = arguments[0] == "shaken"
	by_ticks = arguments[2] == "ticks"
	Impact.clock = ImpactServer.CLOCK_FRAME
	game.seed = 1
	noise.seed = 2
	await get_tree().physics_frame
	logic.twin = self
	logic.process_mode = PROCESS_MODE_PAUSABLE
	add_child(logic)
	build()
	hasher.start(HashingContext.HASH_MD5)
	for step in range(1, int(arguments[1]) + 1):
		await (get_tree().physics_frame if by_ticks else get_tree().process_frame)
		record()
		hasher.update(var_to_bytes(logic.state()))
		# A game acts from any part of the frame.
		var other = get_tree().process_frame if by_ticks else get_tree().physics_frame
		var phase = [other, get_tree().create_timer(0.0).timeout, null][step % 3]
		if phase:
			phase.connect(func(): act(), CONNECT_ONE_SHOT)
		else:
			act()
		if step % 100 == 0:
			await report(step)
	await get_tree().physics_frame
	await frames(2)
	set_process(false)
	logic.free()
	if by_ticks and shaken and stopped_frames < int(arguments[1]) / 10:
		push_error("The shaken twin was stopped on only %d frames." % stopped_frames)


func _process(_delta):
	if by_ticks and shaken:
		disturb_time()
	elif not by_ticks and game.randf() < 0.1:
		act()


func report(step):
	print("= ", step, " ", hasher.finish().hex_encode())
	hasher.start(HashingContext.HASH_MD5)
	if DisplayServer.get_name() != "headless" and not by_ticks:
		var was_shaken = shaken
		shaken = false
		for id in plays:
			Impact.stop(id)
		# A vignette that the flash guard holds steady takes about a second to go.
		await frames(90)
		await RenderingServer.frame_post_draw
		print("= pixels ", hash(get_viewport().get_texture().get_image().get_data()))
		shaken = was_shaken
	plays = plays.filter(Impact.is_playing)


func build():
	var lens = {position = CENTER, process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS}
	cameras = [add(Camera2D, lens), add(ShakeCamera2D, lens.merged({offset = Vector2(20, 9)}))]
	body(StaticBody2D, Vector2(216, 320), Vector2(4000, 20))
	var layer = add(Parallax2D, {scroll_scale = Vector2(0.5, 0.5), repeat_size = Vector2(90, 90)})
	sprite(Vector2.ZERO, Color.DIM_GRAY, layer)
	var list = add(VBoxContainer)
	actors = [add(Label, {text = "One"}, list), add(Button, {text = "Two"}, list)]
	for index in BODIES:
		actors.append(spawn())


func spawn():
	var at = Vector2(game.randf(), game.randf()) * CENTER * 1.8
	var actor = body(pick(game, [CharacterBody2D, RigidBody2D, Area2D]), at)
	# The engine solves a pile of bodies in the order of their addresses, which no two runs share.
	actor.collision_layer = 2
	actor.collision_mask = 3 if actor is CharacterBody2D else 1
	sprite(Vector2.ZERO, Color.from_hsv(game.randf(), 1, 1), actor).name = "Picture"
	sprite(Vector2(0, -25), Color.GREEN, actor).add_to_group("impact_ignore")
	var animation = make(Animation, {loop_mode = Animation.LOOP_PINGPONG})
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Picture:scale")
	animation.track_insert_key(0, 0.0, Vector2.ONE)
	animation.track_insert_key(0, 1.0, Vector2(1.5, 0.0))
	var library = AnimationLibrary.new()
	library.add_animation("pulse", animation)
	var animator = add(AnimationPlayer, {name = "Animator"}, actor)
	animator.callback_mode_process = int(not by_ticks)
	animator.add_animation_library("", library)
	return actor


func pick(rng, choices):
	return choices[rng.randi() % choices.size()]


## What moves by frames has no value that belongs to a tick.
func tween_on(node):
	return node.create_tween().set_process_mode(int(not by_ticks))


func picture_of(actor):
	return actor if actor is Control else actor.get_node("Picture")


func record():
	var values = [Engine.time_scale]
	# An interpolated camera moves the canvas by frames.
	if not (by_ticks and get_tree().physics_interpolation):
		values.append_array([get_viewport().canvas_transform, world.get_global_mouse_position()])
	for node in actors + actors.map(picture_of) + cameras:
		values.append_array([node.get_global_transform(), node.modulate, node.self_modulate])
		values.append_array([node.visible, node.process_mode, node.material == shared_material])
		values.append_array([node.get("linear_velocity"), node.get("offset"), node.get("zoom")])
	hasher.update(var_to_bytes(values + physics_order()))


# A body that overlaps two others is pushed out in this order, which can change the last bit.
func physics_order():
	var everywhere = make(RectangleShape2D, {size = Vector2(5000, 5000)})
	var query = make(PhysicsShapeQueryParameters2D, {shape = everywhere})
	var found = world.get_world_2d().direct_space_state.intersect_shape(query)
	return found.map(func(hit): return actors.find(hit.collider))


func act():
	var roll = game.randi() % 400
	# A freeze and a real knockback are meant to change the game, by the frames that they last.
	if roll < 120 and not (by_ticks and roll % 12 in [9, 10, 11]):
		change_actor(roll % 12, 2 + game.randi() % BODIES)
	elif roll >= 160 and roll < 200:
		press_key(pick(game, logic.ACTIONS.values()), game.randf() < 0.5)
	elif roll >= 120 and roll < 160:
		change_game(roll - 120)
	if shaken:
		disturb()


func change_actor(kind, index):
	var actor = actors[index]
	var picture = picture_of(actor)
	match kind:
		0:
			actor.global_position = Vector2(game.randf(), game.randf()) * CENTER * 1.8
		1:
			tween_on(picture).tween_property(picture, "rotation", game.randf(), 0.3)
		2:
			actor.get_node("Animator").play("pulse")
		3:
			picture.scale.x *= -1
		4:
			actor.visible = game.randf() < 0.8
		5:
			pick(game, [actor, picture]).modulate = Color(
				game.randf(), 1, 1, game.randf_range(0.5, 1)
			)
		6:
			picture.material = pick(game, [null, shared_material])
			picture.use_parent_material = game.randf() < 0.3
		7:
			actor.reparent(
				add(Node2D, {position = Vector2(9, 9)}) if actor.get_parent() == world else world
			)
		8:
			remove(actor, pick(game, ["free", "queue_free"]))
			actors[index] = spawn()
		9:
			Impact.play(make(ImpactKnockback, {move_body = true}), actor, BLOW)
		10:
			Impact.play(ImpactFreeze.new(), actor)
		11:
			actors[0].text = str(game.randi() % 100_000)


func change_game(kind):
	if kind < 5:
		pick(game, cameras).make_current()
	elif kind < 10:
		change_lens()
	elif kind < 22:
		# Unpausing inside a physics tick is an error in Godot itself (godot#122378).
		if not Engine.is_in_physics_frame():
			get_tree().paused = kind < 12
	elif kind < 26:
		var lowered = maxf(Engine.time_scale * 0.8, 0.3)
		Engine.time_scale = pick(game, [0.5, 1.0, 1.0, 2.0, lowered])
	elif kind < 35 and by_ticks:
		return
	elif kind < 32:
		Impact.hit_stop(game.randf() * 0.15)
	elif kind < 35:
		Impact.slow_motion(game.randf(), 0.3)
	elif kind == 35:
		# It is freed last: the engine skips a new camera that has the address of one just removed.
		var old = world
		if by_ticks:
			Impact.stop_all()
		get_tree().root.remove_child(old)
		get_tree().physics_interpolation = game.randf() < 0.4
		world = Node2D.new()
		get_tree().root.add_child(world)
		get_tree().current_scene = world
		build()
		old.free()


func change_lens():
	pick(game, cameras).zoom = Vector2.ONE * game.randf_range(0.7, 1.5)


func some_point():
	return CENTER


## Slow motion keeps the ticks as they are only under physics interpolation.
func time_effects_to_skip():
	if not by_ticks:
		return Catalogue.time_effects()
	return ["ImpactFreeze"] + ([] if get_tree().physics_interpolation else ["ImpactSlowMotion"])


## Stops of every kind. This runs on each frame, because no tick comes to end a held one.
func disturb_time():
	var frame = Engine.get_process_frames()
	stopped_frames += int(Impact.is_hit_stopped())
	for id in held_stops.keys().filter(func(one): return held_stops[one] <= frame):
		Impact.stop(id, pick(noise, [0.0, 0.2]))
		held_stops.erase(id)
	var roll = noise.randi() % 1000
	if roll < 15:
		Impact.hit_stop(noise.randf() * 0.2)
	elif roll < 18:
		Impact.play(make(ImpactHitStop, {time_scale = noise.randf() * 0.6, duration = 0.3}))
	elif roll < 20:
		held_stops[Impact.hold(ImpactHitStop.new())] = frame + noise.randi() % 200


func disturb():
	# Calm stretches let Impact fall asleep and wake again.
	if Engine.get_process_frames() % 400 > 250:
		return
	var actor = pick(noise, actors)
	var target = pick(noise, [actor, actor, picture_of(actor), some_point(), null])
	var options = {
		amount = noise.randi() % 999, source = pick(noise, actors), skip = time_effects_to_skip()
	}
	options.merge({strength = noise.randf() * 2.0, ignore_pause = noise.randf() < 0.2})
	var recipe = pick(noise, harmless if noise.randf() < 0.7 else Impact.get_recipe_names())
	# Sparing a node is meant to change the game.
	if recipe is String and recipe == "bullet_time":
		options.skip = options.skip + ["ImpactSlowMotion"]
	if recipe is ImpactProperty:
		target = picture_of(actor)
	var is_held = noise.randf() < 0.1
	var id = Impact.call("hold" if is_held else "play", recipe, target, options)
	plays.append(id)
	if is_held or (recipe is String and recipe in Catalogue.ENDLESS):
		Impact.stop(id, 1.0)
	if noise.randf() < 0.1:
		Impact.release(pick(noise, plays))
		Impact.set_strength(pick(noise, plays), noise.randf())
	if noise.randf() < 0.2:
		Impact.stop(pick(noise, plays), pick(noise, [0.0, 0.2]))
	if noise.randf() < 0.05:
		var setting = pick(noise, ["shake", "flashes", "motion", "rumble"])
		Impact.settings.set(setting, pick(noise, [0.0, 0.5, 1.0, 1.0]))
