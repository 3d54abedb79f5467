extends Case
## Run at a low audio/driver/mix_rate. A duck with little muffling must only make a tone quieter.


func main(_arguments):
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Music")
	var capture = AudioEffectCapture.new()
	AudioServer.add_bus_effect(0, capture)
	var tone = make(AudioStreamWAV, {mix_rate = 22050, loop_mode = 1, loop_end = 2000})
	tone.data = PackedByteArray(range(2001).map(func(at): return int(sin(at * TAU / 50) * 60)))
	var player = add(AudioStreamPlayer, {stream = tone, bus = "Music", autoplay = true})
	var plain = await loudest(capture)
	Impact.hold(make(ImpactDuck, {muffle = 0.001}))
	await frames(20)
	await loudest(capture)
	var ducked = await loudest(capture)
	if AudioServer.get_mix_rate() > 32_000 or not (ducked > plain * 0.2 and ducked < plain * 0.4):
		push_error("A tone of %f is %f in the duck." % [plain, ducked])
	player.stop()
	await loudest(capture)


func loudest(capture):
	capture.clear_buffer()
	while capture.get_frames_available() < 2000:
		OS.delay_msec(5)
		await frames(1)
	var most = 0.0
	for frame in capture.get_buffer(2000):
		most = maxf(most, absf(frame.x)) if frame.is_finite() else INF
	return most
