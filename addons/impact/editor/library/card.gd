@tool
extends PanelContainer
## One recipe in the library: a picture, a name, and under the pointer three buttons.

signal pointed_at
signal left
signal code_wanted
signal player_wanted
signal tuning_wanted

const Files := preload("../files.gd")
const ImpactRows := preload("../outline.gd")
const Parts := preload("../parts.gd")
const Playable := preload("../playable.gd")
const ImpactPreview := preload("../preview.gd")
const Purposes := preload("purposes.gd")
const PURPOSES := Purposes.OF_RECIPE
## At this size, a laptop's panel has room for two rows of six cards with their names.
const PICTURE := Vector2(122, 78)
const CAPTION_HEIGHT := 24.0
const CLOSE_UP := 2.4
## The camera of a 3D preview already stands close to its target.
const CLOSE_UP_3D := 1.8
## The whole view is drawn this many times as high as a card's picture, because Impact would take a
## small view for pixel art.
const VIEW_HEIGHT := 5.3

var title: String
var recipe: ImpactRecipe
var is_own: bool

var _picture := TextureRect.new()
var _name := Label.new()
var _buttons := HBoxContainer.new()


func _init(recipe_name: String, shown: ImpactRecipe) -> void:
	title = recipe_name
	name = title
	recipe = shown
	is_own = not Files.comes_with_addon(recipe)
	focus_mode = FOCUS_ALL
	mouse_filter = MOUSE_FILTER_PASS
	add_theme_stylebox_override("panel", StyleBoxEmpty.new())
	_picture.custom_minimum_size = picture_size()
	_picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_picture.mouse_filter = MOUSE_FILTER_IGNORE
	_name.text = title + (" (yours)" if is_own else "")
	_name.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_name.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	_name.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_name.custom_minimum_size.y = CAPTION_HEIGHT * EditorInterface.get_editor_scale()
	_name.add_theme_stylebox_override("normal", StyleBoxEmpty.new())
	var tune := (
		"Opens the recipe." if is_own else "Copies the recipe to your project, and opens it."
	)
	var add := "Adds a node that plays the recipe, for use from a signal or an animation."
	for button: Button in [
		Parts.button("Code", "Code", code_wanted.emit, "Copies the line that plays the recipe."),
		Parts.button("Add", "Add", player_wanted.emit, add),
		Parts.button("Tune", "Tune", tuning_wanted.emit, tune),
	]:
		_fit_to_caption(button)
		_buttons.add_child(button)
	_buttons.add_theme_constant_override("separation", 1)
	_buttons.hide()
	_name.add_child(_buttons)
	_buttons.set_anchors_preset(PRESET_FULL_RECT)
	var column := Parts.column([_picture, _name])
	column.add_theme_constant_override("separation", 0)
	add_child(column)
	# Deferred, because Godot loses track of the pointer if a control is hidden inside these signals.
	mouse_entered.connect(_point.bind(true), CONNECT_DEFERRED)
	mouse_exited.connect(_point.bind(false), CONNECT_DEFERRED)
	focus_entered.connect(_point.bind(true), CONNECT_DEFERRED)


static func picture_size() -> Vector2:
	return (PICTURE * EditorInterface.get_editor_scale()).round()


## Makes a preview that fits a card.
static func new_preview(node_name: String) -> ImpactPreview:
	var preview := ImpactPreview.new()
	preview.name = node_name
	preview.mouse_filter = MOUSE_FILTER_IGNORE
	_magnify(preview, CLOSE_UP)
	return preview


## Shows the target from close by, or the whole view if the recipe draws only at the view's edges.
func frame(preview: ImpactPreview) -> void:
	var is_at_edges := _has(ImpactSpeedLines) or _has(ImpactVignette)
	var is_at_target := _has(ImpactShape) or _has(ImpactSparks)
	var close_up := CLOSE_UP_3D if preview.stand_in.target is Node3D else CLOSE_UP
	_magnify(preview, 1.0 if is_at_edges and not is_at_target else close_up)


func has_still() -> bool:
	return _picture.texture != null


func set_still(image: Image) -> void:
	_picture.texture = ImageTexture.create_from_image(image)


## Lays [param preview] over the still picture.
func host(preview: Control) -> void:
	preview.reparent(_picture, false)
	preview.position = Vector2.ZERO


func playable(target: Node) -> Resource:
	return Playable.new(ImpactRows.new(recipe), [], target).copy_of(recipe)


## The time at which the recipe shows best: early in the life of its largest shape. With no shape,
## a target that comes or goes is shown on its way.
func best_moment() -> float:
	var outline := ImpactRows.new(recipe)
	var moment := minf(outline.length * 0.3, 0.2)
	var largest := 0.0
	for row in outline.rows:
		var area: float = row.effect.size ** 2 if row.effect is ImpactShape and row.is_on() else 0.0
		if area * row.length > largest:
			largest = area * row.length
			moment = row.start + row.length * 0.25
		elif row.effect is ImpactPose and row.effect.opacity == 0.0 and largest == 0.0:
			moment = row.start + row.length * 0.1
	return moment


func seconds_shown() -> float:
	return clampf(ImpactRows.new(recipe).length + 0.3, 1.0, 1.8)


## Whether the recipe shows the option amount, as its picture does.
func has_number() -> bool:
	return _has(ImpactDamageNumber)


func is_for_ui() -> bool:
	return Purposes.UI in PURPOSES.get(title, "")


func describe() -> String:
	return "%s: %s" % [title, recipe.resource_path if is_own else PURPOSES.get(title, "")]


## Whether the recipe's name, its purpose or the class of one of its effects holds [param word].
func matches(word: String) -> bool:
	var text: String = title + " " + PURPOSES.get(title, "")
	for row in ImpactRows.new(recipe).rows:
		text += " " + row.effect.get_class().trim_prefix("Impact") if row.effect else ""
	return text.containsn(word)


static func _magnify(preview: ImpactPreview, factor: float) -> void:
	preview.headroom = 0.1 if factor > 1.0 else 0.0
	preview.size = (picture_size() * VIEW_HEIGHT / factor).round()
	preview.scale = picture_size() / preview.size
	preview.magnification = factor


func _has(effect_class: Variant) -> bool:
	return ImpactRows.new(recipe).rows.any(
		func(row: ImpactRows.ImpactRow) -> bool:
			return row.is_on() and is_instance_of(row.effect, effect_class)
	)


func _fit_to_caption(button: Button) -> void:
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.clip_text = true
	button.mouse_filter = MOUSE_FILTER_PASS
	button.add_theme_font_size_override(
		"font_size", roundi(12.0 * EditorInterface.get_editor_scale())
	)
	button.add_theme_constant_override("align_to_largest_stylebox", 0)
	for state: String in ["normal", "hover", "pressed"]:
		var box: StyleBox = (
			EditorInterface.get_editor_theme().get_stylebox(state, "Button").duplicate()
		)
		box.set_content_margin_all(0.0)
		button.add_theme_stylebox_override(state, box)


func _point(is_on: bool) -> void:
	for card in get_parent().get_children():
		card._buttons.visible = is_on and card == self
		card._name.self_modulate.a = float(not card._buttons.visible)
	(pointed_at if is_on else left).emit()
