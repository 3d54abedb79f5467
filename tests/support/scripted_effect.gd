extends ImpactCustomEffect
## A custom effect that records its calls, and hands each tick to a test.

var calls = []
var on_tick


func _start(_context):
	calls.append("start")


func _tick(context):
	calls.append("tick")
	if on_tick:
		on_tick.call(context)


func _end(_context):
	calls.append("end")
