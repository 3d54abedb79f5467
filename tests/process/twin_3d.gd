extends "twin.gd"
## The twin test's game in 3D.

# An opaque overlay and the surface under it are drawn in no fixed order.
var shared_paint = paint(Color.ORANGE, {transparency = BaseMaterial3D.TRANSPARENCY_ALPHA})


func build():
	harmless = Catalogue.all_except(Catalogue.time_effects()).map(Catalogue.effect.bind(true))
	cameras = [camera_3d(), camera_3d(null, ShakeCamera3D)]
	quad(Vector3(0.3, -0.3, -0.6), Color.GRAY, cameras[0]).scale *= 0.1
	solid(StaticBody3D, Vector3(0, -3, 0), Vector3(400, 1, 400))
	actors = []
	for index in BODIES + 2:
		actors.append(spawn())


func somewhere():
	return Vector3(game.randf(), game.randf(), game.randf()) * 4.0 - Vector3.ONE * 2.0


func spawn():
	var actor = solid(pick(game, [CharacterBody3D, RigidBody3D, Area3D]), somewhere())
	actor.collision_layer = 2
	quad(Vector3.ZERO, Color.from_hsv(game.randf(), 1, 1), actor).name = "Picture"
	quad(Vector3(0, 0.9, 0.01), Color.GREEN, actor).add_to_group("impact_ignore")
	return actor


func record():
	var values = [Engine.time_scale]
	for node in actors + actors.map(picture_of) + cameras:
		values.append_array([node.global_transform, node.visible, node.process_mode])
		for property in ["linear_velocity", "fov", "h_offset", "transparency", "cast_shadow"]:
			values.append(node.get(property))
		for property in ["material_override", "material_overlay"]:
			values.append([null, shared_paint].find(node.get(property)))
	values.append_array([shared_paint.albedo_color, shared_paint.next_pass == null])
	hasher.update(var_to_bytes(values))


func change_actor(kind, index):
	var actor = actors[index]
	var picture = picture_of(actor)
	match kind:
		0:
			actor.global_position = somewhere()
		1, 2:
			tween_on(picture).tween_property(picture, "rotation:z", game.randf(), 0.3)
		3:
			picture.scale = Vector3.ONE * game.randf_range(0.5, 1.5)
		4:
			actor.visible = game.randf() < 0.8
		5:
			picture.material_overlay = pick(game, [null, shared_paint])
			picture.cast_shadow = game.randi() % 2
		6:
			picture.material_override = pick(game, [null, shared_paint])
			picture.transparency = pick(game, [0.0, 0.4])
		7:
			actor.reparent(add(Node3D) if actor.get_parent() == world else world)
		8:
			remove(actor, pick(game, ["free", "queue_free"]))
			actors[index] = spawn()
		9, 11:
			var knock = make(ImpactKnockback, {move_body = true, distance = 1.0})
			Impact.play(knock, actor, {direction = somewhere()})
		10:
			Impact.play(ImpactFreeze.new(), actor)


func change_lens():
	# Under interpolation the engine can go on drawing an earlier fov than the node has.
	if not get_tree().physics_interpolation:
		pick(game, cameras).fov = game.randf_range(50.0, 90.0)


func some_point():
	return Vector3.ZERO
