@tool
extends EditorProperty
## An inspector field for a name or a node path: free text, a menu of suggestions, and a warning.

const Parts := preload("parts.gd")

var field := LineEdit.new()
var menu := MenuButton.new()
var warning := Parts.warning()

var _type: Variant.Type
var _suggest: Callable
var _explain: Callable


## [param suggest] returns the suggestions. [param explain] takes the text, and returns its fault.
func _init(type: Variant.Type, suggest: Callable, explain := Callable()) -> void:
	name = "NameField"
	_type = type
	_suggest = suggest
	_explain = explain
	var row := HBoxContainer.new()
	field.size_flags_horizontal = SIZE_EXPAND_FILL
	field.text_submitted.connect(_take)
	field.focus_exited.connect(func() -> void: _take(field.text))
	menu.icon = EditorInterface.get_editor_theme().get_icon("GuiOptionArrow", "EditorIcons")
	menu.about_to_popup.connect(_list)
	menu.get_popup().index_pressed.connect(
		func(index: int) -> void: _take(menu.get_popup().get_item_text(index))
	)
	row.add_child(field)
	row.add_child(menu)
	add_child(row)
	add_child(warning)
	add_focusable(field)
	set_bottom_editor(warning)


func _update_property() -> void:
	field.text = _text()
	warning.text = _explain.call(field.text) if _explain else ""
	warning.visible = warning.text != ""


func _set_read_only(is_read_only: bool) -> void:
	field.editable = not is_read_only
	menu.disabled = is_read_only


func _text() -> String:
	return str(get_edited_object().get(get_edited_property()))


func _list() -> void:
	var popup := menu.get_popup()
	popup.clear()
	for suggestion: String in _suggest.call():
		popup.add_item(suggestion)
	if popup.item_count == 0:
		popup.add_item(
			"Preview the recipe on your scene or on the selected node to list its nodes."
		)
		popup.set_item_disabled(0, true)


func _take(text: String) -> void:
	var edited := get_edited_object()
	if edited and text.strip_edges() != _text():
		emit_changed(get_edited_property(), type_convert(text.strip_edges(), _type))
		if edited is Node:
			edited.update_configuration_warnings.call_deferred()
