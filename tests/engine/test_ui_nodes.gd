extends Case


func point_at(at):
	get_viewport().push_input(make(InputEventMouseMotion, {position = at}), true)
	await frames(2)


func click(at):
	await point_at(at)
	for pressed in [true, false]:
		var values = {position = at, button_index = MOUSE_BUTTON_LEFT, pressed = pressed}
		get_viewport().push_input(make(InputEventMouseButton, values), true)
	await frames(2)


func is_lifted(control):
	return Impact.get_node_overlay(control).transform.get_scale().x > 1.05


func menu():
	var column = add(VBoxContainer, {size = Vector2(200, 0)})
	add(ImpactButtons, {}, column)
	get_viewport().notification(NOTIFICATION_VP_MOUSE_ENTER)
	return column


func test_a_later_button_lifts_under_the_mouse_and_settles():
	var column = menu()
	await frames(2)
	var button = add(Button, {text = "Play"}, column)
	await frames(2)
	await click(Vector2(50, 10))
	check(Impact.get_node_overlay(button).flash.a > 0.1, "the press")
	await frames(60)
	check(is_lifted(button))
	await point_at(Vector2(300, 300))
	await frames(60)
	check(is_clear(), "a click's focus doesn't keep it up")


func test_focus_lifts_and_disabling_hiding_or_freeing_lets_go():
	var column = menu()
	for leave in [["set_disabled", true], ["hide"], ["queue_free"], ["release_focus"]]:
		var button = add(Button, {text = "Play"}, column)
		await frames(2)
		button.grab_focus()
		await frames(40)
		check(is_lifted(button), leave[0])
		button.callv(leave[0], leave.slice(1))
		await frames(60)
		check(is_clear(), leave[0])


func test_a_button_that_takes_its_menu_away_still_clicks():
	var column = menu()
	column.get_child(0).hover_recipe = ""
	var button = add(Button, {text = "Start"}, column)
	button.pressed.connect(world.remove_child.bind(column))
	await frames(2)
	button.pressed.emit()
	await frames(2)
	var voices = Impact.find_children("", "AudioStreamPlayer", true, false)
	check(
		voices.any(
			func(voice): return voice.playing and "button_press" in voice.stream.resource_path
		)
	)
	column.free()


func test_a_disabled_button_denies():
	var button = add(Button, {text = "Locked", disabled = true}, menu())
	await frames(2)
	await click(Vector2(50, 10))
	var flash = Impact.get_node_overlay(button).flash
	check(flash.a > 0.1 and flash.r > flash.g * 2.0 and not is_lifted(button))
	await point_at(Vector2(300, 300))


func test_a_card_opts_in_and_a_branch_out():
	var column = menu()
	var card = add(Panel, {custom_minimum_size = Vector2(0, 50)}, column)
	card.add_to_group("impact_button")
	var branch = add(HBoxContainer, {}, column)
	branch.add_to_group("impact_ignore")
	var button = add(Button, {}, branch)
	await frames(2)
	button.grab_focus()
	await point_at(Vector2(50, 10))
	await frames(40)
	check(is_lifted(card) and not is_lifted(button))
	column.get_child(0).free()
	await frames(60)
	check(is_clear())
	await point_at(Vector2(300, 300))


func test_a_counter_starts_at_its_value_rolls_and_plays():
	var values = {format = "Score: {amount}", recipe_name = "button_press"}
	var counter = add(ImpactCounter, values)
	counter.value = 100
	same([counter.text, Impact.get_stats().plays], ["Score: 100", 0])
	await frames(2)
	var ended = []
	counter.finished.connect(ended.append.bind(true))
	counter.value = 1100
	same(Impact.get_stats().plays, 1)
	var shown = await track(45, func(): return int(counter.text))
	check(range(30).all(func(at): return shown[at] < shown[at + 1]), str(shown))
	same([shown[-1], ended], [1100, [true]])
	counter.abbreviate = true
	same(counter.text, "Score: 1.1K")
	counter.value = NAN
	await frames(1)
	warned("NaN")


func test_a_counter_rolls_through_a_stop_and_jumps_with_no_motion():
	var counter = add(ImpactCounter)
	await frames(2)
	Impact.hit_stop(2.0)
	counter.value = 50
	await frames(42)
	same(counter.text, "50")
	Impact.settings.motion = 0.0
	counter.value = 7
	await frames(2)
	same(counter.text, "7")


func test_a_trail_under_no_bar_says_so():
	add(ImpactBarTrail)
	await frames(1)
	warned("Make it a child of a ProgressBar")
