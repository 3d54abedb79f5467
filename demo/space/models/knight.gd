class_name Knight
extends Figure
## A plumed helmet, a cape, a shield and a sword.

var sword := _make_sword()


func _ready() -> void:
	hand.add_child(sword)


func _build(model: Model) -> void:
	_bind(model, "chest")
	model.tube(Vector3(0, 0.58, 0), Vector3(0.66, 0.3, 0.54), 0.75, Model.BLUE)
	model.tube(Vector3(0, 0.74, 0), Vector3(0.54, 0.09, 0.46), 1.0, Model.DARK_WOOD)
	model.box(Vector3(0, 0.74, -0.23), Vector3(0.13, 0.12, 0.04), Model.GOLD)
	model.ball(Vector3(0, 0.96, 0), Vector3(0.66, 0.58, 0.54), Model.STEEL)
	_add_helmet(model)
	for side: float in [-1.0, 1.0]:
		var half := "left_" if side < 0.0 else "right_"
		_bind(model, half + "arm")
		model.ball(Vector3(0.37 * side, 1.07, 0), Vector3(0.34, 0.26, 0.34), Model.GOLD)
		model.tube(Vector3(0.39 * side, 0.84, 0), Vector3(0.15, 0.4, 0.15), 1.2, Model.BLUE)
		model.ball(Vector3(0.4 * side, 0.62, 0), Vector3.ONE * 0.22, Model.STEEL)
		_bind(model, half + "leg")
		model.tube(Vector3(0.15 * side, 0.32, 0), Vector3(0.17, 0.46, 0.17), 1.25, Model.IRON)
		model.tube(Vector3(0.15 * side, 0.18, 0), Vector3(0.2, 0.2, 0.2), 1.2, Model.STEEL)
		model.ball(Vector3(0.15 * side, 0.07, -0.06), Vector3(0.24, 0.17, 0.38), Model.STEEL)
	_add_cape(model)
	_add_shield(model)


func _add_helmet(model: Model) -> void:
	var dome: Array[Vector2] = [
		Vector2(0, 0), Vector2(0.31, 0), Vector2(0.32, 0.32), Vector2(0.22, 0.5), Vector2(0, 0.58)
	]
	model.lathe(Vector3(0, 1.18, 0), dome, Model.STEEL)
	model.tube(Vector3(0, 1.51, 0), Vector3(0.67, 0.06, 0.67), 0.97, Model.GOLD)
	model.tube(Vector3(0, 1.41, -0.07), Vector3(0.59, 0.11, 0.54), 1.0, Color("16203f"))
	model.box(Vector3(0, 1.28, -0.3), Vector3(0.07, 0.18, 0.04), Color("16203f"))
	for side: float in [-1.0, 1.0]:
		model.box(Vector3(0.11 * side, 1.41, -0.3), Vector3(0.06, 0.07, 0.05), Color("6ef0ff"))
	for index in 4:
		var at := (
			Vector3(0, 1.56, 0.1) + Vector3(0, 0.3, 0).rotated(Vector3.RIGHT, index * 0.55 - 0.3)
		)
		var size := Vector3(0.15, 0.24, 0.32) * (1.1 - index * 0.08)
		model.ball(at, size, Model.RED, Vector3(index * 0.5 - 0.4, 0, 0))


func _add_cape(model: Model) -> void:
	_bind(model, "cape")
	model.tube(Vector3(0, 0.77, 0.27), Vector3(0.8, 0.74, 0.16), 0.55, Model.BLUE)
	model.tube(Vector3(0, 0.39, 0.27), Vector3(0.84, 0.07, 0.18), 0.97, Model.GOLD)
	model.box(Vector3(0, 0.78, 0.33), Vector3(0.15, 0.15, 0.03), Model.GOLD, Vector3(0, 0, PI / 4))


func _add_shield(model: Model) -> void:
	var outward := Vector3(0, 0, PI / 2.0)
	_bind(model, "left_arm")
	model.tube(Vector3(-0.53, 0.72, 0), Vector3(0.72, 0.06, 0.72), 1.0, Model.GOLD, outward)
	model.tube(Vector3(-0.58, 0.72, 0), Vector3(0.6, 0.06, 0.6), 0.6, Model.BLUE, outward)
	model.ball(Vector3(-0.61, 0.72, 0), Vector3(0.14, 0.2, 0.2), Model.STEEL)


func _make_sword() -> MeshInstance3D:
	var model := Model.new()
	var ahead := Vector3(-PI / 2.0, 0, 0)
	model.tube(Vector3.ZERO, Vector3(0.06, 0.3, 0.06), 1.0, Model.DARK_WOOD, ahead)
	model.ball(Vector3(0, 0, 0.17), Vector3.ONE * 0.1, Model.GOLD)
	model.box(Vector3(0, 0, -0.16), Vector3(0.38, 0.08, 0.07), Model.GOLD)
	model.tube(Vector3(0, 0, -0.64), Vector3(0.16, 0.9, 0.05), 1.1, Color.WHITE, ahead)
	model.tube(Vector3(0, 0, -1.19), Vector3(0.176, 0.2, 0.055), 0.0, Color.WHITE, ahead)
	return model.to_node()
