extends Case

var settings = Impact.settings


func press(event):
	for pressed in [true, false]:
		event = event.duplicate()
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames(2)


func test_time_and_rumble_are_exactly_off_at_zero_also_while_running():
	var target = sprite()
	var read = func():
		return [is_slowed(), Impact.is_frozen(target), Input.get_joy_vibration_strength(0)]
	var plain = read.call()
	for type in Catalogue.time_effects() + ["ImpactRumble"]:
		Impact.stop_all()
		settings.reset()
		Impact.play(make(type, {duration = 1.0}), target)
		await frames(5)
		check(read.call() != plain, type)
		settings.set(Catalogue.setting(type), 0.0)
		Impact.play(make(type), target)
		same((await track(70, read)).count(plain), 70, type)


func test_gameplay_effects_and_blink_outlast_the_settings():
	settings.from_dict({hit_stop = 0, flashes = 0})
	var target = sprite()
	Impact.play(ImpactBlink.new(), target)
	same((await track(30, func(): return Impact.get_node_overlay(target).alpha)).count(0.5), 30)
	for type in Catalogue.time_effects():
		Impact.play(make(type, {gameplay = true}), target)
		await frames(4)
		check(is_slowed() or Impact.is_frozen(target), type)
		Impact.stop_all()
		await frames(1)


func test_bound_controls_share_a_setting_both_ways():
	var slider = add(HSlider, {min_value = 10, max_value = 20, step = 0.0})
	var spin = add(SpinBox)
	var button = add(CheckBox)
	for control in [slider, spin, button]:
		settings.bind(control, "shake")
	same([slider.value, spin.value, button.button_pressed], [20.0, 100.0, true])
	slider.value = 12.5
	same([settings.shake, spin.value], [0.25, 25.0])
	spin.free()
	button.button_pressed = false
	same([settings.shake, slider.value], [0.0, 10.0])
	settings.shake = 7.0
	same([settings.shake, slider.value, button.button_pressed], [1.0, 20.0, true])


func test_a_setting_stays_when_its_slider_gets_other_ends():
	settings.shake = 0.5
	var slider = add(HSlider, {step = 0.1})
	settings.bind(slider, "shake")
	slider.max_value = 10
	same([settings.shake, slider.value], [0.5, 5.0])
	slider.min_value = 8
	same([settings.shake, slider.value], [0.5, 9.0])
	world.remove_child(slider)
	slider.max_value = 18
	world.add_child(slider)
	slider.value = 18
	same(settings.shake, 1.0)


func test_wrong_input_names_the_cause():
	settings.bind(add(HSlider), "shak")
	settings.bind(add(Label), "shake")
	settings.from_dict({motion = "low", rumble = 0.5, flashes = 10})
	for cause in ['Did you mean "shake"', "not Label", '"motion" must be a number', "for 10%"]:
		warned(cause)
	same([settings.motion, settings.rumble], [1.0, 0.5])


func test_changed_comes_once_and_a_listener_can_use_the_settings():
	var seen = []
	var listener = func(): seen.append(settings.to_dict().motion)
	settings.changed.connect(listener)
	settings.from_dict({motion = 0.5, shake = 0.5})
	settings.motion = 0.5
	settings.changed.disconnect(listener)
	same(seen, [0.5])


func test_the_panel_works_by_keyboard_gamepad_and_mouse_while_paused():
	var panel = add(ImpactSettingsPanel, {size = Vector2(400, 0), show_preview = false})
	get_tree().paused = true
	await frames(2)
	panel.focus_first()
	await press(make(InputEventKey, {keycode = KEY_LEFT}))
	await press(make(InputEventJoypadButton, {button_index = JOY_BUTTON_DPAD_DOWN}))
	await press(make(InputEventJoypadButton, {button_index = JOY_BUTTON_DPAD_LEFT}))
	same([settings.shake, settings.flashes], [0.95, 0.95])
	panel.show_preview = true
	await frames(2)
	var at = panel.find_child("damage_numbers", true, false).get_global_rect().get_center()
	await press(make(InputEventMouseButton, {button_index = MOUSE_BUTTON_LEFT, position = at}))
	await frames(1)
	same([settings.damage_numbers, Impact.get_stats().nodes], [false, 1], "a preview plays")
	same(Impact.get_view_overlay().offset, Vector2.ZERO)
	await frames(90)
	check(is_clear())


func test_the_panel_shows_its_values_and_fits_a_small_game():
	var panel = add(ImpactSettingsPanel, {size = Vector2(400, 0)})
	settings.flashes = 0.35
	await frames(2)
	same(panel.find_child("flashes_value", true, false).text, "35%")
	check(panel.size.y <= 280, str(panel.size))


func test_the_panel_previews_on_the_games_own_picture():
	var panel = add(ImpactSettingsPanel)
	for texture in [sprite().texture, null]:
		panel.preview_texture = texture
		await frames(2)
		var shown = panel.find_children("", "TextureRect", true, false)
		same(shown.map(func(one): return one.texture), [texture] if texture else [])


func test_the_panel_follows_the_theme_and_the_language():
	var translation = make(Translation, {locale = TranslationServer.get_locale()})
	translation.add_message("Screen shake", "Bildschirmwackeln")
	TranslationServer.add_translation(translation)
	var panel = add(ImpactSettingsPanel, {theme = make(Theme, {default_font_size = 31})})
	var label = panel.find_children("", "Label", true, false)[0]
	same([label.atr(label.text), label.get_theme_font_size("font_size")], ["Bildschirmwackeln", 31])
	TranslationServer.remove_translation(translation)
