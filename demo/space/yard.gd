class_name Yard
extends StaticBody3D
## The courtyard of the 3D fight: its light, its scenery and what is solid in it.

## The collision layers.
enum Layer { WALLS = 1, RAIDERS = 2, PROPS = 4 }


func _init() -> void:
	for part: Node in [_sky(), _sun(), Castle.paving(), Castle.walls(), Land.build()]:
		add_child(part)
	_add_block(Vector3(30, 1, 30), Transform3D(Basis(), Vector3.DOWN * 0.5))
	var middle := Vector3(0, Castle.WALL.y, -Castle.WALL.z) / 2.0
	for index in Castle.SIDES:
		_add_block(Castle.WALL, Castle.wall_place(index).translated_local(middle))


## Gives a character or a prop its shape.
static func solidify(body: CollisionObject3D, height: float) -> void:
	var collider := CollisionShape3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = height
	collider.shape = capsule
	collider.position.y = height / 2.0
	body.add_child(collider)


func _sky() -> WorldEnvironment:
	var paint := ShaderMaterial.new()
	paint.shader = preload("sky.gdshader")
	var air := Environment.new()
	air.background_mode = Environment.BG_SKY
	air.sky = Sky.new()
	air.sky.sky_material = paint
	air.sky.radiance_size = Sky.RADIANCE_SIZE_32
	air.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	air.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	air.ambient_light_color = Color(0.72, 0.73, 0.86)
	var node := WorldEnvironment.new()
	node.environment = air
	return node


func _sun() -> DirectionalLight3D:
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.72, 0.75, 0.0)
	sun.light_color = Color(1.0, 0.85, 0.55)
	sun.light_energy = 0.26
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 22.0
	return sun


func _add_block(size: Vector3, place: Transform3D) -> void:
	var collider := CollisionShape3D.new()
	var shape := BoxShape3D.new()
	shape.size = size
	collider.shape = shape
	collider.transform = place
	add_child(collider)
