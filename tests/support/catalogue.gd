class_name Catalogue
extends RefCounted
## The effects and the classes, as the library lists them.

const ENDLESS = ["earthquake", "low_health"]


## The classes of the built-in effects, or of those in `families`.
static func types(families = []):
	var is_wanted = func(one): return families.is_empty() or one.family in families
	return ImpactServer._list_effects().filter(is_wanted).map(func(one): return one.type)


static func time_effects():
	return types(["Time"])


## The effects that draw nothing.
static func unseen():
	return types(["Time", "Sound and rumble"]) + ["ImpactCall"]


## The player's setting that effect(type) obeys, or "".
static func setting(type):
	var made = effect(type)
	return (made.effects[0] if made is ImpactGroup else made)._get_setting()


## One that has something to show, on a sprite or on a mesh.
static func effect(type, is_3d = false):
	var made = ClassDB.instantiate(type)
	match type:
		"ImpactSound":
			made.stream = load("res://addons/impact/sounds/heavy_hit.wav")
		"ImpactFocus", "ImpactMark", "ImpactShatter":
			made.duration = 0.8
		"ImpactPose":
			made.offset = Vector3(90, 0, 0)
			made.rotation.z = 0.5
		"ImpactProperty":
			made.property = "material:albedo_color" if is_3d else "modulate"
			made.value = Color.RED
		"ImpactSpawn":
			made.scene = scene(is_3d)
			made.setting = ImpactSpawn.SETTING_MOTION
		"ImpactCall":
			made.method = "get_name"
		"ImpactGroup":
			made.effects = [ImpactFlash.new(), ImpactScreenFlash.new()]
			made.order = ImpactGroup.ORDER_SEQUENCE
	return made


## A small red square.
static func scene(is_3d):
	var node = MeshInstance3D.new() if is_3d else Polygon2D.new()
	node.name = "Spawned"
	if is_3d:
		node.mesh = BoxMesh.new()
		node.mesh.size = Vector3.ONE * 0.5
		node.mesh.material = StandardMaterial3D.new()
		node.mesh.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		node.mesh.material.albedo_color = Color.RED
	else:
		node.polygon = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
		node.color = Color.RED
	var packed = PackedScene.new()
	packed.pack(node)
	node.free()
	return packed


static func recipes_that_end():
	return Array(Impact.get_recipe_names()).filter(func(recipe): return recipe not in ENDLESS)


static func all_except(left_out):
	return types().filter(func(type): return type not in left_out)


## The public classes.
static func classes():
	var names = Array(ClassDB.get_class_list())
	names.erase("ImpactOwnNodes")
	return names.filter(
		func(type): return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	)
