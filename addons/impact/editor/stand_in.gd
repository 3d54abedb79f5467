@tool
extends Node
## The preview's scene: a target at the size that it has in the game, a camera and a ground.

# Not preloaded: in a fresh checkout, plugins start before pictures are imported.
const DUMMY := "res://addons/impact/editor/dummy.svg"
const DUMMY_COLOR := Color("e8486b")
const DUMMY_HEIGHT := 88.0 / 648.0

var target: Node

var _camera := Camera2D.new()
# The zoom of the target scene's own Camera2D, if it has one.
var _zoom := Vector2.ONE


## Takes ownership of [param shown]. A node that is neither 2D nor 3D gets a parent as the target.
func _init(shown: Node = null) -> void:
	target = shown
	if shown is not CanvasItem and shown is not Node3D:
		target = Node3D.new() if shown.find_children("*", "Node3D", true, false) else Node2D.new()
		target.add_child(shown)
	for camera: Camera2D in target.find_children("*", "Camera2D", true, false):
		_zoom = camera.zoom
		camera.enabled = false
	add_child(_camera)
	add_child(target)


func _ready() -> void:
	if target is Node3D:
		_camera.enabled = false
		_set_up_3d()
		return
	_camera.make_current()
	add_child(_grid())
	target.set("position", Vector2.ZERO)
	if target is Control:
		var own_size: Vector2 = target.size
		target.set_anchors_preset(Control.PRESET_TOP_LEFT)
		target.size = own_size
		target.position = -target.size / 2.0


static func game_size() -> Vector2:
	var setting := "display/window/size/viewport_"
	var width: int = ProjectSettings.get_setting(setting + "width")
	var scale: float = ProjectSettings.get_setting("display/window/stretch/scale")
	return Vector2(width, ProjectSettings.get_setting(setting + "height")) / scale


static func sprite(texture: Texture2D = null) -> Node:
	var made := Sprite2D.new()
	made.texture = texture if texture else load(DUMMY)
	if not texture:
		made.scale *= DUMMY_HEIGHT * game_size().y / made.texture.get_height()
		made.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	return made


static func capsule() -> Node:
	var made := MeshInstance3D.new()
	var paint := StandardMaterial3D.new()
	paint.albedo_color = DUMMY_COLOR
	made.mesh = CapsuleMesh.new()
	made.material_override = paint
	return made


static func button() -> Node:
	var made := Button.new()
	made.text = "Button"
	var box := StyleBoxFlat.new()
	box.bg_color = DUMMY_COLOR
	box.set_corner_radius_all(roundi(0.025 * game_size().y))
	made.add_theme_stylebox_override("normal", box)
	made.add_theme_color_override("font_color", Color.WHITE)
	made.add_theme_font_size_override("font_size", roundi(0.06 * game_size().y))
	made.size = Vector2(0.3, 0.11) * game_size().y
	return made


## Shows as much of the world as the game's window does, in a view of this height.
func fit(height: float) -> void:
	_camera.zoom = _zoom * maxf(height, 1.0) / game_size().y


## The direction of the preview's hit.
func blow() -> Variant:
	if target is Node3D:
		return Vector3.RIGHT
	return Vector2.RIGHT


# Makes a background grid, so that shake and zoom can be seen.
func _grid() -> Node2D:
	var grid := Node2D.new()
	grid.z_index = RenderingServer.CANVAS_ITEM_Z_MIN
	grid.scale *= game_size().y / 648.0 / _zoom.y
	grid.draw.connect(
		func() -> void:
			grid.draw_rect(Rect2(-4800, -4800, 9600, 9600), Color("232638"))
			for at in range(-4800, 4800, 60):
				grid.draw_line(Vector2(at, -4800), Vector2(at, 4800), Color("323752"))
				grid.draw_line(Vector2(-4800, at), Vector2(4800, at), Color("323752"))
	)
	return grid


func _set_up_3d() -> void:
	var bounds := AABB()
	for part: Node in [target] + target.find_children("*", "GeometryInstance3D", true, false):
		if part is GeometryInstance3D and part is not GPUParticles3D and part.is_visible_in_tree():
			var own: AABB = part.global_transform * part.get_aabb()
			bounds = bounds.merge(own) if bounds.has_surface() else own
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color("232638")
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.45, 0.5)
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.9, 0.5, 0.0)
	var ground := MeshInstance3D.new()
	var paint := StandardMaterial3D.new()
	var distance := maxf(bounds.get_longest_axis_size() * 3.0, 4.0)
	paint.albedo_color = Color("323752")
	ground.mesh = PlaneMesh.new()
	ground.material_override = paint
	ground.scale *= distance / 2.0
	ground.position = Vector3(
		bounds.get_center().x, bounds.position.y - 0.01, bounds.get_center().z
	)
	for part: Node in [camera, sun, ground]:
		add_child(part)
	var middle := bounds.get_center()
	camera.look_at_from_position(middle + Vector3(0.0, 0.3, 0.95) * distance, middle)
	camera.make_current()
