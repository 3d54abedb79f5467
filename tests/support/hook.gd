extends Node2D
## Stands in for a game's script.

var on_process
var on_tick
var on_input
var on_notification


func _process(delta):
	if on_process:
		on_process.call(delta)


func _physics_process(delta):
	if on_tick:
		on_tick.call(delta)


func _input(event):
	if on_input:
		on_input.call(event)


func _notification(what):
	if on_notification:
		on_notification.call(what)
