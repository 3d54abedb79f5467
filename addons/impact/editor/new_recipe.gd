@tool
extends ConfirmationDialog
## Asks for a name, and saves an empty recipe of that name.

const Files := preload("files.gd")

var field := LineEdit.new()

var _note := Label.new()


func _init() -> void:
	name = "NewRecipeDialog"
	title = "New recipe"
	ok_button_text = "Create"
	var column := VBoxContainer.new()
	field.placeholder_text = "sword_hit"
	field.text_changed.connect(_check.unbind(1))
	column.add_child(field)
	column.add_child(_note)
	add_child(column)
	register_text_enter(field)
	confirmed.connect(func() -> void: Files.create(_title()))


func ask() -> void:
	field.clear()
	_check()
	popup_centered()
	field.grab_focus()


func _title() -> String:
	return field.text.strip_edges().trim_suffix(".tres")


func _check() -> void:
	var fault := Files.fault_of(_title())
	get_ok_button().disabled = fault != ""
	_note.text = fault if fault else 'Play it with Impact.play("%s").' % _title()
