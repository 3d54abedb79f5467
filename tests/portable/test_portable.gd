extends Case
## What each platform's library must do alike. These run on the web too.

const ShakeBits = preload("../support/shake_bits.gd")
const PHASES = [
	"play",
	"observe",
	"simulate",
	"scripts",
	"settle",
	"spawn",
	"control",
	"announce",
	"draw",
	"physics"
]


func test_a_seeded_shake_gives_the_recorded_bits():
	var recorded = FileAccess.get_file_as_string(ShakeBits.FIXTURE).replace("\r", "")
	var found = await ShakeBits.lines(self)
	same(found.size(), recorded.count("\n"))
	for index in found.size():
		same(found[index], recorded.get_slice("\n", index), "line %d" % (index + 1))


func test_a_panic_in_any_phase_leaves_nothing_behind():
	var target = sprite()
	for phase in PHASES:
		var ended = []
		var id = Impact.play("parry", target)
		Impact.play(make(ImpactCustomEffect, {duration = 5.0}))
		var wait = func():
			await Impact.wait(id)
			ended.append(true)
		wait.call()
		await frames(2)
		check(Impact.is_hit_stopped() and Impact.is_frozen(target), phase)
		Impact._panic_in(phase)
		Impact.play("light_hit", target)
		if phase == "physics":
			await get_tree().physics_frame
		await frames(3)
		forgive("deliberate_error")
		check(is_clear() and not Impact.is_hit_stopped(), phase + " ends every play")
		same([ended, Impact.is_frozen(target)], [[true], false], phase)
		same(Impact.get_view_overlay().transform, Transform2D.IDENTITY, phase)
		await frames(30)
