class_name Model
extends RefCounted
## Joins faceted shapes into one mesh, which is drawn in one call. Colours are in the vertices.

const WOOD := Color("a8683c")
const DARK_WOOD := Color("6b4030")
const STEEL := Color("c9d6ea")
const IRON := Color("3d4260")
const GOLD := Color("ffc040")
const BLUE := Color("2f74d8")
const RED := Color("d9423f")

static var _material := _make_material()

## Moves the shapes that are added next.
var place := Transform3D.IDENTITY

var _tool := SurfaceTool.new()


func _init() -> void:
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	_tool.set_material(_material)


## The shapes that are added next move with this bone.
func bind(bone: int) -> void:
	_tool.set_bones([bone, 0, 0, 0])
	_tool.set_weights([1.0, 0.0, 0.0, 0.0])


func box(at: Vector3, size: Vector3, color: Color, turn := Vector3.ZERO) -> void:
	var corner := sqrt(0.5)
	var outline: Array[Vector2] = [
		Vector2(0, -0.5), Vector2(corner, -0.5), Vector2(corner, 0.5), Vector2(0, 0.5)
	]
	_spin(outline, 4, _frame(at, size, turn), color)


func ball(at: Vector3, size: Vector3, color: Color, turn := Vector3.ZERO) -> void:
	var outline: Array[Vector2] = []
	for step in 6:
		outline.append(Vector2.UP.rotated(step * PI / 5.0) / 2.0)
	_spin(outline, 8, _frame(at, size, turn), color)


## [param taper] is the top's width as a part of the bottom's: 1 for a cylinder, and 0 for a cone.
func tube(at: Vector3, size: Vector3, taper: float, color: Color, turn := Vector3.ZERO) -> void:
	var outline: Array[Vector2] = [
		Vector2(0, -0.5), Vector2(0.5, -0.5), Vector2(0.5 * taper, 0.5), Vector2(0, 0.5)
	]
	_spin(outline, 10, _frame(at, size, turn), color)


## Each point of [param outline] is a radius and a height, from the bottom up.
func lathe(at: Vector3, outline: Array[Vector2], color: Color) -> void:
	_spin(outline, 10, Transform3D(Basis(), at), color)


## The four corners go clockwise, seen from the front. Two neighbours may be the same.
func face(corners: PackedVector3Array, color: Color) -> void:
	var points := place * corners
	_tool.set_color(color)
	_tool.set_normal((points[3] - points[1]).cross(points[2] - points[0]).normalized())
	for index: int in [1, 2]:
		var second := points[index]
		var third := points[index + 1]
		if not (second.is_equal_approx(third) or third.is_equal_approx(points[0])):
			for point: Vector3 in [points[0], second, third]:
				_tool.add_vertex(point)


func to_mesh() -> Mesh:
	_tool.index()
	return _tool.commit()


func to_node() -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = to_mesh()
	return node


static func _make_material() -> Material:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT
	material.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
	return material


func _frame(at: Vector3, size: Vector3, turn: Vector3) -> Transform3D:
	return Transform3D(Basis.from_euler(turn) * Basis.from_scale(size), at)


func _spin(outline: Array[Vector2], sides: int, frame: Transform3D, color: Color) -> void:
	for side in sides:
		var left := Vector3.BACK.rotated(Vector3.UP, (side - 0.5) * TAU / sides)
		var right := left.rotated(Vector3.UP, TAU / sides)
		for step in outline.size() - 1:
			var low := outline[step]
			var high := outline[step + 1]
			var corners: PackedVector3Array = [
				left * low.x + Vector3.UP * low.y,
				left * high.x + Vector3.UP * high.y,
				right * high.x + Vector3.UP * high.y,
				right * low.x + Vector3.UP * low.y,
			]
			if low != high:
				face(frame * corners, color)
