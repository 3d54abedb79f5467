@tool
extends EditorPlugin
## Does one step of a newcomer's path in the editor: godot --editor -- enable, tune or reopen.

const BUILT_IN = "res://addons/impact/recipes/heavy_hit.tres"
const COPY = "res://impact_recipes/heavy_hit.tres"


func _ready():
	var steps = OS.get_cmdline_user_args()
	if steps.is_empty():
		return
	await pause(1.0)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await pause(0.2)
	await pause(1.0)
	await call(steps[0])
	await pause(1.0)
	print("EDITOR DONE")
	get_tree().quit()


func pause(seconds):
	await get_tree().create_timer(seconds).timeout
	for frame in 3:
		await get_tree().process_frame


func check(holds, what):
	print("ok " if holds else "ERROR: failed: ", what)


func part(title):
	return EditorInterface.get_inspector().find_child(title, true, false)


func project_text():
	return FileAccess.get_file_as_string("res://project.godot")


func switch_plugin(on):
	EditorInterface.set_plugin_enabled("impact", on)
	await pause(0.5)
	ProjectSettings.save()


func enable():
	await switch_plugin(true)
	check("Impact=" in project_text(), "enabling adds the autoload")
	check("[impact]" not in project_text(), "no default setting is saved")


func tune():
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.edit_resource(load(BUILT_IN))
	await pause(0.5)
	part("CopyToProject").pressed.emit()
	await pause(1.5)
	var recipe = EditorInterface.get_inspector().get_edited_object()
	check(recipe.resource_path == COPY and not part("CopyToProject"), "the copy opens")
	check(recipe.effects[0].resource_name == "Hit-stop 80 ms", "an effect names itself")
	await preview_an_edit(recipe)
	await drag_and_undo(recipe)
	await scroll_down()
	check(load(BUILT_IN).effects[0].duration == 0.08, "the original is as it was")
	EditorInterface.save_scene()


func preview_an_edit(recipe):
	var preview = part("Preview")
	while preview.server.get_stats().plays > 0:
		await pause(0.1)
	var scene_view = EditorInterface.get_editor_viewport_2d()
	var before = preview.viewport.get_texture().get_image().get_data()
	var seen = {scales = {}, changed = false, stopped = false, scene_trauma = 0.0}
	recipe.effects[0].duration = 0.2
	for frame in 30:
		await get_tree().create_timer(0.02).timeout
		seen.scales[Engine.time_scale] = true
		seen.stopped = seen.stopped or preview.server.is_hit_stopped()
		seen.changed = (
			seen.changed or preview.viewport.get_texture().get_image().get_data() != before
		)
		seen.scene_trauma += preview.server._get_view_overlay(scene_view).trauma
	check(seen.changed and seen.stopped, "an edit replays the preview")
	check(seen.scales.keys() == [1.0] and seen.scene_trauma == 0.0, "the editor is untouched")


func scroll_down():
	var inspector = EditorInterface.get_inspector()
	var filler = Control.new()
	filler.custom_minimum_size.y = 2000
	part("Timeline").add_sibling(filler)
	await pause(0.2)
	inspector.scroll_vertical = 900
	await pause(0.2)
	var frame = part("Preview").viewport.get_parent()
	check(frame.global_position.y == inspector.global_position.y, "the preview stays in view")


func drag_and_undo(recipe):
	var timeline = part("Timeline")
	var flash = recipe.effects[3]
	var manager = get_undo_redo()
	await drag(timeline, timeline.bar_rect(3).get_center())
	check(flash.delay > 0.05 and flash.duration == 0.2, "dragging a bar sets the delay")
	manager.get_history_undo_redo(manager.get_object_history_id(recipe)).undo()
	check(flash.delay == 0.0, "undo takes it back")
	await pause(0.2)
	await drag(timeline, timeline.bar_rect(3).end - Vector2(1, 5))
	check(flash.delay == 0.0 and flash.duration > 0.25, "dragging its end sets the duration")


func drag(control, from):
	var button = InputEventMouseButton.new()
	var motion = InputEventMouseMotion.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.pressed = true
	button.position = control.global_position + from
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT
	motion.position = button.position + Vector2(40, 0)
	var release = button.duplicate()
	release.pressed = false
	release.position = motion.position
	for event in [button, motion, release]:
		control.get_viewport().push_input(event)
	await pause(0.1)


func reopen():
	var effects = load(COPY).effects
	check(effects[0].duration == 0.2 and effects[3].duration > 0.25, "the edits were saved")
	EditorInterface.get_script_editor().goto_help("class_name:ImpactSquash")
	await pause(2.0)
	var pages = EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false)
	var has_help = func(page): return "Higher is more like jelly" in page.get_parsed_text()
	check(pages.any(has_help), "F1 help")
	await switch_plugin(false)
	check("Impact=" not in project_text(), "disabling removes the autoload")
	check(not DirAccess.dir_exists_absolute("res://script_templates"), "and the script template")
