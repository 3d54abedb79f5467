class_name Stage
extends Node2D
## A hero and a dummy, who act out any recipe or effect with the line of code that plays it.

const HELD: Array[String] = [
	"hover",
	"select",
	"status",
	"sprint",
	"bullet_time",
	"ImpactLight",
	"ImpactOutline",
	"ImpactTrail"
]
## After these a game frees the target.
const FATAL: Array[String] = [
	"enemy_death", "pickup", "explosion", "disappear", "shatter", "dissolve"
]
const SWORD: Array[String] = ["swing", "slash", "critical_hit", "finisher", "block", "parry"]
const GUN: Array[String] = ["shoot", "bullet_hit"]
## The hero also stands by in these.
const DUELS: Array[String] = [
	"light_hit", "heavy_hit", "punch", "player_hurt", "enemy_death", "ImpactChromatic"
]
# What follows the recipe, where that is not "dummy, hit".
const ARGUMENTS: Dictionary[String, String] = {
	swing = "sword",
	shoot = "gun, {direction = Vector2.RIGHT}",
	bullet_hit = "dummy, {source = gun}",
	block = "dummy, {source = hero}",
	parry = "dummy, {source = hero}",
	shatter = "dummy, {source = hero}",
	sprint = "dummy, {direction = Vector2.RIGHT, strength = 2.0}",
	ImpactChromatic = "dummy, {strength = 4.0}",
	earthquake = "dummy",
	land = "dummy",
	dissolve = "dummy",
	materialize = "dummy",
	explosion = "dummy",
	select = "dummy",
	status = "dummy",
}

var dummy := Node2D.new()
var hero := Node2D.new()

var _arm := Node2D.new()
var _sword := Art.sprite(Art.SWORD)
var _gun := Art.sprite(Art.GUN)
var _motion: Tween


func _init() -> void:
	Art.dress(dummy, Art.SLIME)
	Art.dress(hero, Art.HERO)
	dummy.add_child(Art.lamp(Vector2.ZERO))
	dummy.add_child(preload("../cards/blast.tscn").instantiate())
	_sword.position.x = 52.0
	_gun.position = Vector2(40, 8)
	_arm.position.y = 10.0
	_arm.add_child(_sword)
	hero.add_child(_arm)
	hero.add_child(_gun)
	add_child(hero)
	add_child(dummy)


static func effect_classes() -> Array[String]:
	var names: Array[String] = []
	for type in ClassDB.get_inheriters_from_class("Resource"):
		if ClassDB.class_has_method(type, "get_max_per_frame") and type != "ImpactCustomEffect":
			names.append(type)
	names.sort()
	return names


## [param title] is the name of a recipe, or of an effect's class.
static func line(title: String) -> String:
	var made := '"%s"' % title
	if title not in Impact.get_recipe_names():
		# Some effects do nothing until they are given something to play.
		var file := "gallery/%s.tres" % title.trim_prefix("Impact").to_snake_case()
		made = 'load("%s")' % file if ResourceLoader.exists("res://" + file) else title + ".new()"
	var method := "hold" if title in HELD else "play"
	return "Impact.%s(%s, %s)" % [method, made, ARGUMENTS.get(title, "dummy, hit")]


## Puts the actors where they start.
func prepare(title: String) -> void:
	if _motion:
		_motion.kill()
	_sword.visible = title in SWORD
	_gun.visible = title in GUN
	_arm.rotation = -1.3
	hero.visible = _sword.visible or _gun.visible or title in DUELS
	hero.position.x = -140.0 if _gun.visible else -105.0
	dummy.show()
	dummy.position = Vector2.ZERO
	match title:
		"dash", "sprint", "ImpactAfterimage", "ImpactFreeze", "ImpactTrail":
			dummy.position.x = -100.0
		"shoot", "bullet_hit", "swing":
			dummy.position.x = 90.0


## Runs the line, moves the actors to suit it, and returns the play's id.
func play(title: String) -> int:
	prepare(title)
	_move(title)
	var script := GDScript.new()
	script.source_code = (
		"static func run(dummy: Node2D, hero: Node2D, sword: Node2D, gun: Node2D) -> int:\n"
		+ "\tvar hit := {amount = 42, source = hero}\n\treturn "
		+ line(title)
	)
	script.reload()
	var id: int = script.call("run", dummy, hero, _sword, _gun) if Feel.enabled else 0
	dummy.visible = title not in FATAL
	return id


func _move(title: String) -> void:
	_motion = dummy.create_tween()
	match title:
		"dash", "ImpactAfterimage":
			_motion.tween_property(dummy, "position:x", 130.0, 0.25)
		"sprint", "ImpactFreeze":
			_motion.tween_property(dummy, "position:x", 130.0, 0.8)
		"ImpactTrail":
			_motion.tween_method(_circle, 0.0, TAU, 0.7)
		"ImpactMark":
			_motion.tween_property(dummy, "position:x", 120.0, 0.2)
		"swing":
			_motion.tween_property(_arm, "rotation", 1.3, 0.16)
		_:
			_motion.tween_property(_arm, "rotation", 1.0, 0.06)
			_motion.tween_interval(1.6)
			_motion.tween_callback(dummy.show)


func _circle(angle: float) -> void:
	dummy.position = Vector2(-100.0 * cos(angle), -60.0 * sin(angle))
