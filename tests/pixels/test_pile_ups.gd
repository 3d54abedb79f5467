extends PictureCase

const STILL = {color = Color.RED, pop = 0.0, rise = 0.0, size = 40.0, duration = 9.0}

var dice = RandomNumberGenerator.new()


func count(image, color):
	var found = 0
	var around = box(image, color)
	for y in range(around.position.y, around.end.y):
		for x in range(around.position.x, around.end.x):
			found += int(image.get_pixel(x, y) == color)
	return found


## The least that is seen of the hero, as a part of all of it.
func least_seen(hero, place):
	var whole = count(await shot(), Color.BLUE)
	var least = whole
	# What moves or tints the whole view hides nothing, but would spoil the count.
	var skip = [ImpactShake, ImpactPatternShake, ImpactZoom, ImpactTilt, ImpactScreenFlash]
	var options = {amount = 88, skip = skip + [ImpactShockwave, ImpactChromatic]}
	dice.seed = 1
	for frame in 45:
		for recipe in ["explosion", "critical_hit", "heavy_hit"]:
			Impact.play(recipe, place.call(Vector2(dice.randfn(), dice.randfn())), options)
		hero.position.y -= 0.5 if hero is Node2D else -0.012
		least = mini(least, count(await shot(), Color.BLUE))
	Impact.stop_all()
	return float(least) / whole


func test_a_protected_hero_stays_visible():
	for is_3d in [false, true]:
		var hero = quad() if is_3d else sprite()
		var place = func(at):
			return Vector3(at.x, at.y - 0.5, 1.0) if is_3d else CENTER + at * 40.0 + Vector2(0, 20)
		if is_3d:
			camera_3d()
		check(await least_seen(hero, place) < 0.5, "the control")
		hero.add_to_group("impact_protect")
		var least = await least_seen(hero, place)
		check(least >= 0.75, str(least))
		hero.free()


func test_neighbours_numbers_keep_a_gap():
	var five = make(ImpactDamageNumber, STILL)
	for is_3d in [false, true]:
		if is_3d:
			camera_3d()
		for index in 2:
			var at = Vector3(index * 0.3, 0, 0) if is_3d else CENTER + Vector2(index * 12, 0)
			Impact.play(five, at, {amount = 5, color = [Color.RED, Color.GREEN][index]})
		var image = await shot()
		var boxes = [box(image, Color.RED), box(image, Color.GREEN)]
		check(boxes[0].has_area() and boxes[1].has_area())
		check(not boxes[0].grow_individual(10, 0, 10, 0).intersects(boxes[1]), str(boxes))
		Impact.stop_all()


func test_a_larger_number_stays_over_a_flood_of_small_ones():
	Impact.play(make(ImpactDamageNumber, STILL.merged({size = 80.0}, true)), CENTER, BLOW)
	var whole = count(await shot(), Color.RED)
	for frame in 10:
		for index in 30:
			var at = CENTER + Vector2(dice.randfn(), dice.randfn()) * 30.0
			Impact.play(make(ImpactDamageNumber), at, BLOW)
		same(count(await shot(), Color.RED), whole)
	check(Impact.get_stats().numbers > 5)


func test_five_pickups_at_one_point_are_all_seen():
	for index in 5:
		Impact.play("pickup", sprite(), {amount = 1})
	await shot()
	same(Impact.get_stats().numbers, 5)


func test_hidden_edges_show_nothing_beyond_the_view_or_the_limits():
	add(ColorRect, {position = -CENTER * 2.0, size = CENTER * 6.0, color = Color.RED})
	add(ColorRect, {size = CENTER * 2.0, color = Color.BLUE})
	sprite(CENTER + Vector2(60, 0), Color.GREEN)
	var limits = {limit_left = 0, limit_top = 0, limit_right = 432, limit_bottom = 324}
	for step in ["bare", "hidden", "with a camera"]:
		await configure("shake/hide_edges", step != "bare")
		if step == "with a camera":
			add(Camera2D, limits.merged({position = CENTER}))
		Impact.shake(1.0)
		var bare = 0
		var places = {}
		for frame in 12:
			var image = await shot()
			bare += int(box(image, Color.RED).has_area())
			places[box(image, Color.GREEN).get_center()] = true
		check(places.size() > 8 and (bare > 0) == (step == "bare"), "%s: %d" % [step, bare])
		Impact.stop_all()


func test_a_setting_dims_large_bright_bursts_only():
	Impact.settings.flashes = 0.0
	for row in [[6.0, true], [120.0, false]]:
		Impact.play(make(ImpactRing, {color = Color.RED, width = row[0]}), CENTER)
		same((await seen(Color.RED)).has_area(), row[1])
		Impact.stop_all()


func test_sparks_show_the_frames_of_a_texture_upright():
	var image = Image.create_empty(24, 8, false, Image.FORMAT_RGBA8)
	image.fill(Color.YELLOW)
	image.fill_rect(Rect2i(8, 0, 8, 4), Color.RED)
	image.fill_rect(Rect2i(8, 4, 8, 4), Color.BLUE)
	image.fill_rect(Rect2i(16, 0, 8, 8), Color.GREEN)
	var sheet = ImageTexture.create_from_image(image)
	var strip = make(AtlasTexture, {atlas = sheet, region = Rect2(8, 0, 16, 8)})
	var still = {
		count = 1, size = 60.0, speed = 0.0, gravity = 0.0, shape = ImpactSparks.SHAPE_DUST
	}
	var look = {texture = strip, texture_frames = 2, color = Color.WHITE, end_color = Color.WHITE}
	for at in [CENTER, Vector3.ZERO]:
		if at is Vector3:
			camera_3d()
		Impact.play(make(ImpactSparks, still.merged(look)), at)
		var first = await shot()
		var top = box(first, Color.RED)
		check(top.size.x > 18 and top.end.y <= box(first, Color.BLUE).position.y, str(top))
		check(not box(first, Color.YELLOW).has_area() and not box(first, Color.GREEN).has_area())
		await frames(12)
		near((await seen(Color.GREEN)).size, Vector2.ONE * top.size.x, 2.0)
		Impact.stop_all()
