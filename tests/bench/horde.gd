extends RefCounted
## A horde that plays the built-in recipes, or those of release 0.2.

## For each recipe: it is played on every so many frames, and then so many times.
const RATES: Dictionary[String, Vector2i] = {
	"light_hit": Vector2i(1, 8),
	"enemy_death": Vector2i(1, 1),
	"heavy_hit": Vector2i(5, 1),
	"shoot": Vector2i(6, 1),
	"critical_hit": Vector2i(30, 1),
	"explosion": Vector2i(60, 1),
	"player_hurt": Vector2i(60, 1),
}
const ON_HERO: Array[String] = ["shoot", "player_hurt"]

var _targets: Array[Node]
var _recipes: Dictionary[String, Resource] = {}
var _frame := 0


## The first of the targets is the hero.
func _init(targets: Array[Node], is_old: bool) -> void:
	_targets = targets
	var folder := "res://bench/recipes_0_2" if is_old else "res://addons/impact/recipes"
	for recipe in RATES:
		_recipes[recipe] = load(folder.path_join(recipe + ".tres"))


func play_frame() -> void:
	_frame += 1
	for recipe in RATES:
		for play in RATES[recipe].y if _frame % RATES[recipe].x == 0 else 0:
			var pair := [_targets[randi_range(1, _targets.size() - 1)], _targets[0]]
			if recipe in ON_HERO:
				pair.reverse()
			Impact.play(_recipes[recipe], pair[0], {amount = randi_range(5, 99), source = pair[1]})
