class_name Fighter
extends CharacterBody3D
## The player: a sword in third person, and a gun in first.

const SPEED := 5.0
const DASH_SPEED := 18.0
const REACH := 2.6
# Each swing's recipe, damage and push.
const COMBO: Array[Array] = [
	["light_hit", 12, 2.0], ["heavy_hit", 34, 4.0], ["critical_hit", 96, 9.0]
]

var first_person := false:
	set = _set_first_person
var gun := Yard.box(Vector3(0.07, 0.09, 0.34), Color("c9d2f0"), Vector3(0.17, -0.18, -0.42))

var _figure := Figure.new(Color("58b7ff"))
var _arm := SpringArm3D.new()
var _camera := ShakeCamera3D.new()
var _combo := 0
# The seconds since each of these last happened.
var _since := {attack = 9.0, dash = 9.0, hurt = 9.0}
var _attack_wanted := false


func _ready() -> void:
	Yard.solidify(self)
	collision_layer = 0
	var sword := Yard.box(Vector3(0.04, 0.1, 1.1), Color.WHITE_SMOKE, Vector3(0, -0.55, -0.5))
	_figure.hand.add_child(sword)
	gun.add_child(Yard.box(Vector3(0.05, 0.14, 0.07), Color("454b7a"), Vector3(0, -0.09, 0.1)))
	gun.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_camera.fov = 65.0
	_camera.add_child(gun)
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
	if _attack_wanted and _since.attack > 0.16:
		_attack()
	var steering := Input.get_vector("left", "right", "up", "down")
	rotation.y -= steering.x * 2.8 * delta
	velocity = -basis.z * DASH_SPEED if _since.dash < 0.16 else basis.z * steering.y * SPEED
	move_and_slide()
	_figure.animate(delta, absf(steering.y))


func muzzle() -> Vector3:
	return gun.to_global(Vector3(0, 0, -0.2))


func hurt(by: Node3D) -> void:
	if _since.hurt > 1.4 and _since.dash > 0.25:
		_since.hurt = 0.0
		Feel.play("player_hurt", self, {amount = 1, source = by})


func _set_first_person(on: bool) -> void:
	first_person = on
	_arm.spring_length = 0.0 if on else 5.5
	_arm.position = Vector3(0.0 if on else 0.9, 1.6, 0)
	_arm.rotation.x = -0.1 if on else -0.36
	_camera.position.z = _arm.spring_length
	_figure.visible = not on
	gun.visible = on


func _attack() -> void:
	_combo = (_combo + 1) % COMBO.size() if _since.attack < 0.8 else 0
	_since.attack = 0.0
	_attack_wanted = false
	_figure.swing = 1.0
	if first_person:
		Feel.play("shoot", gun, {direction = -_camera.global_basis.z, position = muzzle()})
	var blow := COMBO[_combo]
	for raider: Raider in get_tree().get_nodes_in_group("raiders"):
		var offset := to_local(raider.position)
		var is_hit := absf(offset.x) < 0.8 if first_person else offset.length() < REACH
		if is_hit and offset.z < 0.0:
			raider.take_hit(blow[0], blow[1] + randi() % 6, self, blow[2])
