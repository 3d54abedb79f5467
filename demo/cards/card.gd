class_name Card
extends PanelContainer
## A card of the hand. The table's ImpactButtons lifts it.

signal chosen

const SIZE := Vector2(124, 168)

var kind: String


func _init(title: String, picture: Texture2D, words: String) -> void:
	kind = title
	custom_minimum_size = SIZE
	focus_mode = FOCUS_ALL
	add_to_group("impact_button")
	var face := StyleBoxFlat.new()
	face.bg_color = Color(0.16, 0.19, 0.34)
	face.border_color = Color(0.55, 0.62, 0.95)
	face.set_border_width_all(3)
	face.set_corner_radius_all(10)
	face.set_content_margin_all(10)
	add_theme_stylebox_override("panel", face)
	var column := VBoxContainer.new()
	var art := Ui.picture(picture, Vector2(0, 76))
	art.size_flags_vertical = SIZE_EXPAND_FILL
	for part: Control in [Ui.label(title, 19), art, Ui.label(words, 13)]:
		part.set("horizontal_alignment", HORIZONTAL_ALIGNMENT_CENTER)
		column.add_child(part)
	add_child(column)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var is_click := click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT
	if is_click or event.is_action_pressed("ui_accept"):
		chosen.emit()
