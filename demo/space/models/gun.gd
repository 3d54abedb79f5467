class_name Gun
extends MeshInstance3D
## A revolver in a gauntlet. It points along -z.

const MUZZLE := Vector3(0, 0.02, -0.33)


func _init() -> void:
	var model := Model.new()
	var ahead := Vector3(-PI / 2.0, 0, 0)
	var metal := Model.IRON.lightened(0.15)
	model.tube(Vector3(0, 0.02, -0.17), Vector3(0.042, 0.28, 0.042), 1.0, Model.STEEL, ahead)
	model.tube(Vector3(0, 0.02, -0.305), Vector3(0.048, 0.05, 0.048), 1.35, Model.GOLD, ahead)
	model.tube(Vector3(0, 0.012, -0.13), Vector3(0.062, 0.016, 0.074), 1.0, Model.GOLD, ahead)
	model.box(Vector3(0, -0.012, -0.15), Vector3(0.04, 0.036, 0.2), Model.WOOD)
	model.box(Vector3(0, 0.052, -0.27), Vector3(0.007, 0.026, 0.024), Model.RED)
	model.box(Vector3(0, 0, 0.01), Vector3(0.034, 0.098, 0.15), metal)
	for index in 6:
		var at := Vector3(0, 0.029, 0).rotated(Vector3.BACK, (index + 0.5) * TAU / 6.0)
		model.tube(at, Vector3(0.032, 0.085, 0.032), 1.0, Model.STEEL, ahead)
		model.tube(at, Vector3(0.02, 0.093, 0.02), 1.0, Model.GOLD, ahead)
	model.box(
		Vector3(0, 0.052, 0.085), Vector3(0.012, 0.045, 0.014), Model.GOLD, Vector3(0.7, 0, 0)
	)
	model.box(Vector3(0, -0.07, 0.1), Vector3(0.04, 0.16, 0.056), Model.WOOD, Vector3(-0.35, 0, 0))
	_add_hand(model)
	mesh = model.to_mesh()
	cast_shadow = SHADOW_CASTING_SETTING_OFF


func muzzle() -> Vector3:
	return to_global(MUZZLE)


func _add_hand(model: Model) -> void:
	for index in 3:
		var at := Vector3(-0.004, -0.062 - index * 0.027, 0.075 + index * 0.01)
		model.ball(at, Vector3(0.076, 0.032, 0.06), Model.STEEL)
	model.ball(Vector3(0.018, -0.08, 0.125), Vector3(0.08, 0.1, 0.1), Model.STEEL)
	model.ball(Vector3(-0.024, -0.042, 0.1), Vector3(0.032, 0.032, 0.09), Model.STEEL)
	model.place = Transform3D(Basis.from_euler(Vector3(2.0, 0.3, 0)), Vector3(0.02, -0.09, 0.15))
	model.tube(Vector3(0, 0.03, 0), Vector3(0.07, 0.06, 0.07), 1.5, Model.GOLD)
	model.tube(Vector3(0, 0.2, 0), Vector3(0.085, 0.3, 0.085), 1.3, Model.BLUE)
