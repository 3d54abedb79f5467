@tool
extends Node
## Tells of each edit to a recipe, one of its effects, or an effect's curve.

signal edited

var _recipe: ImpactRecipe


func _init(recipe: ImpactRecipe = null) -> void:
	_recipe = recipe


func _ready() -> void:
	# A scripted effect's own properties emit no "changed".
	EditorInterface.get_editor_undo_redo().history_changed.connect(edited.emit)
	EditorInterface.get_editor_undo_redo().version_changed.connect(edited.emit)
	_watch_all()


func _watch_all() -> void:
	_watch(_recipe)
	for effect: Resource in _recipe.effects:
		if effect:
			_watch(effect)
			_watch(effect.get("curve"))


func _watch(resource: Resource) -> void:
	if resource and not resource.changed.is_connected(_on_changed):
		resource.changed.connect(_on_changed, CONNECT_DEFERRED)


func _on_changed() -> void:
	_watch_all()
	edited.emit()
