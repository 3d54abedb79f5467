@tool
extends EditorInspectorPlugin
## Adds a recipe's mistakes and a button for its panel, or a style's preview, to the inspector.

signal panel_wanted(recipe: ImpactRecipe)

const StylePreview := preload("style_preview.gd")


func _can_handle(object: Object) -> bool:
	return object is ImpactRecipe or object is ImpactStyle


func _parse_begin(object: Object) -> void:
	if object is ImpactStyle:
		add_custom_control(StylePreview.new(object))
		return
	var recipe := object as ImpactRecipe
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
