extends PictureCase
## What changes a target's own picture: dissolve, shatter, outline, and the pose of one bone.

const Skinned = preload("../support/skinned.gd")
const RED = Color(1, 0, 0)
const GREEN = Color(0, 1, 0)
const KINDS = [
	"sprite", "own shader", "parts", "control", "mesh", "own 3D shader", "skinned", "3D sprite"
]
const SPATIAL = "shader_type spatial; render_mode unshaded; void fragment() { ALBEDO.rg *= 0.0; }"


func _ready():
	Impact.settings.flash_guard = false


func count(image, color):
	var data = image.get_data()
	var found = 0
	var area = box(image, color)
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var at = (y * image.get_width() + x) * 3
			found += int([data[at], data[at + 1], data[at + 2]] == [color.r8, color.g8, color.b8])
	return found


## A blue target of one of the KINDS, in the middle of the view.
func target_of(kind):
	var node
	match kind:
		"sprite":
			node = sprite()
		"own shader":
			node = sprite(CENTER, Color.WHITE)
			node.material = shaded("void fragment() { COLOR.rg = vec2(0.0); }")
		"parts":
			node = add(Node2D, {position = CENTER})
			sprite(Vector2(-15, 0), Color.BLUE, node)
			sprite(Vector2(15, 10), Color.BLUE, node).z_index = -1
		"control":
			node = add(ColorRect, {position = CENTER, size = Vector2(50, 30), color = Color.BLUE})
		"mesh":
			node = quad()
		"own 3D shader":
			node = quad()
			node.material_override = make(ShaderMaterial, {shader = make(Shader, {code = SPATIAL})})
		"skinned":
			node = add(Skinned)
			node.bend(-PI / 2)
		"3D sprite":
			var image = Image.create_empty(100, 100, false, Image.FORMAT_RGBA8)
			image.fill(Color.BLUE)
			node = add(Sprite3D, {texture = ImageTexture.create_from_image(image)})
	return node


func test_a_dissolve_burns_each_kind_of_target_and_outlasts_it():
	camera_3d()
	var empty = await shot()
	var dissolve = make(
		ImpactDissolve, {color = RED, edge = 0.2, duration = 0.1, along_blow = true}
	)
	for kind in KINDS:
		var target = target_of(kind)
		await frames(1)
		var whole = await shot()
		for is_freed in [false, true]:
			var id = Impact.play(
				make(ImpactRecipe, {effects = [dissolve], linger = true}), target, BLOW
			)
			if is_freed:
				target.free()
			same(count_differing(await shot(), whole), 0, kind + " at first")
			await frames(3)
			var half = await shot()
			near(count(half, Color.BLUE) / float(count(whole, Color.BLUE)), 0.4, 0.3, kind)
			check(box(half, RED).get_center().x < box(half, Color.BLUE).get_center().x, kind)
			check(box(half, RED).has_area(), kind)
			await Impact.wait(id)
			await frames(1)
			check(alike(await shot(), empty if is_freed else whole), kind + " at last")


func test_a_dissolve_keeps_a_materials_lighting():
	camera_3d()
	add(DirectionalLight3D, {rotation = Vector3(-0.5, 0.5, 0)})
	var values = {albedo_color = Color.ORANGE, roughness = 0.4, metallic = 0.3}
	values.merge({emission_enabled = true, emission = Color.DARK_BLUE})
	var ball = add(
		MeshInstance3D, {mesh = make(SphereMesh, {material = make(StandardMaterial3D, values)})}
	)
	var whole = await shot()
	Impact.play(make(ImpactDissolve, {delay = 9.0}), ball)
	same(count_differing(await shot(), whole), 0)


func test_what_has_burnt_stays_away_while_its_play_lasts():
	var empty = await shot()
	var target = sprite()
	for end in [ImpactDissolve, ImpactShatter]:
		var effects = [make(end, {duration = 0.05}), make(ImpactSquash, {duration = 0.5})]
		Impact.play(make(ImpactRecipe, {effects = effects}), target)
		await frames(20)
		check(alike(await shot(), empty))
		await frames(20)
		check(is_clear())


func test_an_entrance_is_hidden_through_its_delay():
	var empty = await shot()
	var id = Impact.play("materialize", sprite(), {delay = 0.1})
	check(alike(await shot(), empty))
	await Impact.wait(id)
	same((await seen()).size, Vector2(40, 40))


