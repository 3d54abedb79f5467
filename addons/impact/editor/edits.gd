@tool
extends RefCounted
## The changes that the panel makes to a recipe. Each is one step of the editor's undo.

const Files := preload("files.gd")
const ImpactRows := preload("outline.gd")

var _recipe: Resource


func _init(recipe: Resource = null) -> void:
	_recipe = recipe


func set_value(effect: Resource, property: String, before: Variant, after: Variant) -> void:
	var history := _begin("Set %s" % property)
	history.add_do_property(effect, property, after)
	history.add_undo_property(effect, property, before)
	_commit(history)


## Adds the effect into the selected group, or else after the selected effect, or else at the end.
func add(effect: Resource, selected: ImpactRows.ImpactRow) -> void:
	var holder := _recipe
	if selected:
		holder = selected.effect if selected.effect is ImpactGroup else selected.holder
	var list := _list(holder)
	list.insert(
		selected.index + 1 if selected and holder == selected.holder else list.size(), effect
	)
	_set_lists("Add effect", {holder: list})


func duplicate(row: ImpactRows.ImpactRow) -> void:
	var list := _list(row.holder)
	var is_shared := not row.effect or row.effect is ImpactRecipe
	list.insert(row.index + 1, row.effect if is_shared else Files.copy(row.effect))
	_set_lists("Duplicate effect", {row.holder: list})


func delete(row: ImpactRows.ImpactRow) -> void:
	_set_lists("Delete effect", {row.holder: _without(row)})


func move(row: ImpactRows.ImpactRow, by: int) -> void:
	var list := _without(row)
	list.insert(clampi(row.index + by, 0, list.size()), row.effect)
	_set_lists("Move effect", {row.holder: list})


func put_in_new_group(row: ImpactRows.ImpactRow) -> void:
	var group := ImpactGroup.new()
	group.effects = [row.effect]
	var list := _list(row.holder)
	list[row.index] = group
	_set_lists("Group effect", {row.holder: list})


func put_in_group_above(row: ImpactRows.ImpactRow) -> void:
	var group: Resource = _list(row.holder)[row.index - 1]
	var list := _list(group)
	list.append(row.effect)
	_set_lists("Move into group", {row.holder: _without(row), group: list})


func take_out_of_group(row: ImpactRows.ImpactRow) -> void:
	var outer := _list(row.parent.holder)
	outer.insert(row.parent.index + 1, row.effect)
	_set_lists("Move out of group", {row.holder: _without(row), row.parent.holder: outer})


func _list(holder: Resource) -> Array:
	return holder.get("effects").duplicate()


func _without(row: ImpactRows.ImpactRow) -> Array:
	var list := _list(row.holder)
	list.remove_at(row.index)
	return list


## Replaces effect lists, as one undo step. [param lists] maps a recipe or group to its new list.
func _set_lists(action: String, lists: Dictionary) -> void:
	var history := _begin(action)
	for holder: Resource in lists:
		history.add_do_property(holder, "effects", lists[holder])
		history.add_undo_property(holder, "effects", _list(holder))
	_commit(history)


func _begin(action: String) -> EditorUndoRedoManager:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, _recipe)
	# An effect that has not been saved yet would count as part of the open scene.
	history.force_fixed_history()
	return history


# The action also touches the recipe, because the editor saves only the resources that it touched.
func _commit(history: EditorUndoRedoManager) -> void:
	history.add_do_method(_recipe, "notify_property_list_changed")
	history.add_undo_method(_recipe, "notify_property_list_changed")
	history.commit_action()
