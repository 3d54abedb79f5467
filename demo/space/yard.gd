class_name Yard
extends StaticBody3D
## The ground, the walls and the light of the 3D fight.

const RADIUS := 11.0


func _init() -> void:
	var sky := WorldEnvironment.new()
	sky.environment = Environment.new()
	sky.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	sky.environment.ambient_light_color = Color(0.55, 0.57, 0.75)
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.9, 0.7, 0.0)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 25.0
	sun.light_energy = 0.6
	add_child(sky)
	add_child(sun)
	_add_block(Vector3(RADIUS * 2.4, 1, RADIUS * 2.4), Vector3.DOWN * 0.5, 0.0, Color("454b7a"))
	for index in 16:
		var size := Vector3(4.6, 1.6 + index % 2 * 1.4, 1)
		var angle := index * TAU / 16.0
		var at := Vector3(0, size.y / 2.0, RADIUS).rotated(Vector3.UP, angle)
		_add_block(size, at, angle, Color("7480c4").darkened(index % 2 * 0.2))


static func box(size: Vector3, color: Color, at := Vector3.ZERO) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.size = size
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = at
	return instance


## Gives a character's body its shape.
static func solidify(body: CollisionObject3D) -> void:
	var collider := CollisionShape3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	collider.shape = capsule
	collider.position.y = 0.9
	body.add_child(collider)


func _add_block(size: Vector3, at: Vector3, angle: float, color: Color) -> void:
	var collider := CollisionShape3D.new()
	var shape := BoxShape3D.new()
	shape.size = size
	collider.shape = shape
	collider.position = at
	collider.rotation.y = angle
	collider.add_child(box(size, color))
	add_child(collider)
