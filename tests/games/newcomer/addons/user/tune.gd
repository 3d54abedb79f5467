@tool
extends "step.gd"


func run():
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.edit_resource(load(BUILT_IN))
	await pause(0.5)
	part("CopyToProject").pressed.emit()
	await pause(1.5)
	var recipe = EditorInterface.get_inspector().get_edited_object()
	check(recipe.resource_path == COPY and not part("CopyToProject").visible, "the copy opens")
	check(recipe.effects[0].resource_name == "Hit-stop 80 ms", "an effect names itself")
	await preview_an_edit(recipe)
	await drag_and_undo(recipe)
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


func drag_and_undo(recipe):
	var timeline = part("Timeline")
	var flash = recipe.effects[3]
	var before = flash.duration
	await drag(timeline, timeline.bar_rect(3).get_center())
	check(flash.delay > 0.05 and flash.duration == before, "dragging a bar sets the delay")
	history(recipe).undo()
	check(flash.delay == 0.0, "undo takes it back")
	await pause(0.2)
	await drag(timeline, timeline.bar_rect(3).end - Vector2(1, 5))
	check(
		flash.delay == 0.0 and flash.duration > before + 0.05, "dragging its end sets the duration"
	)
