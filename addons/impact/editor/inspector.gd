@tool
extends EditorInspectorPlugin
## Adds to the inspector: a recipe's mistakes and a button for its panel, a style's preview, and
## suggestions for names and node paths.

signal panel_wanted(recipe: ImpactRecipe)

const ImpactNameField := preload("name_field.gd")
const StylePreview := preload("style_preview.gd")
const RECIPE_NAMES: Array[String] = ["recipe_name", "hover_recipe", "press_recipe", "deny_recipe"]
const STYLE_METADATA := "metadata/impact_style"

## Takes an effect, and returns the node paths that it can name.
var paths_for: Callable


func _can_handle(object: Object) -> bool:
	if not object:
		return false
	return _is_own(object) or object.has_meta("impact_style") or _is_own_settings(object)


func _parse_property(
	object: Object,
	type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	var is_own := _is_own(object)
	var is_style := (
		property == STYLE_METADATA or property == "style" and (is_own or _is_own_settings(object))
	)
	var field: ImpactNameField
	if (
		type in [TYPE_STRING, TYPE_STRING_NAME]
		and (is_style or is_own and property in RECIPE_NAMES)
	):
		var suggest := func() -> PackedStringArray: return ImpactServer._list_names(is_style)
		var explain := func(text: String) -> String:
			return ImpactServer._explain_name(text, is_style)
		field = ImpactNameField.new(type, suggest, explain)
	elif (
		type == TYPE_NODE_PATH
		and is_own
		and object is Resource
		and object is not ImpactCustomEffect
	):
		field = ImpactNameField.new(type, paths_for.bind(object))
	if field:
		add_property_editor(property, field)
	return field != null


func _parse_begin(object: Object) -> void:
	if object is ImpactStyle:
		add_custom_control(StylePreview.new(object))
	var recipe := object as ImpactRecipe
	if not recipe:
		return
	var button := Button.new()
	button.text = "Show the timeline and preview"
	button.pressed.connect(panel_wanted.emit.bind(recipe))
	add_custom_control(button)
	for fault in recipe._get_faults(null):
		var label := Label.new()
		label.text = fault
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.modulate = EditorInterface.get_editor_theme().get_color("warning_color", "Editor")
		add_custom_control(label)


func _is_own(object: Object) -> bool:
	return object.get_class().begins_with("Impact")


## Whether [param object] is the page of the Project Settings that has Impact's.
func _is_own_settings(object: Object) -> bool:
	return object.is_class("SectionedInspectorFilter") and _has(object, "world_scale_3d")


func _has(object: Object, property: String) -> bool:
	return object.get_property_list().any(
		func(one: Dictionary) -> bool: return one.name == property
	)
