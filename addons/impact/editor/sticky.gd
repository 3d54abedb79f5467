@tool
extends Control
## Keeps a control at the top of the inspector while the properties below it are scrolled to.

var _content: Control


func _init(content: Control = null) -> void:
	_content = content
	custom_minimum_size = content.custom_minimum_size
	add_child(content)
	set_notify_transform(true)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_TRANSFORM_CHANGED, NOTIFICATION_RESIZED] and is_inside_tree():
		_place()


func _place() -> void:
	# A recipe that is unfolded in another object's inspector has one of its own inside that.
	var inspectors: Array[Control] = []
	var above := get_parent()
	while above:
		if above is EditorInspector:
			inspectors.append(above)
		above = above.get_parent()
	var top := inspectors[-1].global_position.y
	var room := inspectors[0].get_global_rect().end.y - top
	# A top-level control is drawn over the properties, and gets the mouse before them.
	_content.top_level = global_position.y < top and room > size.y * 2.0
	_content.position = Vector2(global_position.x, top) if _content.top_level else Vector2.ZERO
	_content.size = size
