@tool
extends RefCounted
## Copies a recipe for a preview, with only the effects that are complete, and soloed if any are.
##
## An unfinished effect is normal while editing, and must cause no warning.

const ImpactRows := preload("outline.gd")

var _outline: ImpactRows
var _soloed: Array[Resource]
var _target: Node


func _init(outline: ImpactRows, soloed: Array[Resource], target: Node) -> void:
	_outline = outline
	_soloed = soloed
	_target = target


## The class of the root of the first scene that a recipe spawns, or "".
static func root_of_spawned_scene(outline: ImpactRows) -> String:
	for row in outline.rows:
		if row.is_on() and row.effect is ImpactSpawn and row.effect.scene:
			var state: SceneState = row.effect.scene.get_state()
			# The root of an inherited scene has its class in the scene that it inherits.
			while state.get_node_count() > 0 and state.get_node_instance(0):
				state = state.get_node_instance(0).get_state()
			return state.get_node_type(0) if state.get_node_count() > 0 else &""
	return ""


## [param holder] is the recipe, or the group of the row [param parent].
func copy_of(holder: Resource, parent: ImpactRows.ImpactRow = null) -> Resource:
	var effects: Array[Resource] = []
	var is_random: bool = holder is ImpactGroup and holder.order == ImpactGroup.ORDER_RANDOM
	for row in _outline.rows:
		if row.parent != parent or not row.effect:
			continue
		var effect := copy_of(row.effect, row) if row.effect is ImpactGroup else row.effect
		var is_wanted := effect is ImpactGroup or _soloed.is_empty() or _soloed.any(row.is_in)
		if is_wanted and row.is_on() and _can_play(effect):
			effects.append(effect)
		elif not is_random:
			effects.append(_placeholder())
	var copy := holder.duplicate()
	copy.set("effects", effects)
	return copy


## Each effect takes the next random number. This one takes the number of an effect that is left
## out, and does nothing, so that the other effects look as before.
func _placeholder() -> Resource:
	var nothing := ImpactFlash.new()
	nothing.strength = 0.0
	nothing.duration = 0.0
	return nothing


func _can_play(effect: Resource) -> bool:
	var alone := ImpactRecipe.new()
	alone.effects = [effect]
	var is_silent: bool = effect is ImpactSound and not effect.stream
	return not is_silent and alone._get_faults(_target).is_empty()
