extends Case
## ImpactDuck, beside a game that works on its own buses.


func test_a_duck_leaves_the_buses_own_volume_and_effects():
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Music")
	var reverb = AudioEffectReverb.new()
	AudioServer.add_bus_effect(1, reverb)
	var active = effects_on.bind(1)
	var id = Impact.hold(ImpactDuck.new())
	await frames(20)
	AudioServer.set_bus_volume_db(1, -3.0)
	var effects = active.call()
	check(effects[0] == reverb and effects[1].volume_db == -10.0 and effects[2].cutoff_hz < 2000.0)
	Impact.release(id)
	await frames(70)
	same([active.call(), AudioServer.get_bus_volume_db(1)], [[reverb], -3.0])
	AudioServer.remove_bus(1)


func effects_on(bus):
	var places = range(AudioServer.get_bus_effect_count(bus))
	return places.map(func(at): return AudioServer.get_bus_effect(bus, at))


func changes_sound(effect):
	return effect.volume_db != 0.0 if effect is AudioEffectAmplify else effect.cutoff_hz < 19_000.0


func test_a_layout_that_is_saved_in_a_duck_is_not_ducked():
	var plain = AudioServer.generate_bus_layout()
	var id = Impact.hold(ImpactDuck.new())
	await frames(20)
	var kept = AudioServer.generate_bus_layout()
	ResourceSaver.save(kept, "user://ducked.tres")
	check(effects_on(0).all(changes_sound))
	Impact.stop(id)
	await frames(3)
	for layout in [kept, load("user://ducked.tres")]:
		AudioServer.set_bus_layout(layout)
		check(not effects_on(0).any(changes_sound))
		await Impact.wait(Impact.play(ImpactDuck.new()))
		await frames(2)
		same(effects_on(0), [], "the next duck clears them away")
	AudioServer.set_bus_layout(plain)


func test_the_game_removes_its_effect_by_its_index_in_a_duck():
	var id = Impact.hold(ImpactDuck.new())
	for case in [[0, 0], [0, 3], [-1, 0], [-1, 3]]:
		await frames(3)
		AudioServer.add_bus_effect(0, AudioEffectReverb.new())
		var index = posmod(case[0], AudioServer.get_bus_effect_count(0))
		await frames(case[1])
		AudioServer.remove_bus_effect(0, index)
		await frames(2)
		same(effects_on(0).map(changes_sound), [true, true], str(case))
	Impact.stop(id)
	await frames(2)
	same(effects_on(0), [])


func test_a_duck_ends_on_a_bus_that_is_renamed():
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Music")
	var id = Impact.play(ImpactDuck.new())
	await frames(9)
	AudioServer.set_bus_name(1, "Songs")
	await frames(3)
	same([effects_on(0).size(), effects_on(1).size()], [0, 2])
	await Impact.wait(id)
	await frames(2)
	same(effects_on(1), [])
	AudioServer.remove_bus(1)
