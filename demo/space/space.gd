extends Node3D
## A 3D camera on a spring arm. The blows land at a point, so no effect needs a 2D target.

const HINT := "Click, J or X: the next blow    A / D or stick: turn the camera"
const BLOWS: Array[String] = ["light_hit", "heavy_hit", "critical_hit", "explosion"]
const DUMMY := Vector3(0, 1, 0)

var _arm := SpringArm3D.new()
var _next := Ui.label("", 20)
var _blow := 0


func _ready() -> void:
	var camera := Camera3D.new()
	camera.fov = 55.0
	camera.environment = _environment()
	_arm.spring_length = 8.0
	_arm.position = DUMMY
	_arm.rotation.x = -0.35
	_arm.add_child(camera)
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.9, 0.7, 0.0)
	sun.shadow_enabled = true
	sun.light_energy = 0.7
	add_child(_arm)
	add_child(sun)
	_add_shape(CapsuleMesh.new(), DUMMY, Vector3.ONE, Color("f05c6b"))
	_add_shape(CylinderMesh.new(), Vector3(0, -0.2, 0), Vector3(13, 0.2, 13), Color("454b7a"))
	for index in 12:
		var height := 1.0 + index % 3 * 0.6
		var at := Vector3(5.6, height / 2.0, 0).rotated(Vector3.UP, index * TAU / 12.0)
		_add_shape(BoxMesh.new(), at, Vector3(0.7, height, 0.7), Color("7480c4"))
	Ui.overlay(self, _next, Vector2(24, 60))


func _process(delta: float) -> void:
	_arm.rotation.y += delta * (0.15 + 1.5 * Input.get_axis("left", "right"))
	_next.text = 'Impact.play("%s", point, {amount = 42})' % BLOWS[_blow]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("attack"):
		Feel.play(BLOWS[_blow], DUMMY + Vector3.UP * 0.4, {amount = 42})
		_blow = (_blow + 1) % BLOWS.size()


func _environment() -> Environment:
	var environment := Environment.new()
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.4, 0.42, 0.6)
	return environment


func _add_shape(mesh: PrimitiveMesh, at: Vector3, size: Vector3, color: Color) -> void:
	var shape := MeshInstance3D.new()
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	shape.mesh = mesh
	shape.position = at
	shape.scale = size
	add_child(shape)
