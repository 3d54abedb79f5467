class_name Slime
extends CharacterBody2D
## Hops toward the hero.

signal died(at: Vector2)

var speed := randf_range(110.0, 170.0)
## The seconds for which it is still on fire.
var burning := 0.0

var _hero: Hero
var _health: int
var _picture := Art.dress(self, Art.SLIME)
var _push := Vector2.ZERO
var _hop := randf() * PI
var _flames := 0


func _init(hero: Hero, health: int) -> void:
	_hero = hero
	_health = health
	motion_mode = MOTION_MODE_FLOATING
	add_to_group("slimes")
	add_to_group("hittable")
	Art.solidify(self, 28.0)
	if health > 100:
		scale = Vector2.ONE * 1.25
		_picture.self_modulate = Color(0.7, 0.75, 1.9)
	collision_layer = 2
	collision_mask = 3


func _physics_process(delta: float) -> void:
	_hop += delta * 6.0
	var lift := maxf(sin(_hop), 0.0)
	_push = _push.move_toward(Vector2.ZERO, 1900.0 * delta)
	velocity = _push if _push else position.direction_to(_hero.position) * speed * lift
	move_and_slide()
	_picture.position.y = -12.0 * lift
	_picture.flip_h = _hero.position.x > position.x
	burning -= delta
	_flames = Feel.hold_while(burning > 0.0, _flames, "status", self)
	if not _push and position.distance_to(_hero.position) < 46.0:
		_hero.hurt(self)


func take_hit(recipe: String, damage: int, push: Vector2) -> void:
	if is_queued_for_deletion():
		return
	_health -= damage
	_push = push
	var hit := {amount = damage, direction = push}
	if _health > 0:
		Feel.play(recipe, self, hit)
		return
	remove_from_group("slimes")
	if get_tree().has_group("slimes"):
		Feel.play(recipe, self, hit)
		Feel.play("enemy_death", self, {direction = push})
	else:
		Feel.play("finisher", self, {direction = push})
		Feel.play("shatter", self, {direction = push})
	died.emit(position)
	queue_free()
