extends PictureCase
## Focus, speed lines and the hurt arc.

const RED = Color(1, 0, 0)


func _ready():
	Impact.settings.flash_guard = false


func test_a_focus_frames_its_moving_target_within_the_limits():
	var camera = add(Camera2D, {position = CENTER})
	var target = sprite(CENTER + Vector2(100, 50))
	Impact.hold(make(ImpactFocus, {zoom = 0.5, bars = 0.1, attack = 0.0}), target)
	for place in [target.position, CENTER - Vector2(80, 0)]:
		target.position = place
		await frames(2)
		var framed = await seen()
		near(framed.get_center(), CENTER, 1)
		near(framed.size, Vector2(60, 60), 2)
	same((await shot()).get_pixel(9, 30), Color.BLACK)
	camera.limit_left = 0
	await frames(2)
	near((await seen()).get_center().x, 136 * 1.5, 1)
	same(camera.get_screen_center_position(), CENTER)


func test_a_focus_turns_a_3d_view():
	var camera = camera_3d()
	camera.look_at_from_position(Vector3(0, 2, 5), Vector3.ZERO)
	var before = camera.transform
	Impact.hold(make(ImpactFocus, {attack = 0.0}), quad(Vector3(3, 1, 0)))
	near((await seen()).get_center(), CENTER, 3)
	same(camera.transform, before)


func test_speed_lines_leave_the_middle_clear():
	var plain = await shot()
	var middle = Rect2i(CENTER - Vector2(40, 40), Vector2(80, 80))
	for along in [false, true]:
		Impact.play(make(ImpactSpeedLines, {along_direction = along}), CENTER, BLOW)
		var image = await shot()
		check(count_differing(image, plain) > 400)
		check(alike(image.get_region(middle), plain.get_region(middle)))
		Impact.stop_all()


func test_the_hurt_arc_points_to_the_attacker_as_the_view_turns():
	var player = solid(CharacterBody3D, Vector3(0, 0.9, 0), Vector3(0.6, 1.8, 0.6))
	add(Camera3D, {position = Vector3(0, 0.7, 0)}, player)
	var arc = make(ImpactVignette, {toward_source = true, color = RED})
	Impact.hold(arc, player, {source = add(Node3D, {position = Vector3(6, 1, 0)})})
	for case in [[0.0, Vector2.RIGHT], [-PI / 2, Vector2.UP], [PI / 2, Vector2.DOWN]]:
		player.rotation.y = case[0]
		await frames(2)
		near(CENTER.direction_to((await seen(RED)).get_center()), case[1], 0.05)


func test_four_hurts_a_second_each_show_and_the_view_clears():
	Impact.settings.flash_guard = true
	var hero = sprite()
	var plain = await shot()
	var edge = Rect2i(0, 0, 80, CENTER.y * 2)
	var skip = [ImpactShake, ImpactTilt, ImpactChromatic]
	for hurt in 8:
		Impact.play("player_hurt", hero, {direction = Vector2.RIGHT, skip = skip})
		check(
			count_differing((await shot()).get_region(edge), plain.get_region(edge)) > 300,
			str(hurt)
		)
		await frames(15)
		check(alike((await shot()).get_region(edge), plain.get_region(edge)), str(hurt))


func test_a_focus_holds_still_when_its_target_is_freed_or_pooled():
	add(Camera2D, {position = CENTER})
	for is_freed in [true, false]:
		var target = sprite(CENTER + Vector2(100, 0))
		Impact.play(make(ImpactFocus, {attack = 0.0}), target, BLOW)
		await frames(2)
		var before = Impact.get_view_overlay().offset
		target.position.x = -5000
		remove(target, "free" if is_freed else "hide")
		await frames(3)
		near(Impact.get_view_overlay().offset, before, 0.01)
		Impact.stop_all()
