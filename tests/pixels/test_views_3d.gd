extends PictureCase


func view(properties = {}):
	var size = {size = CENTER * 2.0, render_target_update_mode = SubViewport.UPDATE_ALWAYS}
	return add(SubViewport, size.merged(properties, true))


func test_what_hangs_from_the_camera_stays_with_the_view_and_recoils():
	var camera = camera_3d()
	quad()
	var weapon = quad(Vector3(0.25, -0.2, -0.5), Color.RED, camera)
	weapon.scale *= 0.1
	var plain = await shot()
	var held = box(plain, Color.RED)
	Impact.play(push(Vector2(0.1, 0.05)))
	Impact.play(steady(ImpactZoom, {amount = 0.3, attack = 0.0}))
	Impact.play(steady(ImpactTilt, {angle = 0.2, bounces = 0}))
	var image = await shot()
	check(box(image, Color.BLUE).position.distance_to(box(plain, Color.BLUE).position) > 20.0)
	near(box(image, Color.RED).position, held.position, 1.0)
	near(box(image, Color.RED).size, held.size, 1.0)
	var recoil = make(ImpactKnockback, {distance = 20.0, reverse = true})
	Impact.play(recoil, weapon, {direction = Vector3.FORWARD})
	await frames(3)
	var gain = (await seen(Color.RED)).size.x / held.size.x
	check(gain > 1.05 and gain < 1.3, str(gain))
	Impact.stop_all()
	check(alike(await shot(), plain))


func test_a_first_person_body_keeps_still_and_its_hit_shows_ahead():
	var player = add(Node3D)
	add(MeshInstance3D, {mesh = CapsuleMesh.new(), position = Vector3.UP}, player)
	add(Camera3D, {position = Vector3(0, 1.6, 0)}, player)
	var plain = await shot()
	Impact.play(steady(ImpactJitter, {distance = 300.0}), player, {direction = Vector3.FORWARD})
	check(alike(await shot(), plain))
	Impact.play(make(ImpactDamageNumber, {color = Color.RED, size = 40.0}), player, BLOW)
	near((await seen(Color.RED)).get_center(), CENTER + Vector2(0, 50), 30.0)


func test_unproject_position_follows_a_shaken_view_to_its_corners():
	var camera = camera_3d()
	var point = Vector3(3, 2, 0)
	quad(point).scale *= 0.2
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.set_projection(projection)
		camera.size = 8.0
		await shot()
		near(Impact.unproject_position(point), camera.unproject_position(point), 0.01)
		Impact.play(push(Vector2(0.1, -0.08)))
		Impact.play(steady(ImpactZoom, {amount = 0.1, attack = 0.0}))
		Impact.play(steady(ImpactTilt, {angle = 0.1, bounces = 0}))
		near((await seen()).get_center(), Impact.unproject_position(point), 1.0)
		Impact.stop_all()
	same(Impact.unproject_position(Vector3(0, 0, 9)), Vector2.INF)


func test_a_weapon_view_a_minimap_and_a_hud_model_show_no_second_hit():
	camera_3d().cull_mask = 1
	var views = [view({transparent_bg = true}), view(), view({own_world_3d = true})]
	views[1].add_to_group("impact_ignore")
	var before = []
	for one in views:
		var camera = camera_3d(one)
		camera.cull_mask = 2 << views.find(one)
		quad(Vector3(1, -1, -3), Color.BLUE, camera).layers = camera.cull_mask
	await frames(2)
	for one in views:
		before.append(await shot(one))
	var plain = await shot()
	Impact.play("player_hurt", Vector3.ZERO, {amount = 42, skip = [ImpactShake, ImpactTilt]})
	Impact.play(push(Vector2(0.1, 0.0)), Vector3.ZERO)
	await frames(3)
	same(Impact.get_stats().numbers, 1)
	check(not alike(await shot(), plain))
	for index in views.size():
		var image = await shot(views[index])
		var difference = image.compute_image_metrics(before[index], false).mean
		check(difference < 0.05, "view %d differs by %f" % [index, difference])
		same(Impact.get_view_overlay(views[index]).offset != Vector2.ZERO, index == 0)


func test_a_long_weapon_recoils():
	var mesh = make(BoxMesh, {size = Vector3(0.05, 1.2, 0.05), material = paint(Color.RED)})
	var weapon = add(MeshInstance3D, {mesh = mesh, position = Vector3(0, -0.3, -0.4)}, camera_3d())
	var held = await seen(Color.RED)
	Impact.play(make(ImpactKnockback, {distance = 60.0}), weapon, {direction = Vector3.RIGHT})
	await frames(3)
	check((await seen(Color.RED)).position.x > held.position.x + 10.0)


func test_a_weapon_stays_with_its_own_view_at_another_field_of_view():
	var camera = camera_3d()
	camera.cull_mask = 1
	var overlay = view({transparent_bg = true})
	add(Camera3D, {position = camera.position, fov = 40.0, cull_mask = 2}, overlay)
	var weapon = quad(Vector3(0.1, -0.05, -0.5), Color.RED, camera)
	weapon.layers = 2
	weapon.scale *= 0.05
	await frames(2)
	var held = await seen(Color.RED, overlay)
	Impact.play(push(Vector2(0.1, 0.05)))
	near((await seen(Color.RED, overlay)).position, held.position, 1.0)
