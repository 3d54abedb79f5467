class_name Land
extends RefCounted
## The shapes of what grows in and around the courtyard.

const GRASS := Color("6f9c48")
const LEAVES: Array[Color] = [Color("4f9450"), Color("7fb048"), Color("e8a03c"), Color("3d7f58")]


static func build() -> MeshInstance3D:
	var model := Model.new()
	var dice := RandomNumberGenerator.new()
	dice.seed = 5
	model.lathe(Vector3.DOWN * 0.03, [Vector2(70, 0), Vector2(8, 0)], GRASS)
	for index in 18:
		_stand(
			model, index * TAU / 18.0 + 0.2, dice.randf_range(14, 18), dice.randf_range(0.8, 1.2)
		)
		_add_tree(model, LEAVES[index % LEAVES.size()])
	for index in Castle.SIDES:
		var angle := (index + 0.3) * TAU / Castle.SIDES
		_stand(model, angle + index % 2 * 0.2, 9.7, dice.randf_range(0.8, 1.2))
		_add_bush(model, LEAVES[index % 2])
	for index in 16:
		_stand(model, index * TAU / 16.0, dice.randf_range(55, 70), dice.randf_range(0.7, 1.3))
		model.tube(Vector3(0, 7, 0), Vector3(40, 14, 30), 0.0, Color("8f9fcf"))
	var node := model.to_node()
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return node


static func _stand(model: Model, angle: float, distance: float, size: float) -> void:
	var turn := Basis(Vector3.UP, angle)
	model.place = Transform3D(turn.scaled(Vector3.ONE * size), turn * Vector3.FORWARD * distance)


static func _add_tree(model: Model, color: Color) -> void:
	model.tube(Vector3(0, 1.5, 0), Vector3(0.6, 3, 0.6), 0.6, Model.DARK_WOOD)
	model.ball(Vector3(0, 4.4, 0), Vector3(3.0, 2.8, 3.0), color, Vector3(0.3, 0, 0.2))
	model.ball(Vector3(1.2, 3.4, 0.4), Vector3(2.2, 1.9, 2.2), color.darkened(0.1), Vector3.ONE)
	model.ball(Vector3(-1.2, 3.5, 0.3), Vector3(2.0, 1.8, 2.0), color.lightened(0.1), -Vector3.ONE)


static func _add_bush(model: Model, color: Color) -> void:
	model.ball(Vector3(0, 0.3, 0), Vector3(1.1, 0.9, 0.9), color)
	model.ball(Vector3(0.6, 0.2, 0.15), Vector3(0.7, 0.6, 0.7), color.lightened(0.1))
	for at: Vector3 in [
		Vector3(-0.25, 0.55, 0.3), Vector3(0.2, 0.4, 0.42), Vector3(0.6, 0.45, 0.35)
	]:
		model.box(at, Vector3.ONE * 0.1, Color("ffd9e0"), at * 3.0)
