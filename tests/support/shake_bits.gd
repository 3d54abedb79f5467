extends RefCounted
## The exact bits of some seeded shakes, a line each.

const FIXTURE = "res://fixtures/shake_bits.txt"


static func lines(case):
	var found = []
	for step in 60:
		var values = {id = str(step), pattern = step % 3, elapsed = step / 130.0}
		var event = case.make(ImpactShakeEvent, values)
		var result = ImpactShakeConfig.new().evaluate(ImpactShakeState.new(), [event])
		found.append("layer " + var_to_bytes(result.transform).hex_encode())
	Impact.clock = ImpactServer.CLOCK_FRAME
	Impact.set_seed(7)
	Impact.shake(1.0)
	Impact.play(case.make(ImpactPatternShake, {pattern = ImpactPatternShake.PATTERN_PERLIN}))
	Impact.play(ImpactTilt.new())
	Impact.play(ImpactZoom.new())
	for frame in 40:
		await case.frames(1)
		found.append("view " + var_to_bytes(Impact.get_view_overlay().transform).hex_encode())
	return found
