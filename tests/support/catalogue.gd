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
}
const TIME = ["ImpactHitStop", "ImpactSlowMotion", "ImpactFreeze"]
const UNSEEN = ["ImpactHitStop", "ImpactSlowMotion", "ImpactFreeze", "ImpactSound", "ImpactRumble"]


static func effect(type):
	var made = ClassDB.instantiate(type)
	if made is ImpactSound:
		made.stream = load("res://addons/impact/sounds/heavy_hit.wav")
	return made


static func all_except(left_out):
	return SETTINGS.keys().filter(func(type): return type not in left_out)


## The public classes.
static func classes():
	var names = Array(ClassDB.get_class_list())
	names.erase("ImpactOwnNodes")
	return names.filter(
		func(type): return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	)
