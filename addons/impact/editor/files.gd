@tool
extends RefCounted
## Makes recipe files in the project's recipes folder.

const BUILT_IN := "res://addons/impact/recipes/"


static func name_of(recipe: Resource) -> String:
	return recipe.resource_path.get_file().get_basename()


static func comes_with_addon(recipe: Resource) -> bool:
	return recipe.resource_path.begins_with(BUILT_IN)


static func path_for(title: String) -> String:
	var folder: String = ProjectSettings.get_setting("impact/recipes_folder")
	return folder.path_join(title + ".tres")


static func path_of_copy(recipe: Resource) -> String:
	return path_for(name_of(recipe))


## Returns why this name can't be used for a new recipe, or "" if it can.
static func fault_of(title: String) -> String:
	if not title.is_valid_filename() or "." in title:
		return "Give it a name such as sword_hit, with no dot or slash."
	if FileAccess.file_exists(path_for(title)):
		return "%s is there already. Choose another name." % path_for(title)
	return ""


static func create(title: String) -> void:
	save_and_open(ImpactRecipe.new(), path_for(title))


## Opens the project's copy of a built-in recipe. Makes the copy first if there is none.
static func copy_to_project(recipe: ImpactRecipe) -> void:
	if FileAccess.file_exists(path_of_copy(recipe)):
		EditorInterface.edit_resource(load(path_of_copy(recipe)))
	else:
		save_and_open(copy(recipe), path_of_copy(recipe))


## Makes a deep copy of a recipe or an effect. A nested recipe is not copied.
## [param above] holds the enclosing groups, to stop at a cycle.
static func copy(original: Resource, above: Array[Resource] = []) -> Resource:
	var made := original.duplicate()
	if original.get("curve"):
		made.set("curve", original.get("curve").duplicate())
	if "effects" in original:
		var effects: Array[Resource] = []
		for effect: Resource in original.get("effects"):
			var is_kept := (
				not effect or effect is ImpactRecipe or effect == original or effect in above
			)
			effects.append(
				effect if is_kept else copy(effect, above + ([original] as Array[Resource]))
			)
		made.set("effects", effects)
	return made


static func save_and_open(recipe: Resource, path: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var error := ResourceSaver.save(recipe, path)
	if error != OK:
		var advice := "Check the project setting impact/recipes_folder."
		push_error("Impact: can't write %s: %s. %s" % [path, error_string(error), advice])
		return
	EditorInterface.get_resource_filesystem().scan()
	EditorInterface.edit_resource(load(path))
