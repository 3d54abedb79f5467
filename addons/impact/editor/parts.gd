@tool
extends RefCounted
## Makes the small controls that the panel's views are built from.


static func row(parts: Array[Control]) -> Control:
	var made := HFlowContainer.new()
	parts.map(made.add_child)
	return made


static func column(parts: Array[Control]) -> Control:
	var made := VBoxContainer.new()
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parts.map(made.add_child)
	return made


static func button(node_name: String, words: String, action: Callable, hint := "") -> Button:
	var made := Button.new()
	made.name = node_name
	made.text = words
	made.tooltip_text = hint
	made.pressed.connect(action)
	return made


static func switch(words: String, hint: String, action: Callable) -> Button:
	var made := Button.new()
	made.name = words
	made.text = words
	made.tooltip_text = hint
	made.toggle_mode = true
	made.toggled.connect(action)
	return made


## A label for a warning, which starts hidden.
static func warning() -> Label:
	var made := Label.new()
	var color := EditorInterface.get_editor_theme().get_color("warning_color", "Editor")
	made.add_theme_color_override("font_color", color)
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	made.max_lines_visible = 3
	made.hide()
	return made
