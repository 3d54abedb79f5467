@tool
extends Node
## What the steps share.

const BUILT_IN = "res://addons/impact/recipes/heavy_hit.tres"
const COPY = "res://impact_recipes/heavy_hit.tres"


func pause(seconds):
	await get_tree().create_timer(seconds).timeout
	for frame in 3:
		await get_tree().process_frame


func check(holds, what):
	print("ok " if holds else "ERROR: failed: ", what)


func part(title):
	return EditorInterface.get_base_control().find_child("ImpactPanel", true, false).find_child(
		title, true, false
	)


func project_text():
	return FileAccess.get_file_as_string("res://project.godot")


func switch_plugin(on):
	EditorInterface.set_plugin_enabled("impact", on)
	await pause(0.5)
	ProjectSettings.save()


## Waits up to a minute for something that takes its own time.
func until(holds):
	for turn in 600:
		if not holds.call():
			await get_tree().create_timer(0.1).timeout
			# A save runs the main loop again. Inside a timer's signal, that would remove the timer twice.
			await get_tree().process_frame
	return holds.call()


func history(recipe):
	var manager = EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(recipe))


func drag(control, from, by = Vector2(40, 0), index = MOUSE_BUTTON_LEFT):
	var button = InputEventMouseButton.new()
	var motion = InputEventMouseMotion.new()
	button.button_index = index
	button.button_mask = 1 << (index - 1)
	button.pressed = true
	button.position = control.global_position + from
	motion.button_mask = button.button_mask
	motion.position = button.position + by
	var release = button.duplicate()
	release.pressed = false
	release.button_mask = 0
	release.position = motion.position
	for event in [button, motion, release]:
		control.get_viewport().push_input(event)
	await pause(0.2)


func click(control, at, index = MOUSE_BUTTON_LEFT):
	await drag(control, at, Vector2.ZERO, index)


func point_at(control):
	var motion = InputEventMouseMotion.new()
	motion.position = control.get_global_rect().get_center()
	get_viewport().push_input(motion)
	await pause(0.2)


func choose(menus, title):
	for menu in menus:
		for index in menu.item_count:
			if menu.get_item_text(index) == title:
				menu.index_pressed.emit(index)
				menu.hide()
	await pause(0.2)


## Gives the bottom panel's contents this height.
func make_room(control, height):
	control.custom_minimum_size.y = height
	await pause(0.5)


## Of a control, or of the whole window. The manual's folder gets only what is for the manual.
func save_picture(title, control = null, is_for_manual = true):
	var arguments = OS.get_cmdline_user_args()
	if arguments.size() > 1 and (is_for_manual or not arguments[1].ends_with("pictures")):
		await pause(0.3)
		var picture = get_viewport().get_texture().get_image()
		if control:
			picture = picture.get_region(control.get_global_rect())
		picture.save_webp(arguments[1].path_join(title + ".webp"), true, 0.9)
