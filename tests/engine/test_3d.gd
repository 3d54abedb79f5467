extends Case

const CUSTOM = """extends ImpactCustomEffect
var seen = []
func _tick(context):
	seen = [context.position_3d, context.direction_3d]
	context.offset_target(Vector2.UP * 50.0)
"""


func trauma_at(target, options = {}):
	Impact.play(make(ImpactShake, {trauma = 0.8}), target, options)
	await frames(1)
	var trauma = Impact.get_view_overlay().trauma
	Impact.stop_all()
	return trauma


func test_a_hit_out_of_view_fades_with_its_distance():
	camera_3d()
	near(await trauma_at(Vector3(0, 0, -300)), 0.8, 1e-4, "far ahead")
	near(await trauma_at(Vector3(0, 0, 35)), 0.4, 0.01, "30 m behind")
	same(await trauma_at(Vector3(0, 0, 66)), 0.0)
	near(await trauma_at(Vector3(0, 0, 66), {source = Vector3(0, -1.6, 5)}), 0.8, 1e-4)
	Impact.play("explosion", Vector3(0, 0, 66))
	await frames(1)
	check(not Impact.is_hit_stopped() and Impact.get_stats().sparks > 0)
	Impact.play(make(ImpactHitStop, {gameplay = true}), Vector3(0, 0, 66))
	await frames(1)
	check(Impact.is_hit_stopped())
	Impact.stop_all()
	ProjectSettings.set_setting("impact/range_3d", 0.0)
	await frames(2)
	near(await trauma_at(Vector3(0, 0, 66)), 0.8, 1e-4, "with no limit")
	ProjectSettings.set_setting("impact/range_3d", 60.0)
	await frames(2)


func test_a_shot_along_the_view_kicks_it_up_whatever_the_error():
	camera_3d()
	var kicks = []
	for error in [-0.1, 0.0, 0.1]:
		var direction = Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(error))
		Impact.set_seed(1)
		Impact.play("shoot", Vector3(0, 0, 4), {direction = direction, skip = [ImpactShake]})
		await frames(1)
		kicks.append(Impact.get_view_overlay().offset)
		Impact.stop_all()
	check(kicks[0].y > 1.0 and absf(kicks[0].x) < 0.01, str(kicks))
	near(kicks[1], kicks[0], 0.01)
	near(kicks[2], kicks[0], 0.01)


func test_a_shockwave_behind_the_camera_is_none():
	camera_3d()
	for depth in [6.0, 0.0]:
		Impact.play(ImpactShockwave.new(), Vector3(0, 0, depth))
		await frames(1)
		same(Impact.get_view_overlay().shockwaves, int(depth == 0.0))


func test_move_body_is_in_metres_and_stops_at_a_wall():
	var body_3d = solid(CharacterBody3D, Vector3.ZERO)
	var mesh = quad(Vector3.ZERO, Color.BLUE, body_3d)
	solid(StaticBody3D, Vector3(4, 0, 0), Vector3(1, 9, 9))
	var knock = make(ImpactKnockback, {move_body = true, distance = 2.0})
	await frames(2)
	for end in [2.0, 3.0]:
		await Impact.wait(Impact.play(knock, mesh, {direction = Vector3.RIGHT}))
		await frames(2)
		near(body_3d.position, Vector3(end, 0, 0), 0.02)
	same(mesh.position, Vector3.ZERO)


func test_a_freeze_holds_bodies_and_keeps_their_speed():
	var walker = solid(CharacterBody3D, Vector3.ZERO)
	add(Hook, {on_tick = func(delta): walker.position.x += delta}, walker)
	var ball = solid(RigidBody3D, Vector3(9, 0, 0))
	ball.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await frames(10)
	Impact.play(
		make(ImpactFreeze, {duration = 0.3, include_source = true}), walker, {source = ball}
	)
	await frames(3)
	var held = [walker.position, ball.position]
	ball.apply_central_impulse(Vector3(5, 0, 0))
	await frames(12)
	same([walker.position, ball.position], held)
	await frames(8)
	check(walker.position.x > held[0].x)
	near(ball.linear_velocity.x, 5.0, 0.01)
	check(ball.linear_velocity.y < -1.6, str(ball.linear_velocity))


func test_a_blow_from_beside_is_level_and_in_metres():
	camera_3d()
	var target = add(Node3D)
	quad(Vector3.UP, Color.BLUE, target).scale.y = 2.0
	Impact.play(make(ImpactKnockback, {distance = 50.0}), target, {source = Vector3(-2, 1.6, 0)})
	var offsets = await track(18, func(): return Impact.get_node_overlay(target).transform.origin)
	near(offsets.max(), Vector3.RIGHT, 0.06)
	same(target.transform, Transform3D.IDENTITY)


func test_a_shake_camera_has_its_own_tuning_and_trauma():
	var camera = camera_3d(null, ShakeCamera3D)
	camera.max_offset = Vector2(0.1, 0.0)
	camera.max_roll = 0.0
	camera.decay = 0.6
	camera.add_trauma(0.9)
	var offsets = await track(30, func(): return Impact.get_view_overlay().offset)
	check(offsets.all(func(offset): return offset.y == 0.0) and offsets.max().x > 3.0)
	near(camera.trauma, 0.6, 0.02)


func test_a_positional_sound_is_in_the_world():
	camera_3d()
	var sound = Catalogue.effect("ImpactSound")
	sound.positional = true
	Impact.play(sound, Vector3(4, 0, -2))
	await frames(3)
	var players = Impact.find_children("*", "AudioStreamPlayer3D", true, false)
	var playing = players.filter(func(player): return player.playing)
	same(playing.map(func(player): return player.global_position), [Vector3(4, 0, -2)])


func test_a_custom_effect_gets_a_3d_target_only_if_it_says_so():
	camera_3d()
	var target = quad(Vector3.LEFT)
	var flat = make(script(CUSTOM), {needs_target = true})
	Impact.play(flat, target)
	await frames(2)
	same(flat.seen, [])
	warned("_supports_3d")
	var suited = make(
		script(CUSTOM + "func _supports_3d():\n\treturn true\n"), {needs_target = true}
	)
	Impact.play(suited, target, {direction = Vector3.BACK})
	await frames(2)
	same(suited.seen, [Vector3.LEFT, Vector3.BACK])
	near(Impact.get_node_overlay(target).transform.origin, Vector3.UP, 1e-4)


func test_any_recipe_survives_a_target_that_is_flat_moved_or_gone():
	var camera = camera_3d()
	for recipe in Impact.get_recipe_names():
		var targets = [quad(), quad(), quad(), quad(), add(MeshInstance3D), add(Sprite3D), camera]
		for target in targets:
			check(Impact.play(recipe, target, {amount = 1, source = camera}) > 0)
		await frames(1)
		targets[0].free()
		targets[1].basis = Basis.from_scale(Vector3(1, 0, 1))
		world.remove_child(targets[2])
		targets[3].reparent(add(SubViewport, {own_world_3d = true}))
		await frames(3)
		targets[2].free()
		Impact.stop_all()
	await frames(2)
	check(is_clear())
