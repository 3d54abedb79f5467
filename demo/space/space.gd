extends Node3D
## A small 3D fight, with the calls and the recipes of the 2D one.

const HINT := "WASD or stick: walk    Click, J or X: attack    Space or A: dash    V or Y: view"
const RAIDERS := 4

var fighter := Fighter.new()

var _defeated := 0


func _ready() -> void:
	fighter.position.z = 3.0
	add_child(Yard.new())
	add_child(fighter)
	for index in RAIDERS:
		_add_raider(index * 0.7 - 1.05)


func _add_raider(angle: float) -> void:
	var raider := Raider.new(fighter)
	raider.position = Vector3.FORWARD.rotated(Vector3.UP, angle) * (Yard.RADIUS - 3.0)
	raider.died.connect(_replace.bind(raider))
	add_child(raider)
	Feel.play("land", raider, {position = raider.position})


func _replace(raider: Raider) -> void:
	_defeated += 1
	if _defeated % RAIDERS == 0:
		Feel.play("explosion", raider.position + Vector3.UP)
		Feel.play("heal", fighter, {text = "+1"})
	_add_raider.call_deferred(randf() * TAU)
