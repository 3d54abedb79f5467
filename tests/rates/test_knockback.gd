extends Case


func thrown():
	var hero = body(CharacterBody2D, Vector2.ZERO)
	each_tick(
		func(_delta):
			hero.velocity = Vector2.ZERO
			hero.move_and_slide()
	)
	await frames(4)
	Impact.settings.motion = 0.0
	await Impact.wait(
		Impact.play(make(ImpactKnockback, {move_body = true, distance = 500}), hero, BLOW)
	)
	await frames(8)
	return hero.position


func test_the_distance_is_the_same_at_any_frame_rate():
	near(await thrown(), Vector2(500, 0), 0.01)


func test_the_distance_is_the_same_under_interpolation():
	get_tree().physics_interpolation = true
	near(await thrown(), Vector2(500, 0), 0.01)


func test_a_thin_wall_stops_it():
	body(StaticBody2D, Vector2(100, 0), Vector2(2, 400))
	near(await thrown(), Vector2(89, 0), 0.2)
