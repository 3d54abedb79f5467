@tool
extends VBoxContainer
## The editor's Impact panel: a recipe's timeline beside its preview.

const AddMenu := preload("add_menu.gd")
const Files := preload("files.gd")
const NewRecipe := preload("new_recipe.gd")
const Preview := preload("preview.gd")
const Ruler := preload("ruler.gd")
const StylePicker := preload("style_picker.gd")
const TargetPicker := preload("target_picker.gd")
const Timeline := preload("timeline.gd")
const Watcher := preload("watcher.gd")

var recipe: ImpactRecipe

var _timeline := Timeline.new()
var _preview := Preview.new()
var _targets := TargetPicker.new()
var _styles := StylePicker.new()
var _watcher := Watcher.new()
var _add := AddMenu.new()
var _dialog := NewRecipe.new()
var _title := _button("Title", "", _inspect_recipe)
var _copy := _button("CopyToProject", "", _copy_to_project)
var _built_in := Label.new()
var _faults := Label.new()
# Delays the preview's refresh until edits pause, because a dragged slider edits on every frame.
var _rest := Timer.new()


func _init() -> void:
	name = "ImpactPanel"
	custom_minimum_size.y = 260.0 * EditorInterface.get_editor_scale()
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	split.add_child(_timeline_side())
	split.add_child(_preview_side())
	_built_in.name = "BuiltIn"
	for label: Label in [_built_in, _faults]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.max_lines_visible = 3
	_rest.one_shot = true
	for part: Node in [split, _built_in, _faults, _watcher, _dialog, _rest]:
		add_child(part)
	_rest.timeout.connect(_refresh_preview)
	_watcher.edited.connect(_on_edited)
	_timeline.solo_changed.connect(_on_edited)
	_timeline.selected.connect(EditorInterface.inspect_object.bind("", true))
	_preview.advanced.connect(func(seconds: float) -> void: _timeline.time = seconds)
	_preview.set_drag_forwarding(Callable(), _targets.can_take, _targets.take)
	_targets.changed.connect(_change_target)
	_styles.chosen.connect(_change_style)
	_styles.get_popup().about_to_popup.connect(_list_styles)
	_add.chosen.connect(_add_effect)


func _ready() -> void:
	for label: Label in [_built_in, _faults]:
		label.add_theme_color_override("font_color", get_theme_color("warning_color", "Editor"))
	visibility_changed.connect(_change_target)
	open(null)


func open(edited: ImpactRecipe) -> void:
	if edited != recipe:
		_preview.end_scrubbing()
	recipe = edited
	_timeline.open(recipe)
	_watcher.watch(recipe)
	_add.disabled = not recipe
	_title.visible = recipe != null
	_copy.visible = recipe and Files.comes_with_addon(recipe)
	_built_in.visible = _copy.visible
	_faults.hide()
	if not recipe:
		return
	_title.text = (
		"Unnamed" if recipe.is_built_in() else recipe.resource_path.get_file().get_basename()
	)
	var copy := Files.path_of_copy(recipe)
	if FileAccess.file_exists(copy):
		_copy.text = "Open the project's copy"
		_built_in.text = "This is the built-in recipe. Your game plays %s instead." % copy
	else:
		_copy.text = "Copy to project"
		_built_in.text = "An upgrade overwrites this built-in recipe. To change it, copy it first."
	_copy.tooltip_text = "A copy at %s replaces the built-in recipe." % copy
	_change_target()


func _timeline_side() -> Control:
	var ruler := Ruler.new(_timeline)
	ruler.scrubbed.connect(_preview.scrub)
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(_timeline)
	_title.flat = true
	_title.tooltip_text = "Shows the recipe itself in the inspector."
	var tools := _row([_button("NewRecipe", "New recipe", _dialog.ask), _add, _copy, _title])
	var side := _column([tools, ruler, scroll])
	side.size_flags_stretch_ratio = 1.25
	return side


