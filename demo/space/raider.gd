class_name Raider
extends CharacterBody3D
## A goblin that walks up to the player, and strikes.

signal died

const WIND_UP := 0.9

var health := 130
var speed := 1.8
## The seconds for which it is still on fire.
var burning := 0.0

var _fighter: Fighter
var _figure := Goblin.new()
var _push := Vector3.ZERO
var _flames := 0


func _init(fighter: Fighter) -> void:
	_fighter = fighter
	add_to_group("raiders")
	add_to_group("targets")
	add_child(_figure)
	Yard.solidify(self, 1.7)
	collision_layer = Yard.Layer.RAIDERS
	collision_mask = Yard.Layer.WALLS | Yard.Layer.RAIDERS | Yard.Layer.PROPS
	motion_mode = MOTION_MODE_FLOATING
	axis_lock_linear_y = true


func _physics_process(delta: float) -> void:
	var to_fighter := (_fighter.position - position) * Vector3(1, 0, 1)
	var is_near := to_fighter.length() < 1.9
	_push = _push.move_toward(Vector3.ZERO, 25.0 * delta)
	velocity = _push if _push or is_near else to_fighter.normalized() * speed
	rotation.y = atan2(-to_fighter.x, -to_fighter.z)
	move_and_slide()
	_figure.wind_up = _figure.wind_up + delta / WIND_UP if is_near and not _push else 0.0
	if _figure.wind_up > 1.0:
		_figure.wind_up = 0.0
		_figure.swing(1.0)
		_fighter.hurt(self)
	_figure.animate(delta, 0.0 if is_near else minf(speed, 1.0))
	burning -= delta
	_flames = Feel.hold_while(burning > 0.0, _flames, "status", self)


## [param hit] holds the play's options, with at least an amount and a source.
func take_hit(recipe: String, hit: Dictionary, push: float) -> void:
	if is_queued_for_deletion():
		return
	health -= hit.amount
	_push = hit.source.position.direction_to(position) * Vector3(push, 0, push)
	if health > 0:
		Feel.play(recipe, self, hit)
		return
	if recipe == "critical_hit":
		Feel.play("finisher", self, hit)
		Feel.play("shatter", self, {source = hit.source})
	else:
		Feel.play(recipe, self, hit)
		Feel.play("enemy_death", self, {source = hit.source})
	died.emit()
	queue_free()
