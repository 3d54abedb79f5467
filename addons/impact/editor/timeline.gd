@tool
extends Control
## A bar for each effect. Dragging a bar sets its delay, and dragging its right end its duration.

const STEP := 0.005

var _recipe: ImpactRecipe
var _unit := EditorInterface.get_editor_scale()
var _row := 20.0 * _unit
# The seconds that the width stands for. It holds still during a drag.
var _span := 1.0
var _time := -1.0
# While dragging: the effect, the property, its value before, and where the mouse went down.
var _drag := {}


func _init(recipe: ImpactRecipe = null) -> void:
	name = "Timeline"
	_recipe = recipe
	clip_contents = true
	tooltip_text = "Drag a bar to delay its effect, and its right end to lengthen it."


func _ready() -> void:
	refresh()


func _draw() -> void:
	var font := get_theme_font("font", "Label")
	var font_size := roundi(12.0 * _unit)
	var ink := get_theme_color("font_color", "Editor")
	var accent := get_theme_color("accent_color", "Editor")
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, 0.2))
	var tick := 0.25 * maxf(ceilf(_span / 1.25), 1.0)
	for index in ceili(_span / tick):
		var x := _x(index * tick)
		draw_line(Vector2(x, 0), Vector2(x, size.y), Color(ink, 0.12))
		var label := "%s s" % String.num(index * tick, 2).trim_suffix(".0")
		var at := Vector2(x + 3.0, _row * 0.7)
		draw_string(font, at, label, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, Color(ink, 0.6))
	for index in _recipe.effects.size():
		var effect: Resource = _recipe.effects[index]
		if not _is_effect(effect):
			continue
		var bar := bar_rect(index)
		var alpha := 1.0 if effect.enabled else 0.35
		draw_rect(bar, Color(accent, 0.4 * alpha))
		var grip := Rect2(bar.end.x - 3.0 * _unit, bar.position.y, 3.0 * _unit, bar.size.y)
		draw_rect(grip if "duration" in effect else bar, Color(accent, alpha))
		var width := font.get_string_size(effect.resource_name, 0, -1, font_size).x + 8.0 * _unit
		var left := bar.position.x if width < bar.size.x else minf(bar.end.x, size.x - width)
		var at := Vector2(left + 4.0 * _unit, bar.end.y - 4.0 * _unit)
		draw_string(font, at, effect.resource_name, 0, -1, font_size, Color(ink, alpha))
	if _time >= 0.0:
		draw_line(Vector2(_x(_time), 0), Vector2(_x(_time), size.y), ink)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed:
			_drag = _grab(event.position)
		elif _drag:
			_commit()
	elif event is InputEventMouseMotion:
		if _drag:
			var moved: float = (event.position.x - _drag.x) / size.x * _span
			_drag.effect.set(_drag.property, maxf(snappedf(_drag.before + moved, STEP), 0.0))
		var shapes := {delay = CURSOR_MOVE, duration = CURSOR_HSIZE}
		var under: Dictionary = _drag if _drag else _grab(event.position)
		mouse_default_cursor_shape = shapes.get(under.get("property"), CURSOR_ARROW)


func refresh() -> void:
	custom_minimum_size.y = _row * (_recipe.effects.size() + 1)
	if not _drag:
		_span = 0.5
		for effect: Resource in _recipe.effects.filter(_is_effect):
			_span = maxf(_span, (effect.delay + _duration(effect)) * 1.15)
	queue_redraw()


func show_time(seconds: float) -> void:
	_time = seconds
	queue_redraw()


func bar_rect(index: int) -> Rect2:
	var effect: Resource = _recipe.effects[index]
	var width := maxf(_x(_duration(effect)), 8.0 * _unit)
	return Rect2(_x(effect.delay), _row * (index + 1) + _unit, width, _row - 2.0 * _unit)


func _x(seconds: float) -> float:
	return seconds / _span * size.x


func _is_effect(effect: Resource) -> bool:
	return effect != null and "delay" in effect


func _duration(effect: Resource) -> float:
	return effect.duration if "duration" in effect else 0.0


func _grab(point: Vector2) -> Dictionary:
	var index := floori(point.y / _row) - 1
	if index < 0 or index >= _recipe.effects.size() or not _is_effect(_recipe.effects[index]):
		return {}
	var effect: Resource = _recipe.effects[index]
	var bar := bar_rect(index)
	if point.x < bar.position.x - 4.0 * _unit or point.x > bar.end.x + 6.0 * _unit:
		return {}
	var at_end: bool = "duration" in effect and point.x > bar.end.x - 4.0 * _unit
	var property := "duration" if at_end else "delay"
	return {effect = effect, property = property, before = effect.get(property), x = point.x}


func _commit() -> void:
	var drag := _drag
	_drag = {}
	var after: float = drag.effect.get(drag.property)
	if after == drag.before:
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Set %s" % drag.property, UndoRedo.MERGE_DISABLE, _recipe)
	history.add_do_property(drag.effect, drag.property, after)
	history.add_undo_property(drag.effect, drag.property, drag.before)
	history.commit_action()
