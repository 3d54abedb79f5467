extends Node3D
## A small 3D fight, with the calls and the recipes of the 2D one.

const HINT := (
	"WASD or stick: walk    Click, J or X: attack    K or B: guard    "
	+ "Space or A: dash    Shift or L3: sprint    F or R3: bullet time    V or Y: view"
)
const RAIDERS := 4
const PROPS: Dictionary[Vector3, Prop.Kind] = {
	Vector3(-3.2, 0, -1.0): Prop.Kind.KEG,
	Vector3(4.6, 0, -4.4): Prop.Kind.KEG,
	Vector3(2.5, 0, 6.5): Prop.Kind.KEG,
	Vector3(-4.6, 0, -2.4): Prop.Kind.CRATE,
	Vector3(5.9, 0, -3.6): Prop.Kind.CRATE,
	Vector3(-5.0, 0, 5.5): Prop.Kind.CRATE,
	Vector3(-5.6, 0, -1.5): Prop.Kind.POT,
	Vector3(3.0, 0, 0.2): Prop.Kind.POT,
	Vector3(3.8, 0, -0.5): Prop.Kind.POT,
	Vector3(-1.7, 0, -8.8): Prop.Kind.POT,
	Vector3(1.7, 0, -8.8): Prop.Kind.POT,
}

var fighter := Fighter.new()
## Off leaves the yard empty, for a staged fight.
var has_raids := true

var _defeated := 0


func _ready() -> void:
	fighter.position.z = 3.0
	add_child(Yard.new())
	add_child(fighter)
	if has_raids:
		for at in PROPS:
			add_prop(at, PROPS[at])
		for index in RAIDERS:
			_raid(index * 0.5 - 0.75)


func add_raider(at: Vector3) -> Raider:
	var raider := Raider.new(fighter)
	raider.position = at
	add_child(raider)
	return raider


func add_prop(at: Vector3, kind: Prop.Kind) -> Prop:
	var prop := Prop.new(kind)
	prop.position = at
	prop.rotation.y = at.x
	prop.broken.connect(_restock.bind(at, kind))
	add_child(prop)
	return prop


func _raid(angle: float) -> void:
	var raider := add_raider(Vector3.FORWARD.rotated(Vector3.UP, angle) * 5.0)
	raider.died.connect(_replace)
	Feel.play("materialize", raider)


func _replace() -> void:
	_defeated += 1
	if _defeated % RAIDERS == 0:
		Feel.play("heal", fighter, {text = "+1"})
	create_tween().tween_callback(_raid.bind(randf() * TAU)).set_delay(1.0)


func _restock(at: Vector3, kind: Prop.Kind) -> void:
	var put_back := func() -> void: Feel.play("materialize", add_prop(at, kind))
	create_tween().tween_callback(put_back).set_delay(8.0)
