@tool
extends Node2D
## Paints the cards' still pictures, one on each frame, with a preview that nobody sees.

## Emitted before a card's recipe is shown, so that the preview can be readied for that card.
signal posing(card: ImpactCard)

const ImpactCard := preload("card.gd")

var preview := ImpactCard.new_preview("Stills")

var _waiting: Array[ImpactCard] = []
# The card whose moment the preview is showing.
var _posed: ImpactCard


func _init() -> void:
	# A hidden viewport is not drawn, and a transparent one is.
	modulate.a = 0.0
	add_child(preview)


func _ready() -> void:
	RenderingServer.frame_post_draw.connect(_take)
	set_process(false)


func _process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	# The editor draws a frame only when something asks for one.
	queue_redraw()
	if is_instance_valid(_posed):
		return
	_waiting.assign(_waiting.filter(func(card: Variant) -> bool: return is_instance_valid(card)))
	_posed = _waiting.pop_front()
	if _posed:
		posing.emit(_posed)
		preview.recipe = _posed.playable(preview.stand_in.target)
		preview.end_scrubbing()
		preview.scrub(_posed.best_moment())
	else:
		preview.stop()
		set_process(false)


func paint(cards: Array[ImpactCard]) -> void:
	if is_instance_valid(_posed):
		_waiting.push_front(_posed)
	_posed = null
	var others := _waiting.filter(
		func(card: Variant) -> bool: return is_instance_valid(card) and card not in cards
	)
	_waiting.assign(cards + others)
	set_process(true)


func _take() -> void:
	if is_instance_valid(_posed) and is_visible_in_tree():
		_posed.set_still(preview.picture())
		_posed = null
