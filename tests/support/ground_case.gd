extends PictureCase
## The base of a test of what is drawn on a ground.

const GROUND = Color(0.6, 0.6, 0.6)


func _ready():
	Impact.settings.flash_guard = false


## The box around all pixels that differ.
func changed(one, other):
	var found = Rect2()
	for y in range(0, one.get_height(), 2):
		for x in range(0, one.get_width(), 2):
			if one.get_pixel(x, y) != other.get_pixel(x, y):
				var pixel = Rect2(x, y, 1, 1)
				found = found.merge(pixel) if found.has_area() else pixel
	return found


func ground(parent = null):
	return add(ColorRect, {size = CENTER * 2.0, color = GROUND}, parent)


func floor_3d():
	var mesh = make(BoxMesh, {size = Vector3(12, 1, 12), material = paint(GROUND)})
	return add(MeshInstance3D, {mesh = mesh, position = Vector3(0, -1.5, 0)})
