@tool
extends RefCounted
## A recipe's tree of effects as rows, each with the time at which it plays.

const MAX_DEPTH := 16
const MAX_ROWS := 256


class ImpactRow:
	extends RefCounted
	## An effect, a recipe in a group, or null for an empty slot.
	var effect: Resource
	## The recipe or group that holds the effect, and the effect's index in it.
	var holder: Resource
	var index: int
	var parent: ImpactRow
	var depth: int
	## The seconds from the start of the play, including the effect's own delay.
	var start: float
	var length: float

	func is_on() -> bool:
		return effect != null and effect.get("enabled") != false and (not parent or parent.is_on())

	## The path from the play's target to the node that the enclosing groups play on.
	func path_of_groups() -> String:
		return parent.path_of_groups().path_join(parent.effect.node_path) if parent else "."

	func is_in(other: Resource) -> bool:
		return effect == other or (parent != null and parent.is_in(other))


var rows: Array[ImpactRow] = []
## The length of the whole recipe, in seconds. An endless group counts as one round.
var length := 0.0

var _count := 0


func _init(recipe: Resource = null) -> void:
	if recipe:
		length = _walk(recipe, null, 0.0, true)


func row_of(effect: Object) -> ImpactRow:
	for row in rows:
		if effect and row.effect == effect:
			return row
	return null


## Times the effects of [param holder], and adds their rows if [param is_listed].
## Returns the length of one round, in seconds.
func _walk(holder: Resource, parent: ImpactRow, start: float, is_listed: bool) -> float:
	var is_sequence: bool = holder is ImpactGroup and holder.order == ImpactGroup.ORDER_SEQUENCE
	var effects: Array = holder.get("effects")
	var end := start
	for index in mini(effects.size(), MAX_ROWS - _count):
		var row := ImpactRow.new()
		_count += 1
		row.effect = effects[index]
		row.holder = holder
		row.index = index
		row.parent = parent
		row.depth = parent.depth + 1 if parent else 0
		row.start = (end if is_sequence else start) + _seconds(row.effect, "delay")
		if is_listed:
			rows.append(row)
		row.length = _length(row, is_listed)
		if row.is_on():
			end = maxf(end, row.start + row.length)
	return end - start


func _length(row: ImpactRow, is_listed: bool) -> float:
	var group := row.effect as ImpactGroup
	if not group and row.effect is not ImpactRecipe:
		return _seconds(row.effect, "duration")
	if row.depth >= MAX_DEPTH or (row.parent and row.parent.is_in(row.effect)):
		return 0.0
	# A nested recipe's effects get no rows, because it is edited in its own file.
	var once := _walk(row.effect, row, row.start, is_listed and group != null)
	return once + (once + group.interval) * maxi(group.repeat - 1, 0) if group else once


func _seconds(effect: Resource, property: String) -> float:
	return effect.get(property) if effect and property in effect else 0.0