func test_a_shatter_starts_as_each_kind_of_target_and_flies_with_the_blow():
	camera_3d()
	var empty = await shot()
	var values = {color = Color.TRANSPARENT, duration = 0.3, gravity = 0.0, delay = 0.03}
	var recipe = make(ImpactRecipe, {effects = [make(ImpactShatter, values)], linger = true})
	for kind in KINDS:
		var target = target_of(kind)
		await frames(1)
		var whole = await shot()
		var id = Impact.play(recipe, target, BLOW)
		target.free()
		for frame in 3:
			same(count_differing(await shot(), whole), 0, "%s on frame %d" % [kind, frame])
		same(Impact.get_stats().pieces, 10, kind)
		await frames(10)
		var flown = await seen()
		check(flown.size.x > box(whole, Color.BLUE).size.x * 1.2, kind)
		check(flown.get_center().x > box(whole, Color.BLUE).get_center().x + 5, kind)
		await Impact.wait(id)
		await frames(1)
		check(alike(await shot(), empty), kind)


func test_an_outline_goes_around_each_kind_of_target_and_not_over_it():
	camera_3d()
	for kind in KINDS:
		var target = target_of(kind)
		await frames(1)
		var whole = await shot()
		var id = Impact.hold(make(ImpactOutline, {color = GREEN, width = 8.0}), target)
		var image = await shot()
		same(count(image, Color.BLUE), count(whole, Color.BLUE), kind)
		var wanted = box(whole, Color.BLUE).grow(4)
		near(box(image, GREEN).position, wanted.position, 1.5, kind)
		near(box(image, GREEN).end, wanted.end, 1.5, kind)
		Impact.stop(id)
		check(alike(await shot(), whole), kind)
		target.free()


func test_a_flash_an_outline_and_a_dissolve_all_show_at_once():
	camera_3d()
	var effects = [
		make(ImpactOutline, {color = GREEN, width = 6.0}),
		make(ImpactDissolve, {duration = 0.01, edge = 0.0}),
		make(ImpactFlash, {color = RED, strength = 2.0}),
	]
	for kind in KINDS:
		var target = target_of(kind)
		await frames(1)
		var whole = count(await shot(), Color.BLUE)
		Impact.hold(make(ImpactRecipe, {effects = effects}), target, {strength = 0.5})
		await frames(2)
		var image = await shot()
		near(count(image, RED) / float(whole), 0.5, 0.35, kind)
		check(count(image, GREEN) > 20 and count(image, Color.BLUE) == 0, kind)
		target.free()


func test_a_shadow_follows_without_flashing():
	camera_3d()
	for is_3d in [false, true]:
		var target = quad() if is_3d else sprite()
		var shadow = (
			quad(Vector3.DOWN, GREEN, target) if is_3d else sprite(Vector2(0, 40), GREEN, target)
		)
		shadow.add_to_group("impact_no_flash")
		var before = await seen(GREEN)
		var pose = make(ImpactPose, {offset = Vector3(60, 0, 0), duration = 0.1})
		Impact.hold(make(ImpactRecipe, {effects = [pose, ImpactFlash.new()]}), target)
		await frames(20)
		var image = await shot()
		check(
			(
				box(image, GREEN).position.x > before.position.x + 20
				and box(image, Color.WHITE).has_area()
			)
		)
		target.free()


func flinch(bone):
	return make(ImpactPose, {bone = bone, rotation = Vector3(0, 0, PI / 2), duration = 0.05})


func test_a_3d_bone_flinches_with_the_blow_as_if_it_were_posed():
	camera_3d()
	var limb = add(Skinned)
	quad(Vector3(0, 1.5, 0), GREEN, add(BoneAttachment3D, {bone_name = "upper"}, limb))
	await frames(1)
	var rest = await shot()
	for side in [1, -1]:
		limb.bend(-side * PI / 2)
		await frames(1)
		var posed = await shot()
		limb.bend(0.0)
		var id = Impact.hold(flinch("upper"), limb, {direction = Vector3.RIGHT * side})
		await frames(20)
		near(count_differing(await shot(), posed), 0, 90, str(side))
		same(limb.get_bone_pose_rotation(1), Quaternion.IDENTITY)
		Impact.stop(id)
		check(alike(await shot(), rest))


func test_a_2d_bone_flinches_as_if_it_were_posed():
	var figure = add(Node2D, {position = CENTER})
	var skeleton = add(Skeleton2D, {name = "Skeleton"}, figure)
	var bone = make(Bone2D, {name = "Arm", rest = Transform2D.IDENTITY})
	bone.set_autocalculate_length_and_angle(false)
	skeleton.add_child(bone)
	sprite(Vector2(0, -80), GREEN, bone)
	var corners = [Vector2(-10, 0), Vector2(-10, -50), Vector2(10, -50), Vector2(10, 0)]
	var arm = add(
		Polygon2D, {polygon = corners, color = Color.BLUE, skeleton = ^"../Skeleton"}, figure
	)
	arm.add_bone(^"Arm", [1.0, 1.0, 1.0, 1.0])
	bone.rotation = PI / 2
	await frames(2)
	var posed = await shot()
	bone.rotation = 0.0
	await frames(2)
	var rest = await shot()
	var id = Impact.hold(flinch("Arm"), figure)
	await frames(20)
	near(count_differing(await shot(), posed), 0, 60)
	Impact.stop(id)
	check(alike(await shot(), rest) and not alike(rest, posed))


