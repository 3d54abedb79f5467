@tool
extends EditorInspectorPlugin
## Puts the preview, the timeline and "Copy to project" at the top of a recipe's inspector.

const Preview := preload("preview.gd")
const Timeline := preload("timeline.gd")
const Watcher := preload("watcher.gd")


func _can_handle(object: Object) -> bool:
	return object is ImpactRecipe


func _parse_begin(object: Object) -> void:
	var recipe := object as ImpactRecipe
	var panel := VBoxContainer.new()
	var preview := Preview.new(recipe)
	var timeline := Timeline.new(recipe)
	var watcher := Watcher.new(recipe)
	watcher.edited.connect(preview.replay_soon)
	watcher.edited.connect(timeline.refresh)
	preview.advanced.connect(timeline.show_time)
	if recipe.resource_path.begins_with("res://addons/impact/recipes/"):
		panel.add_child(_copy_button(recipe))
	for part: Node in [preview, timeline, watcher]:
		panel.add_child(part)
	add_custom_control(panel)


func _copy_button(recipe: ImpactRecipe) -> Button:
	var button := Button.new()
	var exists := FileAccess.file_exists(_project_path(recipe))
	button.name = "CopyToProject"
	button.text = "Open the project's copy" if exists else "Copy to project"
	button.tooltip_text = (
		"An upgrade overwrites built-in recipes. A copy at %s is played instead of this one."
		% _project_path(recipe)
	)
	# Opening the copy frees this button.
	button.pressed.connect(_copy_to_project.bind(recipe), CONNECT_DEFERRED)
	return button


func _project_path(recipe: ImpactRecipe) -> String:
	var folder: String = ProjectSettings.get_setting("impact/recipes_folder")
	return folder.path_join(recipe.resource_path.get_file())


func _copy_to_project(recipe: ImpactRecipe) -> void:
	var path := _project_path(recipe)
	if not FileAccess.file_exists(path):
		var copy := ImpactRecipe.new()
		copy.linger = recipe.linger
		for effect: Resource in recipe.effects:
			copy.effects.append(effect.duplicate() if effect else null)
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		var error := ResourceSaver.save(copy, path)
		if error != OK:
			var advice := "Check the project setting impact/recipes_folder."
			push_error("Impact: can't write %s: %s. %s" % [path, error_string(error), advice])
			return
		EditorInterface.get_resource_filesystem().scan()
	EditorInterface.edit_resource(load(path))
