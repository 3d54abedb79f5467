@tool
extends Node
## Emits a signal after each edit to a recipe, one of its effects, or an effect's curve.

signal edited

const ImpactRows := preload("outline.gd")

var _recipe: Resource
var _watched: Array[Resource] = []
var _is_due := false


func _ready() -> void:
	# Watch the undo history too, because a scripted effect's own properties emit no "changed".
	EditorInterface.get_editor_undo_redo().history_changed.connect(_on_changed)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_on_changed)


func watch(recipe: Resource) -> void:
	_recipe = recipe
	for resource in _watched:
		resource.changed.disconnect(_on_changed)
	_watched.clear()
	_add(recipe)
	for row in ImpactRows.new(recipe).rows:
		if row.effect:
			_add(row.effect)
			_add(row.effect.get("curve"))


func _add(resource: Resource) -> void:
	if resource and resource not in _watched:
		resource.changed.connect(_on_changed)
		_watched.append(resource)


func _on_changed() -> void:
	if _recipe and not _is_due:
		_is_due = true
		_tell.call_deferred()


func _tell() -> void:
	_is_due = false
	watch(_recipe)
	edited.emit()
