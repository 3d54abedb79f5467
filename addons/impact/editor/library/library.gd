@tool
extends VBoxContainer
## The panel's gallery of all recipes. The card under the pointer plays.

const ImpactCard := preload("card.gd")
const Parts := preload("../parts.gd")
const ImpactPreview := preload("../preview.gd")
const ImpactStandIn := preload("../stand_in.gd")
const Stills := preload("stills.gd")
const ImpactTargetPicker := preload("../target_picker.gd")
const Uses := preload("uses.gd")
const HINT := "Point at a recipe to play it and to get its buttons."
## The commonest recipes come first, after the project's own.
const FIRST: Array[String] = [
	"light_hit", "heavy_hit", "critical_hit", "slash", "punch", "shoot", "explosion", "enemy_death"
]

## These two are for the panel's bar.
var search := LineEdit.new()
var keep := Parts.button("KeepStyle", "Make default style", _keep_style)
## The chosen style's name, or "" for the project's.
var style := ""

var _targets: ImpactTargetPicker
var _cards := HFlowContainer.new()
var _status := Label.new()
var _stills := Stills.new()
var _live := ImpactCard.new_preview("Live")
var _playing: ImpactCard
# Whether the pictures are of another target or style. They are made again only while in view.
var _is_stale := true


func _init(targets: ImpactTargetPicker) -> void:
	name = "Library"
	_targets = targets
	size_flags_vertical = SIZE_EXPAND_FILL
	search.name = "Search"
	search.placeholder_text = "Search"
	search.clear_button_enabled = true
	search.custom_minimum_size.x = 150.0 * EditorInterface.get_editor_scale()
	search.text_changed.connect(_filter.unbind(1))
	keep.tooltip_text = "Makes the chosen style the project's: the project setting impact/style."
	keep.disabled = true
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	scroll.add_child(_cards)
	_cards.size_flags_horizontal = SIZE_EXPAND_FILL
	_status.name = "Status"
	_status.text = HINT
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_live.advanced.connect(_on_advanced)
	_live.hide()
	for part: Node in [scroll, _status, _stills]:
		add_child(part)
	_stills.add_child(_live)
	_stills.posing.connect(_stage.bind(_stills.preview))
	targets.changed.connect(_redo)


func _ready() -> void:
	search.right_icon = get_theme_icon("Search", "EditorIcons")
	visibility_changed.connect(_refresh)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_refresh)


func _can_drop_data(at: Vector2, dragged: Variant) -> bool:
	return _targets.can_take(at, dragged)


func _drop_data(at: Vector2, dragged: Variant) -> void:
	_targets.take(at, dragged)


func set_style(chosen: String) -> void:
	style = chosen
	keep.disabled = style.is_empty()
	_redo()


func _redo() -> void:
	_is_stale = true
	_refresh()


## Brings the cards in step with the files, the target and the style.
func _refresh() -> void:
	_stop()
	# While the editor imports, the dummy's picture and the sounds may be missing.
	if not is_visible_in_tree() or EditorInterface.get_resource_filesystem().is_scanning():
		_is_stale = true
		return
	var cards := _list_cards()
	if _is_stale:
		for preview: ImpactPreview in [_live, _stills.preview]:
			preview.style = style
			preview.show_on(_targets.make_target())
	_stills.paint(
		cards.filter(func(card: ImpactCard) -> bool: return _is_stale or not card.has_still())
	)
	_is_stale = false
	_filter()


## Gives each recipe a card, and returns the cards in their order.
func _list_cards() -> Array[ImpactCard]:
	var old := {}
	for card: ImpactCard in _cards.get_children():
		old[card.recipe] = card
	var cards: Array[ImpactCard] = []
	for title in _live.server.get_recipe_names():
		var recipe := _live.server.get_recipe(title) as ImpactRecipe
		if recipe:
			cards.append(
				(
					old[recipe]
					if recipe in old and old[recipe].title == title
					else _new_card(title, recipe)
				)
			)
	for card: ImpactCard in old.values():
		if card not in cards:
			card.free()
	cards.sort_custom(
		func(one: ImpactCard, other: ImpactCard) -> bool: return _rank(one) < _rank(other)
	)
	for card in cards:
		_cards.move_child(card, -1)
	return cards


func _rank(card: ImpactCard) -> Array:
	var place := FIRST.find(card.title) if card.title in FIRST else FIRST.size()
	return [int(not card.is_own), place, card.title]


func _new_card(title: String, recipe: ImpactRecipe) -> ImpactCard:
	var card := ImpactCard.new(title, recipe)
	card.pointed_at.connect(_play.bind(card))
	card.left.connect(_stop)
	card.code_wanted.connect(func() -> void: _status.text = Uses.copy_code(card, style))
	card.player_wanted.connect(func() -> void: _status.text = Uses.add_player(card, style))
	card.tuning_wanted.connect(func() -> void: Uses.tune(recipe))
	card.set_drag_forwarding(Callable(), _can_drop_data, _drop_data)
	_cards.add_child(card)
	return card


func _filter() -> void:
	var words := search.text.to_lower().split(" ", false)
	var is_any_shown := false
	for card: ImpactCard in _cards.get_children():
		card.visible = Array(words).all(card.matches)
		is_any_shown = is_any_shown or card.visible
	_status.text = HINT + " " + _targets.advice()
	if not is_any_shown:
		_status.text = "No recipe has that in its name, its use or its effects."


func _play(card: ImpactCard) -> void:
	if not _live.stand_in or card == _playing:
		return
	_playing = card
	_live.stop()
	_stage(card, _live)
	_live.show()
	card.host(_live)
	_live.recipe = card.playable(_live.stand_in.target)
	_live.replay()
	_status.text = card.describe()


## Readies a preview for a card. A recipe for UI plays on a button instead of a dummy.
func _stage(card: ImpactCard, preview: ImpactPreview) -> void:
	if _targets.is_dummy() and card.is_for_ui() != (preview.stand_in.target is Button):
		preview.show_on(ImpactStandIn.button() if card.is_for_ui() else _targets.make_target())
	card.frame(preview)


func _stop() -> void:
	_playing = null
	if _live.get_parent() != _stills:
		_live.stop()
		_live.hide()
		_live.reparent(_stills, false)


## Plays again when the play has ended, or has only a mark left to show.
func _on_advanced(seconds: float) -> void:
	if _playing and seconds > _playing.seconds_shown():
		_live.replay()
	elif _playing and seconds < 0.0:
		get_tree().create_timer(0.4).timeout.connect(_replay_if_idle)


func _replay_if_idle() -> void:
	if _playing and not _live.is_processing():
		_live.replay()


func _keep_style() -> void:
	_status.text = Uses.keep_style(style)
