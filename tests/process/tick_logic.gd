extends Node
## The part of the twin test's game that a badly made hit-stop would change: code that counts ticks,
## forces on each tick, polled areas, area signals and polled input. It works in 2D and in 3D.

const ACTIONS = {ui_left = KEY_LEFT, ui_right = KEY_RIGHT, ui_accept = KEY_ENTER}

var twin
var counts = {ticks = 0, overlaps = 0, entries = 0, presses = 0, releases = 0}
var known = []
var scale_at_entry = 0.0


func _physics_process(_delta):
	counts.ticks += 1
	for action in ACTIONS:
		counts.presses += int(Input.is_action_just_pressed(action))
		counts.releases += int(Input.is_action_just_released(action))
	# A physics thread takes a tick to place a new body.
	for actor in twin.actors.filter(func(one): return one in known and not one is Control):
		move(actor)
	known = twin.actors.duplicate()


func move(actor):
	var right = Vector2(300, 0) if actor is Node2D else Vector3(3, 0, 0)
	var up = Vector2(0, -300) if actor is Node2D else Vector3(0, 3, 0)
	if "velocity" in actor:
		actor.velocity = actor.velocity.lerp(right * Input.get_axis("ui_left", "ui_right"), 0.2)
		actor.velocity += up * (2.0 if Input.is_action_just_pressed("ui_accept") else -0.1)
		actor.move_and_slide()
	elif "linear_velocity" in actor:
		actor.apply_central_force(up * (3.3 if counts.ticks % 90 < 45 else 2.0))
	else:
		actor.collision_mask = 3
		counts.overlaps += actor.get_overlapping_bodies().size()
		if not actor.body_entered.is_connected(note_entry):
			actor.body_entered.connect(note_entry)


func note_entry(_body):
	counts.entries += 1
	scale_at_entry = Engine.time_scale * Engine.physics_ticks_per_second


func state():
	return [counts, scale_at_entry, get_physics_process_delta_time()]
