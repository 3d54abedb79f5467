class_name Catalogue
extends RefCounted
## Every effect, with the setting that it obeys.

const SETTINGS = {
	ImpactShake = "shake",
	ImpactPatternShake = "shake",
	ImpactZoom = "motion",
	ImpactTilt = "motion",
	ImpactHitStop = "hit_stop",
	ImpactSlowMotion = "hit_stop",
	ImpactFreeze = "hit_stop",
	ImpactFlash = "flashes",
	ImpactSquash = "motion",
	ImpactKnockback = "motion",
	ImpactJitter = "motion",
	ImpactBlink = "flashes",
	ImpactAfterimage = "motion",
	ImpactDamageNumber = "damage_numbers",
	ImpactSparks = "",
	ImpactRing = "",
	ImpactScreenFlash = "flashes",
	ImpactVignette = "flashes",
	ImpactChromatic = "motion",
	ImpactShockwave = "motion",
	ImpactSound = "",
	ImpactRumble = "rumble",
	ImpactPose = "motion",
	ImpactProperty = "flashes",
	ImpactSpawn = "motion",
	ImpactCall = "",
	ImpactGroup = "flashes",
	ImpactLens = "motion",
	ImpactGrade = "flashes",
	ImpactDuck = "",
}
const TIME = ["ImpactHitStop", "ImpactSlowMotion", "ImpactFreeze"]
const UNSEEN = [
	"ImpactHitStop",
	"ImpactSlowMotion",
	"ImpactFreeze",
	"ImpactSound",
	"ImpactRumble",
	"ImpactCall",
	"ImpactDuck"
]
const ENDLESS = ["earthquake", "low_health"]


## One that has something to show, on a sprite or on a mesh.
static func effect(type, is_3d = false):
	var made = ClassDB.instantiate(type)
	match type:
		"ImpactSound":
			made.stream = load("res://addons/impact/sounds/heavy_hit.wav")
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
	return SETTINGS.keys().filter(func(type): return type not in left_out)


## The public classes.
static func classes():
	var names = Array(ClassDB.get_class_list())
	names.erase("ImpactOwnNodes")
	return names.filter(
		func(type): return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	)
