class_name Goblin
extends Figure
## Long ears, tusks and a spiked club.

const SKIN := Color("74b83e")
const BONE := Color("fff0d0")


func _build(model: Model) -> void:
	_bind(model, "chest")
	model.ball(Vector3(0, 0.85, 0), Vector3(0.64, 0.68, 0.54), SKIN)
	model.tube(Vector3(0, 0.55, 0), Vector3(0.64, 0.3, 0.56), 0.85, Model.RED.darkened(0.15))
	model.tube(Vector3(0, 0.71, 0), Vector3(0.62, 0.09, 0.54), 1.0, Model.DARK_WOOD)
	model.ball(Vector3(0, 0.7, -0.27), Vector3(0.15, 0.15, 0.08), BONE)
	model.tube(
		Vector3(0, 0.93, 0), Vector3(0.68, 0.08, 0.56), 1.0, Model.DARK_WOOD, Vector3(0, 0, -0.6)
	)
	_add_head(model)
	for side: float in [-1.0, 1.0]:
		var half := "left_" if side < 0.0 else "right_"
		_bind(model, half + "arm")
		model.ball(Vector3(0.34 * side, 1.03, 0), Vector3(0.26, 0.22, 0.26), Model.IRON)
		model.tube(Vector3(0.38 * side, 0.83, 0), Vector3(0.14, 0.42, 0.14), 0.9, SKIN)
		model.ball(Vector3(0.4 * side, 0.6, 0), Vector3.ONE * 0.23, SKIN)
		_bind(model, half + "leg")
		model.tube(Vector3(0.16 * side, 0.3, 0), Vector3(0.13, 0.5, 0.13), 1.4, SKIN.darkened(0.15))
		model.ball(Vector3(0.17 * side, 0.07, -0.08), Vector3(0.24, 0.17, 0.42), Model.DARK_WOOD)
	_add_club(model)


func _add_head(model: Model) -> void:
	model.place.origin = Vector3(0, 1.36, -0.1)
	model.ball(Vector3.ZERO, Vector3(0.72, 0.58, 0.62), SKIN)
	model.tube(
		Vector3(0, -0.05, -0.38),
		Vector3(0.14, 0.26, 0.14),
		0.1,
		SKIN.darkened(0.12),
		Vector3(-1.85, 0, 0)
	)
	model.box(Vector3(0, -0.16, -0.22), Vector3(0.3, 0.06, 0.1), Color("3a1424"))
	for index in 3:
		var lean := Vector3(index * 0.55 - 0.2, 0, 0)
		var at := Basis.from_euler(lean) * Vector3(0, 0.36, 0)
		model.tube(at, Vector3(0.12, 0.26, 0.2), 0.0, Model.RED, lean)
	for side: float in [-1.0, 1.0]:
		var out := Vector3(0, 0, -1.2 * side)
		model.tube(Vector3(0.52 * side, 0.12, 0.02), Vector3(0.28, 0.52, 0.1), 0.0, SKIN, out)
		model.tube(
			Vector3(0.48 * side, 0.1, -0.02), Vector3(0.16, 0.32, 0.05), 0.0, Color("e08a70"), out
		)
		model.ball(Vector3(0.15 * side, 0.05, -0.25), Vector3(0.18, 0.15, 0.12), Color("ffe84a"))
		model.box(Vector3(0.14 * side, 0.04, -0.3), Vector3(0.04, 0.08, 0.03), Color.BLACK)
		model.box(
			Vector3(0.15 * side, 0.13, -0.27),
			Vector3(0.22, 0.055, 0.09),
			SKIN.darkened(0.6),
			Vector3(0, 0, 0.4 * side)
		)
		model.tube(Vector3(0.12 * side, -0.12, -0.29), Vector3(0.06, 0.13, 0.06), 0.0, BONE)
	model.place = Transform3D.IDENTITY


func _add_club(model: Model) -> void:
	_bind(model, "hand")
	model.place = Transform3D(Basis(Vector3.RIGHT, -PI / 2.0), BONES.hand[1])
	model.tube(Vector3(0, 0.2, 0), Vector3(0.07, 0.66, 0.07), 2.0, Model.WOOD)
	model.ball(Vector3(0, 0.6, 0), Vector3(0.27, 0.42, 0.27), Model.WOOD)
	for index in 5:
		var turn := Vector3(PI / 2.0, index * TAU / 5.0, 0)
		var at := Basis.from_euler(turn) * Vector3(0, 0.17, 0) + Vector3(0, 0.63, 0)
		model.tube(at, Vector3(0.08, 0.13, 0.08), 0.0, BONE, turn)
