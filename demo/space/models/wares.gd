class_name Wares
extends RefCounted
## The shapes of what can be broken. Each is about a metre high.

const CLAY := Color("d9794a")


static func crate() -> MeshInstance3D:
	var model := Model.new()
	model.box(Vector3(0, 0.45, 0), Vector3.ONE * 0.82, Model.WOOD)
	var frame := Model.WOOD.lightened(0.22)
	for side in 4:
		model.place = Transform3D(Basis(Vector3.UP, side * PI / 2.0))
		model.box(Vector3(0.39, 0.45, 0.39), Vector3(0.14, 0.92, 0.14), frame)
		model.box(Vector3(0, 0.45, 0.41), Vector3(0.95, 0.12, 0.05), frame, Vector3(0, 0, PI / 4))
		for height: float in [0.06, 0.84]:
			model.box(Vector3(0, height, 0.39), Vector3(0.7, 0.12, 0.12), frame)
	return model.to_node()


static func pot() -> MeshInstance3D:
	var model := Model.new()
	var neck: Array[Vector2] = [
		Vector2(0.4, 0.58), Vector2(0.18, 0.78), Vector2(0.26, 0.92), Vector2(0.19, 0.92)
	]
	model.lathe(Vector3.ZERO, [Vector2.ZERO, Vector2(0.2, 0), Vector2(0.4, 0.42)], CLAY)
	model.lathe(Vector3.ZERO, [Vector2(0.4, 0.42), neck[0]], Color("ffe6bf"))
	model.lathe(Vector3.ZERO, neck, CLAY)
	model.lathe(Vector3.ZERO, [neck[-1], Vector2(0, 0.8)], CLAY.darkened(0.7))
	return model.to_node()


static func keg() -> MeshInstance3D:
	var model := Model.new()
	var staves: Array[Vector2] = [
		Vector2(0.33, 0), Vector2(0.44, 0.33), Vector2(0.44, 0.67), Vector2(0.33, 1.0)
	]
	model.lathe(Vector3.ZERO, staves, Model.RED)
	model.lathe(Vector3.ZERO, [staves[-1], Vector2(0, 0.97)], Model.DARK_WOOD)
	for height: float in [0.25, 0.75]:
		model.tube(Vector3(0, height, 0), Vector3(0.88, 0.08, 0.88), 1.0, Model.IRON)
	for side in 5:
		model.place = Transform3D(Basis(Vector3.UP, side * TAU / 5.0))
		model.box(
			Vector3(0, 0.5, 0.42), Vector3(0.16, 0.16, 0.02), Model.GOLD, Vector3(0, 0, PI / 4)
		)
	return model.to_node()
