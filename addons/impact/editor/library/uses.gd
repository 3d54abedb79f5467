@tool
extends RefCounted
## What the library's buttons do. Those that return a text say what has happened.

const Files := preload("../files.gd")
const Purposes := preload("purposes.gd")


static func code_for(title: String, style: String) -> String:
	var call := "hold" if Purposes.OF_RECIPE.get(title, "").ends_with(Purposes.HELD) else "play"
	var options := ', {style = "%s"}' % style.c_escape() if _differs_from_project(style) else ""
	var code := 'Impact.%s("%s", self%s)' % [call, title.c_escape(), options]
	return "var play_id := " + code if call == "hold" else code


static func copy_code(title: String, style: String) -> String:
	DisplayServer.clipboard_set(code_for(title, style))
	return "Copied: " + code_for(title, style)


## Adds an ImpactPlayer under the selected node, as one step of undo.
static func add_player(title: String, style: String) -> String:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene:
		return "Open a scene, and select the node that is hit."
	var selected := EditorInterface.get_selection().get_selected_nodes()
	var parent := selected[0] if selected else scene
	if parent is ImpactPlayer and parent != scene:
		parent = parent.get_parent()
	var player := ImpactPlayer.new()
	player.name = title.to_pascal_case().validate_node_name()
	player.recipe_name = title
	player.style = style if _differs_from_project(style) else ""
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Add ImpactPlayer", UndoRedo.MERGE_DISABLE, scene)
	history.add_do_method(parent, "add_child", player, true)
	history.add_do_property(player, "owner", scene)
	history.add_do_reference(player)
	history.add_undo_method(parent, "remove_child", player)
	history.commit_action()
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(player)
	return "Added to %s. Call $%s.play(), or turn on Autoplay." % [parent.name, player.name]


static func tune(recipe: ImpactRecipe) -> void:
	if Files.comes_with_addon(recipe):
		Files.copy_to_project(recipe)
	else:
		EditorInterface.edit_resource(recipe)


static func keep_style(style: String) -> String:
	ProjectSettings.set_setting("impact/style", style)
	var error := ProjectSettings.save()
	return "Every play is now in the style %s." % style if error == OK else error_string(error)


static func _differs_from_project(style: String) -> bool:
	return style not in ["", ProjectSettings.get_setting("impact/style")]
