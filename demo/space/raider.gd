class_name Raider
extends CharacterBody3D
## Walks up to the player, and strikes.

signal died

const COLOR := Color("f05c6b")

var _fighter: Fighter
var _health := 150
var _figure := Figure.new(COLOR)
var _push := Vector3.ZERO
var _wind_up := 0.0


func _init(fighter: Fighter) -> void:
	_fighter = fighter
	add_to_group("raiders")
	add_child(_figure)
	Yard.solidify(self)
	collision_layer = 2
	collision_mask = 3


func _physics_process(delta: float) -> void:
	var to_fighter := (_fighter.position - position) * Vector3(1, 0, 1)
	var is_near := to_fighter.length() < 1.7
	_push = _push.move_toward(Vector3.ZERO, 25.0 * delta)
	velocity = _push if _push or is_near else to_fighter.normalized() * 1.8
	rotation.y = atan2(-to_fighter.x, -to_fighter.z)
	move_and_slide()
	_figure.animate(delta, 0.0 if is_near else 1.0)
	_wind_up = _wind_up + delta if is_near and not _push else 0.0
	if _wind_up > 0.9:
		_wind_up = 0.0
		_figure.swing = 1.0
		_fighter.hurt(self)


func take_hit(recipe: String, damage: int, by: Node3D, push: float) -> void:
	if is_queued_for_deletion():
		return
	_health -= damage
	_push = by.position.direction_to(position) * Vector3(push, 0, push)
	Feel.play(recipe if _health > 0 else "enemy_death", self, {amount = damage, source = by})
	if _health <= 0:
		died.emit()
		queue_free()
