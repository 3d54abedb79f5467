class_name Castle
extends RefCounted
## The shapes of the courtyard: its paving, walls, gate and towers.

const SIDES := 12
## From the middle to the face of a wall.
const RADIUS := 10.0
const WALL := Vector3(5.7, 2.3, 0.8)
const STONE := Color("c9b9a8")
const PAVING := Color("ad917c")
const ROOF := Color("d1563f")


## A wall stands behind this place, and faces along its z.
static func wall_place(index: float) -> Transform3D:
	var turn := Basis(Vector3.UP, index * TAU / SIDES)
	return Transform3D(turn, turn * Vector3.FORWARD * RADIUS)


static func paving() -> MeshInstance3D:
	var model := Model.new()
	var mortar: Array[Vector2] = [Vector2(8.65, -0.012), Vector2(0, -0.012)]
	for turn in 3:
		model.place = Transform3D(Basis(Vector3.UP, turn * TAU / 30.0))
		model.lathe(Vector3.ZERO, mortar, PAVING.darkened(0.2))
	model.place = Transform3D.IDENTITY
	for ring in 11:
		var count := 6 + ring * 5
		var color := Color("8a8296") if ring in [0, 3, 10] else PAVING
		for index in count:
			var wear := hash(Vector2i(ring, index)) % 5 * 0.025
			var start := (index + ring * 0.37) * TAU / count
			_add_flagstone(model, ring * 0.78, start, TAU / count, color.lightened(wear))
	var node := model.to_node()
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return node


static func walls() -> MeshInstance3D:
	var model := Model.new()
	for index in SIDES:
		model.place = wall_place(index)
		_add_wall(model, index)
		if index == 0:
			_add_gate(model)
		else:
			_add_banner(model, Model.BLUE if index % 2 else Model.RED)
		model.place = wall_place(index + 0.5)
		if index in [0, 2, 5, 6, 9, 11]:
			_add_tower(model, 3.9 if index in [0, 11] else 3.3)
		else:
			model.box(Vector3(0, 1.4, -0.6), Vector3(0.9, 2.8, 1.0), STONE.darkened(0.1))
	return model.to_node()


static func _add_flagstone(
	model: Model, inner: float, start: float, angle: float, color: Color
) -> void:
	var outer := inner + 0.73
	var gap := 0.025 / outer
	var left := Vector3.BACK.rotated(Vector3.UP, start + gap)
	var right := Vector3.BACK.rotated(Vector3.UP, start + angle - gap)
	model.face([left * outer, left * inner, right * inner, right * outer], color)


static func _add_wall(model: Model, index: int) -> void:
	model.box(Vector3(0, WALL.y, -WALL.z) / 2.0, WALL, STONE)
	model.box(Vector3(0, 0.2, -0.38), Vector3(WALL.x, 0.4, 0.84), STONE.darkened(0.22))
	model.box(Vector3(0, WALL.y, -0.4), Vector3(WALL.x, 0.18, 1.0), STONE.lightened(0.15))
	for step in 5:
		model.box(Vector3(step - 2.0, WALL.y + 0.3, -0.15), Vector3(0.58, 0.44, 0.4), STONE)
	for step in 8:
		var row := hash(Vector2i(index, step)) % 5
		var at := Vector3(step * 0.6 - 2.1, 0.62 + row * 0.32, 0)
		model.box(at, Vector3(0.54, 0.26, 0.03), STONE.darkened(0.08 + step % 2 * 0.08))


static func _add_gate(model: Model) -> void:
	var facing := Vector3(PI / 2.0, 0, 0)
	model.box(Vector3(0, 1.7, -0.4), Vector3(3.4, 3.4, 1.1), STONE)
	model.box(Vector3(0, 3.45, -0.4), Vector3(3.7, 0.2, 1.3), STONE.lightened(0.15))
	model.tube(Vector3(0, 1.6, 0.15), Vector3(2.1, 0.06, 2.1), 1.0, Model.DARK_WOOD, facing)
	for step in 5:
		var color := Model.DARK_WOOD.lightened(step % 2 * 0.08)
		model.box(Vector3(step * 0.4 - 0.8, 0.8, 0.17), Vector3(0.4, 1.6, 0.06), color)
	for height: float in [0.5, 1.55]:
		model.box(Vector3(0, height, 0.2), Vector3(2.0, 0.12, 0.04), Model.IRON)
	for step in 7:
		var turn := Vector3(0, 0, (step - 3) * 0.5)
		var at := Vector3(0, 1.6, 0.17) + Basis.from_euler(turn) * Vector3(0, 1.2, 0)
		model.box(at, Vector3(0.52, 0.38, 0.14), STONE.darkened(0.22), turn)


static func _add_banner(model: Model, color: Color) -> void:
	var diamond := Vector3(0, 0, PI / 4.0)
	model.box(Vector3(0, 2.1, 0.08), Vector3(1.1, 0.07, 0.07), Model.DARK_WOOD)
	model.box(Vector3(0, 1.6, 0.05), Vector3(0.85, 1.0, 0.03), color)
	model.box(Vector3(0, 1.1, 0.05), Vector3(0.6, 0.6, 0.03), color, diamond)
	model.box(Vector3(0, 1.5, 0.07), Vector3(0.3, 0.3, 0.02), Model.GOLD, diamond)


static func _add_tower(model: Model, height: float) -> void:
	var foot := Vector3(0, 0, -1.2)
	model.tube(foot + Vector3.UP * height / 2.0, Vector3(2.3, height, 2.3), 0.9, STONE)
	model.tube(foot + Vector3.UP * 0.25, Vector3(2.45, 0.5, 2.45), 0.97, STONE.darkened(0.22))
	model.tube(foot + Vector3.UP * height, Vector3(2.1, 0.4, 2.1), 1.2, STONE.lightened(0.15))
	model.lathe(
		foot + Vector3.UP * (height + 0.2),
		[Vector2.ZERO, Vector2(1.55, 0), Vector2(0.7, 0.75), Vector2(0, 2.0)],
		ROOF
	)
	model.ball(foot + Vector3.UP * (height + 2.2), Vector3.ONE * 0.22, Model.GOLD)
	model.box(Vector3(0, height - 1.0, -0.2), Vector3(0.26, 0.7, 0.1), Model.IRON)
