@tool
extends RefCounted
## What each built-in recipe is for, in the words that users search for.

## A purpose that ends like this is that of a recipe for Impact.hold().
const HELD := "to be held"
## A purpose that holds these words is that of a recipe for buttons and cards.
const UI := "or other UI"
const OF_RECIPE: Dictionary[String, String] = {
	"light_hit": "a quick blow, fit for 20 a second",
	"heavy_hit": "a solid blow",
	"critical_hit": "the big blow, with zoom and tilt",
	"slash": "a sword or another blade hits",
	"block": "a shield takes a blow",
	"parry": "a clang, a short freeze and slow motion",
	"finisher": "the last blow, as on a boss",
	"player_hurt": "the player takes damage",
	"enemy_death": "an enemy is killed, and can be freed at once",
	"shatter": "the target breaks, and can be freed at once",
	"explosion": "a bomb or a blast: fire, smoke and a scorch",
	"punch": "a fist or a kick hits, and freezes only the two fighters",
	"swing": "a sword's trail through the air",
	"shoot": "a gun's muzzle flash and recoil",
	"bullet_hit": "a gun's shot lands",
	"bullet_time": "a slow motion that spares its target, to be held",
	"dissolve": "a slow death, after which the node can be freed",
	"materialize": "a spawn or a teleport",
	"earthquake": "a shake that loops until it is stopped",
	"dash": "a dash or a dodge",
	"sprint": "speed lines, to be held",
	"land": "a landing after a jump",
	"pickup": "a coin or an item is collected",
	"heal": "health comes back",
	"status": "burning with fire, or by its style poisoned or frozen, to be held",
	"select": "an outline, to be held",
	"button_press": "a click in a menu or other UI",
	"hover": "a lift in a menu or other UI, to be held",
	"appear": "a card or other UI grows from nothing",
	"disappear": "a card or other UI shrinks away",
	"deny": "a menu or other UI says no",
	"level_up": "a reward",
	"low_health": "a heartbeat, to be held",
}
