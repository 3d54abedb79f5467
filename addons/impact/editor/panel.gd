@tool
extends VBoxContainer
## The editor's Impact panel. It shows the library of recipes, or one recipe to tune.

const ImpactLibrary := preload("library/library.gd")
const NewRecipe := preload("new_recipe.gd")
const Parts := preload("parts.gd")
const StylePicker := preload("style_picker.gd")
const ImpactTargetPicker := preload("target_picker.gd")
const ImpactTuner := preload("tuner.gd")

var tuner: ImpactTuner

var _library: ImpactLibrary
var _targets := ImpactTargetPicker.new()
var _styles := StylePicker.new()
var _dialog := NewRecipe.new()
var _back := Parts.button("AllRecipes", "All recipes", open.bind(null), "Back to the library.")


func _init() -> void:
	name = "ImpactPanel"
	custom_minimum_size.y = 290.0 * EditorInterface.get_editor_scale()
	tuner = ImpactTuner.new(_targets)
	_library = ImpactLibrary.new(_targets)
	var new_recipe := Parts.button("NewRecipe", "New recipe", _dialog.ask)
	var bar := Parts.row([_back, _library.search, new_recipe, _targets, _styles, _library.keep])
	_targets.size_flags_horizontal = SIZE_EXPAND_FILL
	for part: Node in [bar, tuner, _library, _dialog]:
		add_child(part)
	_styles.chosen.connect(_library.set_style)
	_styles.chosen.connect(tuner.set_style)
	_styles.get_popup().about_to_popup.connect(_list_styles)


func _ready() -> void:
	_back.icon = get_theme_icon("Back", "EditorIcons")
	open(null)


## Shows this recipe's timeline, or with null the library.
func open(recipe: ImpactRecipe) -> void:
	for part: Control in [_library, _library.search, _library.keep]:
		part.visible = not recipe
	_back.visible = recipe != null
	tuner.visible = recipe != null
	tuner.open(recipe)


func _list_styles() -> void:
	_styles.offer(ImpactServer._list_names(true), _library.style)
