class_name Hero
extends CharacterBody2D
## Walks, dashes, and swings a sword in a combo of three.

signal died

const FULL_HEALTH := 5
const SPEED := 290.0
const SPRINT := 1.6
const DASH_SPEED := 1050.0
const REACH := 125.0
## The seconds from the start of a swing to its hit.
const STRIKE_TIME := 0.05
# Each swing's recipe, damage and push.
const COMBO: Array[Array] = [
	["slash", 18, 170.0], ["slash", 34, 330.0], ["critical_hit", 96, 620.0]
]

var health := FULL_HEALTH
var facing := Vector2.RIGHT

var _picture := Art.dress(self, Art.HERO)
var _sword := Art.sprite(Art.SWORD)
var _arm := Node2D.new()
var _arm_angle := -1.3
var _combo := 0
var _stride := 0.0
# The seconds since each of these last happened.
var _since := {swing = 9.0, dash = 9.0, hurt = 9.0}
var _swing_wanted := false
var _is_swinging := false
var _speed_lines := 0
var _bullet_time := 0


func _ready() -> void:
	motion_mode = MOTION_MODE_FLOATING
	collision_layer = 0
	Art.solidify(self, 24.0)
	_sword.position.x = 52.0
	_arm.position.y = 10.0
	_arm.add_child(_sword)
	add_child(_arm)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("attack"):
		if event is InputEventMouse:
			facing = global_position.direction_to(get_global_mouse_position())
		# A press during a hit-stop or a swing is kept for after it.
		_swing_wanted = true
	elif event.is_action_pressed("dash") and _since.dash > 0.45:
		_since.dash = 0.0
		Feel.play("dash", self, {direction = facing})


func _physics_process(delta: float) -> void:
	for event: StringName in _since:
		_since[event] += delta
	var steering := Input.get_vector("left", "right", "up", "down")
	if _is_swinging and _since.swing > STRIKE_TIME:
		_strike()
	elif _swing_wanted and _since.swing > 0.16:
		_swing()
	elif steering and _since.swing > 0.16:
		facing = steering.normalized()
	var is_sprinting := Input.is_action_pressed("sprint") and steering != Vector2.ZERO
	var speed := SPEED * (SPRINT if is_sprinting else 1.0)
	velocity = facing * DASH_SPEED if _since.dash < 0.16 else steering * speed
	move_and_slide()
	_stride = _stride + delta * 16.0 if steering else 0.0
	_picture.rotation = sin(_stride) * 0.09
	_picture.flip_h = facing.x < 0.0
	_arm.rotation = lerp_angle(_arm.rotation, facing.angle() + _arm_angle, minf(delta * 22.0, 1.0))
	_speed_lines = Feel.hold_while(is_sprinting, _speed_lines, "sprint", self)
	var wants_time := Input.is_action_pressed("slow_time")
	_bullet_time = Feel.hold_while(wants_time, _bullet_time, "bullet_time", self)


func hurt(by: Node2D) -> void:
	if _since.hurt < 1.2 or _since.dash < 0.25:
		return
	_since.hurt = 0.0
	health -= 1
	Feel.play("player_hurt", self, {amount = 1, source = by})
	if health == 0:
		died.emit()


func heal() -> void:
	health = mini(health + 1, FULL_HEALTH)
	Feel.play("heal", self, {text = "+1"})


func _swing() -> void:
	_combo = (_combo + 1) % COMBO.size() if _since.swing < 0.8 else 0
	_since.swing = 0.0
	_swing_wanted = false
	_is_swinging = true
	_arm_angle *= -1.0
	Feel.play("swing", _sword)


func _strike() -> void:
	_is_swinging = false
	var blow := COMBO[_combo]
	for other: Node2D in get_tree().get_nodes_in_group("hittable"):
		var offset := other.position - position
		if (
			offset.length() < REACH
			and (offset.normalized().dot(facing) > 0.2 or offset.length() < 50)
		):
			other.call("take_hit", blow[0], blow[1] + randi() % 6, offset.normalized() * blow[2])
