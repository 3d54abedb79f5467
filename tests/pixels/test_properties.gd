extends PictureCase
## An ImpactProperty on a transform or a tint looks like the real change, and writes nothing.


func change(property, value):
	return make(ImpactProperty, {property = property, value = value, setting = 0})


func looks_like_the_real_change(node, property, value):
	await frames(1)
	var before = await shot()
	var own = node.get_indexed(property)
	var id = Impact.hold(change(property, value), node)
	await frames(2)
	await RenderingServer.frame_pre_draw
	same(node.get_indexed(property), own, property + " is never written")
	var drawn = await shot()
	Impact.stop(id)
	await frames(2)
	check(alike(await shot(), before), property + " comes back")
	node.set_indexed(property, value)
	await frames(1)
	check(not alike(drawn, before), property + " shows")
	check(count_differing(drawn, await shot()) <= 4, "%s of a %s" % [property, node.get_class()])
	node.set_indexed(property, own)


func test_in_2d():
	var parent = add(Node2D, {position = CENTER, rotation = 0.4, scale = Vector2(1.5, 1.5)})
	var node = sprite(Vector2(20, 10), Color.WHITE, parent)
	node.scale = Vector2(-1, 0.5)
	sprite(Vector2(30, 0), Color.GREEN, node)
	var control = add(ColorRect, {size = Vector2(40, 20), pivot_offset = Vector2(9, 5)}, parent)
	control.position = Vector2(-60, 0)
	var changes = {
		"position:y": -30.0,
		"scale": Vector2(2, 1),
		"rotation": 1.0,
		"global_position": Vector2(90, 80),
		"modulate": Color.RED,
		"self_modulate:a": 0.5,
	}
	get_viewport().gui_snap_controls_to_pixels = false
	for property in changes:
		for one in [node, control]:
			await looks_like_the_real_change(one, property, changes[property])
	get_viewport().gui_snap_controls_to_pixels = true
	await looks_like_the_real_change(node, "rotation_degrees", 50.0)
	await looks_like_the_real_change(node, "skew", 0.5)
	node.scale = Vector2.ZERO
	await looks_like_the_real_change(node, "scale", Vector2.ONE)


func test_a_light_follows_its_pivot():
	sprite(CENTER, Color.DIM_GRAY)
	var pivot = add(Node2D, {position = CENTER})
	add(PointLight2D, {texture = GradientTexture2D.new(), color = Color.WHITE}, pivot)
	await frames(1)
	var before = await shot()
	Impact.hold(change("position:x", 0.0), pivot)
	await frames(2)
	same(pivot.position, CENTER)
	check(not alike(await shot(), before))


func test_in_3d():
	var rig = add(Node3D)
	camera_3d(rig)
	var node = quad(Vector3(0.5, 0, 0), Color.BLUE, add(Node3D, {rotation = Vector3(0, 0, 0.4)}))
	quad(Vector3(1, 0, 0.1), Color.GREEN, node)
	var changes = {
		"position:y": 1.0,
		"scale": Vector3(2, 1, 1),
		"rotation_degrees:z": 40.0,
		"global_position": Vector3(-1, -1, 0),
	}
	for property in changes:
		await looks_like_the_real_change(node, property, changes[property])
	await looks_like_the_real_change(rig, "position:x", 1.0)


func test_bodies_fly_on():
	var pairs = [0, 1].map(
		func(at):
			return [
				body(RigidBody2D, Vector2(at * 99, 0)), solid(RigidBody3D, Vector3(at * 9, 0, 0))
			]
	)
	for flier in pairs[0]:
		Impact.hold(change("scale", 2.0), flier)
		Impact.hold(change("position:y", 2.0), flier)
	await frames(30)
	for index in 2:
		check(pairs[0][index].position.y != 0.0)
		same(pairs[0][index].position.y, pairs[1][index].position.y)
