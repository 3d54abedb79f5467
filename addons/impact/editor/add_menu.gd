@tool
extends MenuButton
## Offers every effect, by family, and the project's own.

signal chosen(effect: Resource)

const FAMILIES: Dictionary[String, String] = {
	"Camera": "Shake PatternShake Zoom Tilt",
	"Time": "HitStop SlowMotion Freeze",
	"Target": "Flash Squash Knockback Jitter Blink Afterimage Pose",
	"Particles and numbers": "DamageNumber Sparks Ring",
	"Screen": "ScreenFlash Vignette Chromatic Shockwave Lens Grade",
	"Sound and rumble": "Sound Duck Rumble",
	"The game's own": "Spawn Property Call",
	"Groups": "Group",
}


func _init() -> void:
	name = "Add"
	text = "Add effect"
	flat = false
	about_to_popup.connect(_fill)


func _fill() -> void:
	get_popup().clear(true)
	for family in FAMILIES:
		var menu := _add_family(family)
		for title in FAMILIES[family].split(" "):
			menu.add_item(title.capitalize())
			menu.set_item_icon(-1, load("res://addons/impact/icons/Impact%s.svg" % title))
			menu.set_item_metadata(-1, ClassDB.instantiate.bind("Impact" + title))
	var is_effect := func(one: Dictionary) -> bool: return one.base == "ImpactCustomEffect"
	var own := ProjectSettings.get_global_class_list().filter(is_effect)
	if own:
		var menu := _add_family("Custom")
		for entry: Dictionary in own:
			menu.add_item(entry["class"])
			menu.set_item_metadata(-1, _make_custom.bind(entry.path))


func _add_family(title: String) -> PopupMenu:
	var menu := PopupMenu.new()
	menu.index_pressed.connect(
		func(index: int) -> void: chosen.emit(menu.get_item_metadata(index).call())
	)
	get_popup().add_submenu_node_item(title, menu)
	return menu


func _make_custom(path: String) -> Resource:
	var effect := ImpactCustomEffect.new()
	effect.set_script(load(path))
	return effect
