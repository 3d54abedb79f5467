class_name Fighter
extends CharacterBody3D
## The player: a sword and a shield in third person, and a gun in first.

const SPEED := 4.5
const SPRINT := 1.7
const DASH_SPEED := 18.0
const REACH := 2.7
## The seconds from the start of a swing to its hit.
const STRIKE_TIME := 0.09
# Each swing's recipe, damage and push.
const COMBO: Array[Array] = [["slash", 18, 2.0], ["slash", 34, 3.0], ["critical_hit", 72, 9.0]]

var first_person := false:
	set = _set_first_person
var shooter := Shooter.new(self)

var _figure := Knight.new()
var _arm := SpringArm3D.new()
var _camera := ShakeCamera3D.new()
var _combo := 0
# The seconds since each of these last happened.
var _since := {attack = 9.0, dash = 9.0, hurt = 9.0}
var _attack_wanted := false
var _is_swinging := false
var _speed_lines := 0
var _bullet_time := 0


func _ready() -> void:
	Yard.solidify(self, 1.8)
	collision_layer = 0
	collision_mask = Yard.Layer.WALLS | Yard.Layer.PROPS
	motion_mode = MOTION_MODE_FLOATING
	axis_lock_linear_y = true
	_camera.add_child(shooter)
	_arm.add_child(_camera)
	add_child(_arm)
	add_child(_figure)
	first_person = false


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("attack"):
		# A press during a hit-stop is kept for after it.
		_attack_wanted = true
	elif event.is_action_pressed("view"):
		first_person = not first_person
	elif event.is_action_pressed("dash") and _since.dash > 0.45:
		_since.dash = 0.0
		Feel.play("dash", self, {direction = -basis.z})


func _physics_process(delta: float) -> void:
	for event: StringName in _since:
		_since[event] += delta
	if _is_swinging and _since.attack > STRIKE_TIME:
		_strike()
	elif _attack_wanted and _since.attack > 0.2:
		_attack()
	var steering := Input.get_vector("left", "right", "up", "down")
	var is_sprinting := Input.is_action_pressed("sprint") and steering.y < 0.0
	var pace := steering.y * (SPRINT if is_sprinting else 1.0)
	rotation.y -= steering.x * 2.8 * delta
	velocity = -basis.z * DASH_SPEED if _since.dash < 0.16 else basis.z * pace * SPEED
	move_and_slide()
	_speed_lines = Feel.hold_while(is_sprinting, _speed_lines, "sprint", self)
	var wants_time := Input.is_action_pressed("slow_time")
	_bullet_time = Feel.hold_while(wants_time, _bullet_time, "bullet_time", self)
	_figure.guard = move_toward(
		_figure.guard, float(Input.is_action_pressed("guard")), delta * 10.0
	)
	_figure.animate(delta, absf(pace))


func hurt(by: Node3D) -> void:
	if _figure.guard > 0.5 and to_local(by.position).z < 0.0:
		Feel.play("block", self, {source = by})
	elif _since.hurt > 1.4 and _since.dash > 0.25:
		_since.hurt = 0.0
		Feel.play("player_hurt", self, {amount = 1, source = by})


func _set_first_person(on: bool) -> void:
	first_person = on
	_arm.spring_length = 0.0 if on else 4.6
	_arm.position = Vector3(0, 1.65, 0) if on else Vector3(0.7, 1.7, -0.6)
	_arm.rotation = Vector3(-0.08, 0, 0) if on else Vector3(-0.25, 0.2, 0)
	_camera.fov = 68.0 if on else 58.0
	_camera.position.z = _arm.spring_length
	_figure.visible = not on
	shooter.visible = on


func _attack() -> void:
	_combo = (_combo + 1) % COMBO.size() if _since.attack < 0.8 else 0
	_since.attack = 0.0
	_attack_wanted = false
	if first_person:
		shooter.shoot()
	else:
		_is_swinging = true
		_figure.swing(-1.0 if _combo % 2 else 1.0)
		Feel.play("swing", _figure.sword)


func _strike() -> void:
	_is_swinging = false
	var blow := COMBO[_combo]
	for target: Node3D in get_tree().get_nodes_in_group("targets"):
		var offset := to_local(target.position)
		if offset.length() < REACH and offset.z < 0.0:
			target.call(
				"take_hit", blow[0], {amount = blow[1] + randi() % 6, source = self}, blow[2]
			)
