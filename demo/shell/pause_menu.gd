class_name PauseMenu
extends ColorRect
## Pauses the game, and shows Impact's options page.

var options := ImpactSettingsPanel.new()

var _focus_before: Control


func _ready() -> void:
	color = Color(0.03, 0.03, 0.08, 0.7)
	hide()
	set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	var resume := Button.new()
	resume.text = "Resume"
	resume.pressed.connect(toggle)
	resume.focus_entered.connect(Feel.play.bind("button_press", resume))
	options.custom_minimum_size.x = 440.0
	var center := CenterContainer.new()
	center.add_child(Ui.panel([Ui.label("Paused", 28), options, resume]))
	add_child(center)
	center.set_anchors_and_offsets_preset(PRESET_FULL_RECT)


func toggle() -> void:
	var focused := get_viewport().gui_get_focus_owner()
	visible = not visible
	get_tree().paused = visible
	if visible:
		_focus_before = focused
		options.focus_first()
	elif is_instance_valid(_focus_before):
		_focus_before.grab_focus()
