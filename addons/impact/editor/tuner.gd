@tool
extends VBoxContainer
## The panel's view of one recipe: its timeline beside its preview.

const AddMenu := preload("add_menu.gd")
const Files := preload("files.gd")
const Parts := preload("parts.gd")
const Playable := preload("playable.gd")
const ImpactPreview := preload("preview.gd")
const Ruler := preload("ruler.gd")
const ImpactTargetPicker := preload("target_picker.gd")
const ImpactTimeline := preload("timeline.gd")
const Watcher := preload("watcher.gd")

var recipe: ImpactRecipe

var _targets: ImpactTargetPicker
var _timeline := ImpactTimeline.new()
var _preview := ImpactPreview.new()
var _watcher := Watcher.new()
var _add := AddMenu.new()
var _title := Parts.button("Title", "", _timeline.select.bind(null))
var _copy := Parts.button("CopyToProject", "", func() -> void: Files.copy_to_project(recipe))
var _built_in := Parts.warning()
var _faults := Parts.warning()
# Delays the preview's refresh until edits pause, because a dragged slider edits on every frame.
var _rest := Timer.new()
# The name under which the preview's server knows the recipe, or "".
var _registered := ""


func _init(targets: ImpactTargetPicker) -> void:
	_targets = targets
	size_flags_vertical = SIZE_EXPAND_FILL
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	split.add_child(_timeline_side())
	split.add_child(_preview_side())
	_built_in.name = "BuiltIn"
	_faults.name = "Faults"
	_rest.one_shot = true
	for part: Node in [split, _built_in, _faults, _watcher, _rest]:
		add_child(part)
	_rest.timeout.connect(_refresh_preview)
	_watcher.edited.connect(_on_edited)
	_timeline.solo_changed.connect(_on_edited)
	_timeline.selected.connect(EditorInterface.inspect_object.bind("", true))
	_preview.advanced.connect(func(seconds: float) -> void: _timeline.time = seconds)
	_preview.set_drag_forwarding(Callable(), _targets.can_take, _targets.take)
	_targets.changed.connect(_change_target)
	_add.chosen.connect(_add_effect)


func _ready() -> void:
	visibility_changed.connect(_change_target)
	EditorInterface.get_file_system_dock().files_moved.connect(_on_moved, CONNECT_DEFERRED)


func open(edited: ImpactRecipe) -> void:
	if edited != recipe:
		_preview.end_scrubbing()
	recipe = edited
	_timeline.open(recipe)
	_watcher.watch(recipe)
	_faults.hide()
	if recipe:
		_show_file()
	_change_target()


func set_style(style: String) -> void:
	_preview.style = style
	if is_visible_in_tree():
		_preview.refresh()


## The node paths that [param effect] can name, from the preview's target.
func paths_for(effect: Resource) -> PackedStringArray:
	var paths := PackedStringArray()
	var start: Node = _preview.stand_in.target if recipe and _preview.stand_in else null
	var row := _timeline.outline.row_of(effect)
	if start and row:
		start = start.get_node_or_null(row.path_of_groups())
	if start and _targets.is_own_scene():
		for node in start.find_children("*", "", true, false):
			paths.append(start.get_path_to(node))
	return paths.slice(0, 200)


func _show_file() -> void:
	_title.text = "Unnamed" if recipe.is_built_in() else Files.name_of(recipe)
	_copy.visible = Files.comes_with_addon(recipe)
	_built_in.visible = _copy.visible
	var copy := Files.path_of_copy(recipe)
	if FileAccess.file_exists(copy):
		_copy.text = "Open the project's copy"
		_built_in.text = "This is the built-in recipe. Your game plays %s instead." % copy
	else:
		_copy.text = "Copy to project"
		_built_in.text = "An upgrade overwrites built-in recipes, so your changes are saved as a copy."
	_copy.tooltip_text = "A copy at %s replaces the built-in recipe." % copy


func _on_moved(_from: String, to: String) -> void:
	if recipe and recipe.resource_path == to:
		_show_file()
		# The inspector reads its title only when it gets another object.
		if EditorInterface.get_inspector().get_edited_object() == recipe:
			_timeline.select(null)


func _timeline_side() -> Control:
	var ruler := Ruler.new(_timeline)
	ruler.scrubbed.connect(_preview.scrub)
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(_timeline)
	_title.flat = true
	_title.tooltip_text = "Shows the recipe itself in the inspector."
	var out := Parts.button("ZoomOut", " − ", _timeline.zoom.bind(0.5), "Shows more seconds.")
	var nearer := Parts.button("ZoomIn", " + ", _timeline.zoom.bind(2.0), "Shows fewer seconds.")
	var side := Parts.column([Parts.row([_add, out, nearer, _copy, _title]), ruler, scroll])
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
	var hold := Parts.switch("Hold", "Holds the recipe until this is released.", _preview.set_held)
	var many := Parts.switch(
		"Many hits", "Plays it 20 times a second.", _set_option.bind("has_many_hits")
	)
	var sound := Parts.switch("Sound", "Plays its sounds too.", _set_option.bind("has_sound"))
	var replay := Parts.button("Replay", "Replay", _preview.replay)
	_preview.size_flags_vertical = SIZE_EXPAND_FILL
	return Parts.column([Parts.row([replay, hold, many, sound, zoom]), _preview])


func _set_option(is_on: bool, option: String) -> void:
	_preview.set(option, is_on)
	_preview.replay()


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
	# A change of the dummy brings a new refresh.
	if _targets.suit(Playable.root_of_spawned_scene(_timeline.outline)):
		return
	var target := _preview.stand_in.target
	_faults.text = "\n".join(recipe._get_faults(target if _targets.is_own_scene() else null))
	_faults.visible = _faults.text != ""
	_preview.recipe = Playable.new(_timeline.outline, _timeline.soloed, target).copy_of(recipe)
	_register(_preview.recipe)
	_preview.refresh()


## A group may hold the built-in recipe that this one replaces. The server must know that the
## preview's copy has that name, or the group would play the project's file.
func _register(copy: Resource) -> void:
	if _registered:
		_preview.server.register_recipe(_registered, null)
	_registered = "" if recipe.is_built_in() else Files.name_of(recipe)
	if _registered:
		_preview.server.register_recipe(_registered, copy)