func test_an_outline_follows_a_posed_part_and_stays_behind_sorted_ones():
	var figure = add(Node2D, {position = CENTER, y_sort_enabled = true})
	var part = sprite(Vector2(0, -20), Color.BLUE, figure)
	add(Label, {text = "Name", position = Vector2(90, 0)}, figure)
	Impact.hold(make(ImpactOutline, {color = GREEN, width = 8.0}), figure)
	Impact.hold(make(ImpactPose, {offset = Vector3(-120, 0, 0), duration = 0.05}), part)
	await frames(20)
	var image = await shot()
	same(count(image, Color.BLUE), 1600)
	near(box(image, GREEN).position, box(image, Color.BLUE).position - Vector2(4, 4), 1.5)
	near(box(image, GREEN).size, Vector2(48, 48), 2.5)


func test_a_button_gets_a_frame_and_keeps_its_face():
	var button = add(Button, {text = "Play", position = CENTER, size = Vector2(90, 40)})
	var face = Rect2i(button.get_rect().grow(-4))
	var whole = await shot()
	Impact.hold(make(ImpactOutline, {color = GREEN, width = 8.0}), button)
	var image = await shot()
	near(box(image, GREEN).size, Vector2(98, 48), 3)
	check(alike(image.get_region(face), whole.get_region(face)))


func test_a_flash_on_a_parent_or_a_part_does_not_bring_back_what_has_burnt():
	var empty = await shot()
	var figure = add(Node2D, {position = CENTER})
	var part = sprite(Vector2.ZERO, Color.BLUE, figure)
	for pair in [[figure, part], [part, figure]]:
		Impact.hold(make(ImpactDissolve, {duration = 0.01}), pair[0])
		await frames(3)
		Impact.play(ImpactFlash.new(), pair[1])
		check(alike(await shot(), empty))
		Impact.stop_all()


func test_a_sequence_burns_a_target_away_and_brings_it_back():
	var target = sprite()
	var steps = [
		make(ImpactDissolve, {duration = 0.05}),
		make(ImpactSquash, {duration = 0.2, amount = 0.0}),
		make(ImpactDissolve, {duration = 0.05, mode = ImpactDissolve.MODE_ENTRANCE}),
		make(ImpactSquash, {duration = 0.3, amount = 0.0}),
	]
	Impact.play(make(ImpactGroup, {effects = steps, order = ImpactGroup.ORDER_SEQUENCE}), target)
	await frames(10)
	same(await seen(), Rect2())
	await frames(16)
	same((await seen()).size, Vector2(40, 40))
	await frames(20)
	check(is_clear())


func test_targets_of_unknown_or_late_size_burn_by_degrees():
	camera_3d()
	var points = [Vector2(40, 40), Vector2(140, 40)]
	var line = add(Line2D, {points = points, width = 30.0, default_color = Color.BLUE})
	var drawn = add(Node2D, {position = CENTER})
	drawn.draw.connect(drawn.draw_rect.bind(Rect2(-20, -20, 40, 40), Color.BLUE))
	var instances = make(MultiMesh, {transform_format = MultiMesh.TRANSFORM_3D, instance_count = 2})
	instances.mesh = make(QuadMesh, {material = paint()})
	for index in 2:
		instances.set_instance_transform(index, Transform3D(Basis(), Vector3(index * 4 - 2, 0, 0)))
	var many = add(MultiMeshInstance3D, {multimesh = instances})
	var column = add(VBoxContainer, {size = Vector2(200, 100)})
	var row = add(
		ColorRect, {color = Color.BLUE, size_flags_vertical = Control.SIZE_EXPAND_FILL}, column
	)
	var dissolve = make(ImpactDissolve, {duration = 0.01, edge = 0.0, along_blow = true})
	for target in [row, line, drawn, many]:
		for node in [row, line, drawn, many]:
			node.visible = node == target
		var id = Impact.hold(dissolve, target, {strength = 0.5, direction = Vector2.RIGHT})
		await frames(3)
		var half = count(await shot(), Color.BLUE)
		Impact.stop(id)
		near(half / float(count(await shot(), Color.BLUE)), 0.5, 0.3, target.get_class())


func test_a_pooled_enemy_that_moves_on_at_once_is_whole():
	var enemy = sprite()
	var skip = [ImpactSparks, ImpactShape, ImpactMark, ImpactShake, ImpactHitStop]
	Impact.play("enemy_death", enemy, {skip = skip})
	enemy.position.x -= 150
	await frames(12)
	same(await seen(), Rect2(enemy.position - Vector2(20, 20), Vector2(40, 40)))
