@tool
extends Control
## Shows a row for each effect: its name, mute and solo switches, and a bar to drag for its timing.

signal selected(effect: Resource)
signal solo_changed

const ImpactEdits := preload("edits.gd")
const ImpactRows := preload("outline.gd")
const RowMenu := preload("row_menu.gd")
const STEP := 0.005
const HINT := """Click an effect to edit it, and right-click to arrange it.
Drag a bar to delay it, and its right end to lengthen it.
M switches it off in the recipe. S shows it alone in the preview.
Ctrl+wheel zooms, and Shift+wheel moves along."""

var outline := ImpactRows.new()
var edits: ImpactEdits
var soloed: Array[Resource] = []
var selection: Resource
## The playhead's time in seconds, or below 0 for no playhead.
var time := -1.0:
	set(seconds):
		time = seconds
		queue_redraw()

var _recipe: Resource
var _menu := RowMenu.new()
var _unit := EditorInterface.get_editor_scale()
var _row := 20.0 * _unit
var _gutter := 215.0 * _unit
# The seconds that the timeline's width shows. This doesn't change during a drag.
var _span := 1.0
# The seconds at the left edge.
var _from := 0.0
# Once the user has zoomed, the span no longer follows the recipe.
var _is_zoomed := false
# While dragging: the effect, the property, its value before, and where the mouse went down.
var _drag := {}
# Keeps the icons loaded, because a texture must outlive the call that draws it.
var _icons := {}


func _init() -> void:
	name = "Timeline"
	clip_contents = true
	focus_mode = FOCUS_CLICK
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	tooltip_text = HINT
	add_child(_menu)


func _draw() -> void:
	var ink := get_theme_color("font_color", "Editor")
	draw_rect(Rect2(_gutter, 0, size.x, size.y), Color(0, 0, 0, 0.2))
	for seconds in ticks():
		draw_line(Vector2(x_of(seconds), 0), Vector2(x_of(seconds), size.y), Color(ink, 0.12))
	for index in outline.rows.size():
		_draw_row(index)
	if outline.rows.is_empty():
		var advice := "Press Add effect." if _recipe else "Open a recipe, or press New recipe."
		_write(advice, Rect2(_gutter + _row, _row, size.x, _row), ink)
	if time >= _from:
		draw_line(Vector2(x_of(time), 0), Vector2(x_of(time), size.y), ink)


func _gui_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	if button and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		_turn_wheel(button)
	elif event is InputEventMagnifyGesture:
		zoom(event.factor, seconds_at(event.position.x))
	elif button and button.pressed and button.button_index <= MOUSE_BUTTON_RIGHT:
		_press(button)
	elif button and button.button_index == MOUSE_BUTTON_LEFT and _drag:
		_drop()
	elif event is InputEventMouseMotion:
		if _drag:
			var moved: float = (event.position.x - _drag.x) / (size.x - _gutter) * _span
			_drag.effect.set(_drag.property, maxf(snappedf(_drag.before + moved, STEP), 0.0))
		var shapes := {delay = CURSOR_MOVE, duration = CURSOR_HSIZE}
		var under: Dictionary = _drag if _drag else _grab(event.position)
		mouse_default_cursor_shape = shapes.get(under.get("property"), CURSOR_ARROW)
	elif event.is_action_pressed("ui_text_delete") and outline.row_of(selection):
		edits.delete(outline.row_of(selection))
		accept_event()


func open(recipe: Resource) -> void:
	_recipe = recipe
	edits = ImpactEdits.new(recipe)
	soloed.clear()
	selection = null
	_from = 0.0
	_is_zoomed = false
	refresh()


func refresh() -> void:
	outline = ImpactRows.new(_recipe)
	soloed.assign(soloed.filter(outline.row_of))
	custom_minimum_size.y = _row * outline.rows.size()
	if not _drag and not _is_zoomed:
		_span = _fitting_span()
	queue_redraw()


## Magnifies by [param factor]. The time [param around] keeps its place, or else the left edge.
func zoom(factor: float, around := -1.0) -> void:
	var span := clampf(_span / factor, 0.05, 600.0)
	if around >= 0.0:
		_from = around - (around - _from) * span / _span
	_span = span
	_from = clampf(_from, 0.0, maxf(outline.length * 1.15 - _span, 0.0))
	_is_zoomed = true
	queue_redraw()


func select(effect: Resource) -> void:
	selection = effect
	queue_redraw()
	selected.emit(effect if effect else _recipe)


func ticks() -> Array[float]:
	var decade := pow(10.0, floorf(log(_span / 6.0) / log(10.0)))
	var step: float = decade * [1, 2, 5, 5, 5, 10][mini(floori(_span / 6.0 / decade), 5)]
	var found: Array[float] = []
	for index in range(ceili(_from / step), ceili((_from + _span) / step)):
		found.append(index * step)
	return found


func x_of(seconds: float) -> float:
	return _gutter + (seconds - _from) / _span * (size.x - _gutter)


func seconds_at(x: float) -> float:
	return _from + clampf((x - _gutter) / (size.x - _gutter), 0.0, 1.0) * _span


func bar_rect(index: int) -> Rect2:
	var row := outline.rows[index]
	var width := maxf(x_of(row.length) - x_of(0.0), 8.0 * _unit)
	return Rect2(x_of(row.start), _row * index + 2.0 * _unit, width, _row - 4.0 * _unit)


func mute_rect(index: int) -> Rect2:
	return Rect2(_gutter - _row * 2.2, _row * index, _row, _row).grow(-_unit)


func solo_rect(index: int) -> Rect2:
	return Rect2(_gutter - _row * 1.2, _row * index, _row, _row).grow(-_unit)


