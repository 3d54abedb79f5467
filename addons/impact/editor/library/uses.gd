@tool
extends RefCounted
## What the library's buttons do. Those that return a text say what has happened.

const ImpactCard := preload("card.gd")
const Files := preload("../files.gd")
const Purposes := preload("purposes.gd")


static func code_for(card: ImpactCard, style: String) -> String:
	var is_held: bool = Purposes.OF_RECIPE.get(card.title, "").ends_with(Purposes.HELD)
	var options := PackedStringArray(["amount = 42"] if card.has_number() else [])
	if _differs_from_project(style):
		options.append('style = "%s"' % style.c_escape())
	var arguments := '"%s", self' % card.title.c_escape()
	if options:
		arguments += ", {%s}" % ", ".join(options)
	return ("var play_id := Impact.hold(%s)" if is_held else "Impact.play(%s)") % arguments


static func copy_code(card: ImpactCard, style: String) -> String:
	DisplayServer.clipboard_set(code_for(card, style))
	return "Copied: " + code_for(card, style)


## Adds an ImpactPlayer under the selected node, as one step of undo.
static func add_player(card: ImpactCard, style: String) -> String:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene:
		return "Open a scene, and select the node that is hit."
	var selected := EditorInterface.get_selection().get_selected_nodes()
	var parent := selected[0] if selected else scene
	if parent is ImpactPlayer and parent != scene:
		parent = parent.get_parent()
	var player := ImpactPlayer.new()
	player.name = card.title.to_pascal_case().validate_node_name()
	player.recipe_name = card.title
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
	var call := "play_with({amount = 42})" if card.has_number() else "play()"
	return "Added. The node plays on %s when you call $%s.%s." % [parent.name, player.name, call]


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
