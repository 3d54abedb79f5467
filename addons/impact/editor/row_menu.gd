@tool
extends PopupMenu
## What a right click on a row of the timeline offers.

const ImpactEdits := preload("edits.gd")
const ImpactRows := preload("outline.gd")


func _init() -> void:
	name = "RowMenu"
	index_pressed.connect(func(index: int) -> void: get_item_metadata(index).call())


func open(row: ImpactRows.ImpactRow, edits: ImpactEdits, at: Vector2) -> void:
	clear()
	var siblings: Array = row.holder.get("effects")
	var has_group_above: bool = row.index > 0 and siblings[row.index - 1] is ImpactGroup
	_offer("Duplicate", edits.duplicate.bind(row), true)
	_offer("Move up", edits.move.bind(row, -1), row.index > 0)
	_offer("Move down", edits.move.bind(row, 1), row.index < siblings.size() - 1)
	_offer("Put in a new group", edits.put_in_new_group.bind(row), true)
	_offer("Put in the group above", edits.put_in_group_above.bind(row), has_group_above)
	_offer("Take out of its group", edits.take_out_of_group.bind(row), row.parent != null)
	_offer("Delete", edits.delete.bind(row), true)
	popup(Rect2i(at, Vector2i.ZERO))


func _offer(title: String, action: Callable, is_possible: bool) -> void:
	add_item(title)
	set_item_metadata(-1, action)
	set_item_disabled(-1, not is_possible)