func _preview_side() -> Control:
	var zoom := HSlider.new()
	zoom.min_value = 1.0
	zoom.max_value = 4.0
	zoom.step = 0.25
	zoom.value = _preview.magnification
	zoom.custom_minimum_size.x = 60.0 * EditorInterface.get_editor_scale()
	zoom.size_flags_vertical = SIZE_SHRINK_CENTER
	zoom.tooltip_text = "Magnifies. At the left it shows the game's whole view."
	zoom.value_changed.connect(func(factor: float) -> void: _preview.magnification = factor)
	var hold := _switch("Hold", "Holds the recipe until this is released.", _preview.set_held)
	var many := _switch(
		"Many hits", "Plays it 20 times a second.", _set_option.bind("has_many_hits")
	)
	var sound := _switch("Sound", "Plays its sounds too.", _set_option.bind("has_sound"))
	_targets.size_flags_horizontal = SIZE_EXPAND_FILL
	_preview.size_flags_vertical = SIZE_EXPAND_FILL
	var tools := _row([_button("Replay", "Replay", _preview.replay), hold, many, sound, zoom])
	_targets.add_child(_styles)
	return _column([tools, _preview, _targets])


func _row(parts: Array[Control]) -> Control:
	var row := HFlowContainer.new()
	parts.map(row.add_child)
	return row


func _column(parts: Array[Control]) -> Control:
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	parts.map(column.add_child)
	return column


func _button(node_name: String, words: String, action: Callable) -> Button:
	var button := Button.new()
	button.name = node_name
	button.text = words
	button.pressed.connect(action)
	return button


func _switch(words: String, hint: String, action: Callable) -> Button:
	var button := Button.new()
	button.name = words
	button.text = words
	button.tooltip_text = hint
	button.toggle_mode = true
	button.toggled.connect(action)
	return button


func _set_option(is_on: bool, option: String) -> void:
	_preview.set(option, is_on)
	_preview.replay()


func _list_styles() -> void:
	_styles.offer(_preview.server.get_style_names(), str(_preview.server.style))


func _change_style(style: String) -> void:
	_preview.server.style = style
	_preview.refresh()


func _inspect_recipe() -> void:
	_timeline.select(null)


func _copy_to_project() -> void:
	Files.copy_to_project(recipe)


func _add_effect(effect: Resource) -> void:
	_timeline.edits.add(effect, _timeline.outline.row_of(_timeline.selection))
	_timeline.select(effect)


func _on_edited() -> void:
	_timeline.refresh()
	if is_visible_in_tree():
		_rest.start(0.12)


func _change_target() -> void:
	if recipe and is_visible_in_tree():
		_preview.show_on(_targets.make_target())
		_on_edited()
	elif _preview.is_inside_tree():
		_preview.stop()


func _refresh_preview() -> void:
	if not recipe or not is_visible_in_tree():
		return
	var target := _preview.stand_in.target
	_faults.text = "\n".join(recipe._get_faults(target if _targets.is_own_scene() else null))
	_faults.visible = _faults.text != ""
	_preview.recipe = _playable(recipe, null)
	_preview.refresh()


## Copies a recipe or a group for the preview, with only the effects that are complete, and soloed
## if any are. An unfinished effect is normal while editing, and must cause no warning.
func _playable(holder: Resource, parent: Timeline.Outline.Row) -> Resource:
	var effects: Array[Resource] = []
	for row in _timeline.outline.rows:
		if row.parent != parent or not row.effect:
			continue
		if row.effect is ImpactGroup:
			var group := _playable(row.effect, row)
			effects.append_array([group] if _can_play(group) else [])
		elif _timeline.soloed.is_empty() or _timeline.soloed.any(row.is_in):
			effects.append_array([row.effect] if _can_play(row.effect) else [])
	var copy := holder.duplicate()
	copy.set("effects", effects)
	return copy


func _can_play(effect: Resource) -> bool:
	var alone := ImpactRecipe.new()
	alone.effects = [effect]
	var is_silent: bool = effect is ImpactSound and not effect.stream
	return not is_silent and alone._get_faults(_preview.stand_in.target).is_empty()
