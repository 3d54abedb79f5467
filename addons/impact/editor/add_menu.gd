@tool
extends MenuButton
## A menu of the built-in effects, by family, and of the project's custom effects.

signal chosen(effect: Resource)


func _init() -> void:
	name = "Add"
	text = "Add effect"
	flat = false
	about_to_popup.connect(_fill)


func _fill() -> void:
	get_popup().clear(true)
	var families := _effects_by_family()
	for family in families:
		var menu := _add_family(family)
		for type: String in families[family]:
			menu.add_item(type.trim_prefix("Impact").capitalize())
			menu.set_item_icon(-1, load("res://addons/impact/icons/%s.svg" % type))
			menu.set_item_metadata(-1, ClassDB.instantiate.bind(type))
	var is_effect := func(one: Dictionary) -> bool: return one.base == "ImpactCustomEffect"
	var own := ProjectSettings.get_global_class_list().filter(is_effect)
	if own:
		var menu := _add_family("Custom")
		for entry: Dictionary in own:
			menu.add_item(entry["class"])
			menu.set_item_metadata(-1, _make_custom.bind(entry.path))


## The classes of the built-in effects, by the title of their family.
func _effects_by_family() -> Dictionary[String, Array]:
	var families: Dictionary[String, Array] = {}
	for effect in ImpactServer._list_effects():
		families.get_or_add(effect.family, []).append(effect.type)
	return families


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
