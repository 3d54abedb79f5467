class_name Room
extends StaticBody2D
## A floor, and the walls around it.

const STONE := Color("454b7a")
const MORTAR := Color("171a2e")

var _inside: Rect2


func _init(inside: Rect2) -> void:
	_inside = inside
	z_index = -3
	var ground := Art.ground(inside.size)
	ground.position = inside.get_center()
	ground.show_behind_parent = true
	ground.z_index = 0
	add_child(ground)
	for inward: Vector2 in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
		var wall := CollisionShape2D.new()
		var line := WorldBoundaryShape2D.new()
		line.normal = inward
		wall.shape = line
		wall.position = inside.get_center() - inward * inside.size / 2.0
		add_child(wall)


func _draw() -> void:
	draw_rect(Rect2(_inside.position, Vector2(_inside.size.x, 14)), Color(0, 0, 0.05, 0.35))
	var outside := _inside.grow(144)
	for y in range(outside.position.y, outside.end.y, 24):
		var shift := 24 if y % 48 else 0
		for x in range(outside.position.x - shift, outside.end.x, 48):
			_draw_brick(Rect2(x, y, 48, 24))


func _draw_brick(brick: Rect2) -> void:
	var cut := brick.intersection(_inside)
	if cut.has_area():
		brick.position.x += cut.size.x if cut.position.x == brick.position.x else 0.0
		brick.size.x -= cut.size.x
	if brick.has_area():
		var center := brick.get_center()
		var away := center.distance_to(center.clamp(_inside.position, _inside.end))
		var wear := hash(center) % 8 / 60.0
		draw_rect(brick, MORTAR)
		draw_rect(brick.grow(-1.5), STONE.lerp(MORTAR, minf(away / 75.0 + wear, 0.9)))
