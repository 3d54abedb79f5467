@tool
extends Control
## The seconds above the timeline. Dragging along it scrubs.

signal scrubbed(seconds: float)

const ImpactTimeline := preload("timeline.gd")

var _timeline: ImpactTimeline


func _init(timeline: ImpactTimeline = null) -> void:
	name = "Ruler"
	_timeline = timeline
	clip_contents = true
	mouse_default_cursor_shape = CURSOR_HSIZE
	tooltip_text = "Drag here to see any moment."
	custom_minimum_size.y = 22.0 * EditorInterface.get_editor_scale()
	timeline.draw.connect(queue_redraw)


func _draw() -> void:
	var font := get_theme_font("font", "Label")
	var font_size := roundi(size.y * 0.55)
	var ink := get_theme_color("font_color", "Editor")
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, 0.35))
	for seconds in _timeline.ticks():
		var at := Vector2(_timeline.x_of(seconds) + 3.0, size.y * 0.72)
		var label := "%s s" % String.num(seconds, 3).trim_suffix(".0")
		draw_string(font, at, label, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, Color(ink, 0.7))
	if _timeline.time >= 0.0:
		draw_rect(Rect2(_timeline.x_of(_timeline.time) - 2.0, 0, 4.0, size.y), ink)
		var corner := Vector2(6, size.y * 0.72)
		draw_string(font, corner, "%.2f s" % _timeline.time, 0, -1, font_size, ink)


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	var is_moved := event is InputEventMouseMotion or event.is_pressed()
	if mouse and is_moved and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT:
		scrubbed.emit(_timeline.seconds_at(mouse.position.x))
