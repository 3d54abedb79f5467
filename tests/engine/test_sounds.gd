extends Case
## What the built-in sounds put out, as the engine mixes it.

var capture = make(AudioEffectCapture, {buffer_length = 2.0})


func _ready():
	Impact.clock = ImpactServer.CLOCK_REAL
	AudioServer.add_bus_effect(0, capture)


func _exit_tree():
	for index in AudioServer.get_bus_effect_count(0):
		AudioServer.remove_bus_effect(0, 0)


## What is heard while `each` is called on every frame, for this many seconds.
func record(seconds, each):
	capture.clear_buffer()
	var frame = 0
	while capture.get_frames_available() < seconds * AudioServer.get_mix_rate():
		each.call(frame)
		frame += 1
		await frames(1)
		OS.delay_msec(16)
	Impact.stop_all()
	var heard = capture.get_buffer(capture.get_frames_available())
	await frames(1)
	OS.delay_msec(110)
	return heard


## The level of the loudest tenth of a second, in decibels.
func loudness(recipe, style):
	var play = func(frame): return frame == 0 and Impact.play(recipe, null, {style = style})
	var sums = [0.0]
	for sample in await record(0.35, play):
		sums.append(sums[-1] + sample.x * sample.x)
	var window = int(AudioServer.get_mix_rate() / 10.0)
	var loudest = range(0, sums.size() - window, 100).map(
		func(at): return sums[at + window] - sums[at]
	)
	return linear_to_db(sqrt(loudest.max() / window))


func test_above_300_hz_loudness_follows_rank_and_soft_sounds_are_heard():
	var filter = make(AudioEffectHighPassFilter, {cutoff_hz = 300.0, db = 1, resonance = 0.7})
	AudioServer.add_bus_effect(0, filter, 0)
	for style in ["clean", "pixel"]:
		var levels = []
		for recipe in ["low_health", "land", "light_hit", "heavy_hit", "critical_hit", "explosion"]:
			levels.append(await loudness(recipe, style))
		check(levels.min() > -34.0, "%s %s" % [style, levels])
		check(range(2, 5).all(func(at): return levels[at] < levels[at + 1]), str(levels))


func test_a_pile_up_does_not_clip():
	var recipes = ["light_hit", "heavy_hit", "critical_hit", "explosion", "slash", "enemy_death"]
	var pile_up = func(frame):
		for recipe in recipes.slice(0, 2 + frame % 5):
			Impact.play(recipe, null, {style = ["metal", "fire"][frame % 2], strength = 2.0})
	var peak = Array(await record(0.8, pile_up)).map(func(sample): return absf(sample.x)).max()
	check(peak > 0.1 and peak < 1.0, str(peak))
