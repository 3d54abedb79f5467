@tool
extends OptionButton
## Chooses a style by its name. The first item, with an empty name, is the project's own.

signal chosen(style: String)

var _names := PackedStringArray([""])


func _init() -> void:
	name = "Style"
	tooltip_text = "The style to play in."
	fit_to_longest_item = false
	add_item("Project's style")
	item_selected.connect(func(index: int) -> void: chosen.emit(_names[index]))


## Lists [param styles], and selects [param current] if it is among them.
func offer(styles: PackedStringArray, current: String) -> void:
	_names = PackedStringArray([""]) + styles
	item_count = 1
	for style in styles:
		add_item(style)
	select(maxi(_names.find(current), 0))
