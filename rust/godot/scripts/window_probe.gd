extends StyleBox
## Finds the canvas item that an embedded window is drawn on. The engine tells only its border.

var item: RID


func _draw(to_canvas_item: RID, _rect: Rect2) -> void:
	item = to_canvas_item