## The seconds that hold every effect but the few that last far longer than the others.
func _fitting_span() -> float:
	var ends: Array[float] = [0.4]
	for row in outline.rows:
		if row.length > 0.0:
			ends.append(row.start + row.length)
	ends.sort()
	var usual := ends[floori((ends.size() - 1) / 2.0)]
	return ends[ends.bsearch(maxf(usual, 0.4) * 4.0, false) - 1] * 1.15


func _turn_wheel(wheel: InputEventMouseButton) -> void:
	var is_up := wheel.button_index == MOUSE_BUTTON_WHEEL_UP
	if wheel.pressed and wheel.is_command_or_control_pressed():
		zoom(1.25 if is_up else 0.8, seconds_at(wheel.position.x))
		accept_event()
	elif wheel.pressed and wheel.shift_pressed:
		_from += _span * (-0.1 if is_up else 0.1)
		zoom(1.0)
		accept_event()


func _draw_row(index: int) -> void:
	var row := outline.rows[index]
	var accent := get_theme_color("accent_color", "Editor")
	var is_heard := row.is_on() and (soloed.is_empty() or soloed.any(row.is_in))
	var ink := Color(get_theme_color("font_color", "Editor"), 1.0 if is_heard else 0.4)
	if row.effect and row.effect == selection:
		draw_rect(Rect2(0, _row * index, size.x, _row), Color(accent, 0.2))
	var left := (4.0 + row.depth * 12.0) * _unit
	var room := mute_rect(index).position.x - left - _row
	_write(_title(row.effect), Rect2(left + _row, _row * index, maxf(room, 1.0), _row), ink)
	if not row.effect:
		return
	var icon := "res://addons/impact/icons/%s.svg" % row.effect.get_class()
	if ResourceLoader.exists(icon):
		var place := Rect2(left, _row * index, _row, _row).grow(-3.0 * _unit)
		draw_texture_rect(_icons.get_or_add(icon, load(icon)), place, false, Color(1, 1, 1, ink.a))
	if "enabled" in row.effect:
		_draw_switch("M", mute_rect(index), not row.effect.get("enabled"), "error_color")
	_draw_switch("S", solo_rect(index), row.effect in soloed, "warning_color")
	var bar := bar_rect(index)
	if bar.end.x <= _gutter:
		return
	bar = bar.grow_side(SIDE_LEFT, minf(bar.position.x - _gutter, 0.0))
	draw_rect(
		bar, Color(ink, 0.2 * ink.a) if "effects" in row.effect else Color(accent, 0.5 * ink.a)
	)
	if "duration" in row.effect:
		draw_rect(bar.grow_side(SIDE_LEFT, 3.0 * _unit - bar.size.x), Color(accent, ink.a))


func _draw_switch(letter: String, area: Rect2, is_on: bool, color: String) -> void:
	draw_rect(area, get_theme_color(color, "Editor") if is_on else Color(0, 0, 0, 0.25))
	var ink := Color.BLACK if is_on else Color(get_theme_color("font_color", "Editor"), 0.6)
	_write(letter, area, ink, HORIZONTAL_ALIGNMENT_CENTER)


func _write(words: String, area: Rect2, ink: Color, align := HORIZONTAL_ALIGNMENT_LEFT) -> void:
	var at := Vector2(area.position.x, area.get_center().y + 4.5 * _unit)
	var font := get_theme_font("font", "Label")
	draw_string(font, at, words, align, area.size.x, roundi(12.0 * _unit), ink)


func _title(effect: Resource) -> String:
	if effect is ImpactGroup:
		var order: String = ["Together", "Sequence", "Random"][effect.order]
		return order + {0: ", endless", 1: ""}.get(effect.repeat, " × %d" % effect.repeat)
	if effect is ImpactRecipe:
		return effect.resource_path.get_file().get_basename()
	return effect.resource_name if effect else "(empty)"


func _press(button: InputEventMouseButton) -> void:
	var index := floori(button.position.y / _row)
	if index >= outline.rows.size():
		select(null)
		return
	var effect := outline.rows[index].effect
	if button.button_index == MOUSE_BUTTON_RIGHT:
		_menu.open(outline.rows[index], edits, get_screen_position() + button.position)
	elif effect and mute_rect(index).has_point(button.position) and "enabled" in effect:
		edits.set_value(effect, "enabled", effect.get("enabled"), not effect.get("enabled"))
	elif effect and solo_rect(index).has_point(button.position):
		if effect in soloed:
			soloed.erase(effect)
		else:
			soloed.append(effect)
		queue_redraw()
		solo_changed.emit()
	elif effect is ImpactRecipe and button.double_click:
		EditorInterface.edit_resource.call_deferred(effect)
	else:
		_drag = _grab(button.position)
		select(effect)


## The drag that a press at [param point] would start, in the form of _drag. Empty for no drag.
func _grab(point: Vector2) -> Dictionary:
	var index := floori(point.y / _row)
	if index < 0 or index >= outline.rows.size() or point.x < _gutter:
		return {}
	var effect := outline.rows[index].effect
	var bar := bar_rect(index).grow(5.0 * _unit)
	if not effect or "delay" not in effect or not bar.has_point(point):
		return {}
	var at_end := "duration" in effect and point.x > bar.end.x - 9.0 * _unit
	var property := "duration" if at_end else "delay"
	return {effect = effect, property = property, before = effect.get(property), x = point.x}


func _drop() -> void:
	var drag := _drag
	_drag = {}
	var after: float = drag.effect.get(drag.property)
	if after != drag.before:
		edits.set_value(drag.effect, drag.property, drag.before, after)
