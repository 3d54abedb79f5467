extends Case
## Frees, reparents and pauses at random, from inside every callback that Impact causes.

const ScriptedEffect = preload("../support/scripted_effect.gd")
const Callbacks = preload("test_callbacks.gd")
const FRAMES = 500

var dice = RandomNumberGenerator.new()
var actors = []
var plays = []
var effect = make(ScriptedEffect, {on_tick = func(_context): meddle("effect")})
var callbacks = {}
## The engine itself can't bear it when a node goes from within its own call, so these stay.
var busy = []
var is_over = false
var walks = 0


func test_nothing_breaks_and_all_comes_back():
	dice.seed = 1
	var links = {
		Impact.finished: func(_id): meddle("finished"),
		Impact.hit_stop_started: meddle.bind("hit-stop"),
		Impact.hit_stop_ended: meddle.bind("hit-stop"),
		Impact.settings.changed: meddle.bind("settings"),
		get_tree().node_added: on_node_added,
	}
	for source in links:
		source.connect(links[source])
	for frame in FRAMES:
		actors = actors.filter(is_instance_valid)
		while actors.size() < 8:
			spawn()
		if frame % 100 == 0:
			Impact.settings.shake = dice.randf()
			for node in Impact.find_children("*", "DamageNumberLayer", true, false):
				node.free()
		play()
		await frames(1)
	is_over = true
	for source in links:
		source.disconnect(links[source])
	effect.on_tick = null
	get_tree().paused = false
	Impact.stop_all()
	await frames(3)
	check(is_clear() and plays.filter(func(id): return id > 0).size() > FRAMES / 2)
	for actor in actors.filter(is_instance_valid):
		same(actor.process_mode, PROCESS_MODE_INHERIT)
	same(callbacks.size(), 8, str(callbacks))
	forgive("Impact: ")


func on_node_added(node):
	if Impact.is_ancestor_of(node):
		meddle("new node")


func spawn():
	var actor = add(Hook, {position = Vector2(dice.randf(), dice.randf()) * CENTER * 2.0})
	actor.on_notification = func(what):
		if what in [NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED]:
			meddle_gently("freeze")
	var texture = make(script(Callbacks.TEXTURE))
	add(Sprite2D, {texture = texture}, actor)
	texture.on_call = meddle_beside.bind("texture", actor)
	body(RigidBody2D, Vector2.ZERO).reparent(actor, false)
	add(ShakeCamera2D if dice.randf() < 0.5 else DamageNumberLayer, {}, actor)
	var player = add(ImpactPlayer, {name = "Player", recipe_name = "light_hit"}, actor)
	player.finished.connect(meddle_beside.bind("player", actor))
	actors.append(actor)


func pick(choices):
	return choices[dice.randi() % choices.size()]


func some_actor():
	var free = actors.filter(func(one): return is_instance_valid(one) and one not in busy)
	return pick(free) if free else null


func play():
	var actor = some_actor()
	var recipe = (
		effect
		if dice.randf() < 0.15
		else pick(Impact.get_recipe_names() + PackedStringArray(["parry"]))
	)
	if actor and dice.randf() < 0.15:
		plays.append(actor.get_node("Player").play())
	else:
		plays.append(Impact.play(recipe, actor, {amount = 7, source = some_actor()}))


## The engine walks its list of children here, so the tree can't change at once.
func meddle_gently(callback):
	callbacks[callback] = true
	var actor = some_actor()
	if not is_over and dice.randf() < 0.1:
		if actor and dice.randf() < 0.5:
			actor.queue_free()
		else:
			walks += 1
			Impact.stop(pick(plays))
			walks -= 1


func meddle_beside(callback, actor):
	busy.append(actor)
	meddle(callback)
	busy.pop_back()


func meddle(callback):
	callbacks[callback] = true
	var actor = some_actor()
	if is_over or walks or not actor or not plays:
		return
	match dice.randi() % 40:
		0:
			actor.free()
		1:
			actor.queue_free()
		2:
			actor.reparent(add(CanvasLayer) if actor.get_parent() == world else world)
		3:
			actor.visible = not actor.visible
		4, 5, 6:
			# Unpausing inside a physics tick is an error in Godot itself (godot#122378).
			if not Engine.is_in_physics_frame():
				get_tree().paused = dice.randf() < 0.3
		7:
			Impact.stop(pick(plays), pick([0.0, 0.1]))
		8:
			Impact.stop_on(actor)
		9:
			if dice.randf() < 0.1:
				Impact.stop_all()
		10, 11:
			play()
