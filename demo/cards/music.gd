extends AudioStreamPlayer
## A looping arpeggio on the Music bus, for the bomb to muffle.

const RATE := 11025
const NOTES: Array[int] = [0, 7, 12, 15, -4, 3, 8, 12, -2, 5, 10, 14, -5, 2, 7, 11]
const NOTE_SAMPLES := 2756


func _ready() -> void:
	var samples := PackedByteArray()
	for note in NOTES:
		var pitch := 220.0 * pow(2.0, note / 12.0)
		for at in NOTE_SAMPLES:
			var saw := fmod(at * pitch / RATE, 1.0) * 2.0 - 1.0
			samples.append(int(saw * 120.0 * (1.0 - float(at) / NOTE_SAMPLES)))
	var tune := AudioStreamWAV.new()
	tune.mix_rate = RATE
	tune.data = samples
	tune.loop_mode = AudioStreamWAV.LOOP_FORWARD
	tune.loop_end = samples.size()
	stream = tune
	bus = "Music"
	volume_db = -24.0
	# Only this kind of playback has bus effects on the web.
	playback_type = AudioServer.PLAYBACK_TYPE_STREAM
	play()
