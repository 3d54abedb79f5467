@tool
extends Control
## Plays a recipe on a stand-in, with a server that reaches only this viewport.

## The seconds since the play began, or -1 once it has ended.
signal advanced(seconds: float)

const ImpactStandIn := preload("stand_in.gd")
# A looping recipe is faded out after this many seconds.
const LONGEST := 4.0
const STEP := 1.0 / 60.0
# "Many hits" plays this many times: on every third step for two seconds.
const MANY := 40
const BETWEEN_MANY := 3.0 * STEP

var server := ImpactServer.new()
var viewport := SubViewport.new()
var stand_in: ImpactStandIn
## The ImpactRecipe to play, or null.
var recipe: Resource
## The style of the plays, which lies over the project's. Empty is none.
var style := ""
var has_sound := false
var has_many_hits := false
## How far the target stands below the middle, in heights of the preview, to leave room for numbers.
var headroom := 0.0
## The zoom factor. At 1, the preview shows the full height of the game's view.
var magnification := 2.0:
	set(factor):
		magnification = factor
		_fit()

var _frame := SubViewportContainer.new()
var _ids: Array[int] = []
var _is_held := false
var _is_scrubbed := false
var _age := 0.0
# The value of _age when the held play was last released.
var _released_at := 0.0


func _init() -> void:
	name = "Preview"
	clip_contents = true
	tooltip_text = "Click to replay."
	resized.connect(_fit)
	_frame.stretch = true
	_frame.mouse_filter = MOUSE_FILTER_IGNORE
	viewport.own_world_3d = true
	viewport.gui_disable_input = true
	server._confine_to(viewport)
	viewport.add_child(server)
	_frame.add_child(viewport)
	add_child(_frame)


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	# The editor draws a frame only when something asks for one.
	queue_redraw()
	_age += delta
	_play_what_is_due()
	if not _is_held and _age > _released_at + LONGEST:
		for id in _ids:
			server._stop(id, 0.5)
	set_process(_ids.size() < _count() or _ids.any(server.is_playing))
	advanced.emit(_age if is_processing() else -1.0)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		replay()


func show_on(target: Node) -> void:
	stop()
	# The new camera is made before the old one is freed. Inside _process, Godot does not make a
	# camera current if it has the address of a node that was just freed.
	var next := ImpactStandIn.new(target)
	if stand_in:
		stand_in.free()
	stand_in = next
	var filter: int = ProjectSettings.get_setting(
		"rendering/textures/canvas_textures/default_texture_filter"
	)
	viewport.canvas_item_default_texture_filter = filter as Viewport.DefaultCanvasItemTextureFilter
	viewport.add_child(stand_in)
	_fit()


func replay() -> void:
	_restart(false)
	set_process(recipe != null)


func stop() -> void:
	server._rewind(false)
	_ids.clear()
	set_process(false)
	advanced.emit(-1.0)


## With true, plays the recipe as a held play. With false, releases that play.
func set_held(is_held: bool) -> void:
	_is_held = is_held
	if is_held or _is_scrubbed:
		replay()
	else:
		_released_at = _age
		_ids.map(server.release)


## Shows the play as it is after this many seconds, and keeps it there.
func scrub(seconds: float) -> void:
	set_process(false)
	if not _is_scrubbed or seconds < _age:
		_restart(true)
		server._step(STEP)
	while _age + STEP / 2.0 < seconds:
		_age += STEP
		_play_what_is_due()
		server._step(STEP)
	queue_redraw()
	advanced.emit(_age)


## The part of the viewport that is in view.
func picture() -> Image:
	return viewport.get_texture().get_image().get_region(Rect2i(-_frame.position, size))


## Makes the next refresh play from the start.
func end_scrubbing() -> void:
	_is_scrubbed = false


## Shows the edited recipe: from the start, or at the scrubbed time.
func refresh() -> void:
	if _is_scrubbed:
		_is_scrubbed = false
		scrub(_age)
	else:
		replay()


func _restart(is_scrubbed: bool) -> void:
	server._rewind(is_scrubbed)
	_is_scrubbed = is_scrubbed
	_age = 0.0
	_released_at = 0.0
	_ids.clear()
	_play_what_is_due()


func _count() -> int:
	return MANY if has_many_hits and not _is_held else 1


func _play_what_is_due() -> void:
	while recipe and _ids.size() < mini(floori(_age / BETWEEN_MANY) + 1, _count()):
		var skipped: Array[String] = []
		if _is_scrubbed or not has_sound:
			skipped = ["ImpactSound", "ImpactDuck"]
		var options := {amount = 42, direction = stand_in.blow(), skip = skipped, style = style}
		if _is_held:
			_ids.append(server._hold(recipe, stand_in.target, options))
		else:
			_ids.append(ImpactServer._play(server, recipe, stand_in.target, options))


## Sizes the viewport for the magnification, and centres it.
func _fit() -> void:
	var game := ImpactStandIn.game_size()
	var height := size.y * magnification
	# Screen effects reach as far as they do in the game's window.
	_frame.size = Vector2(maxf(height * game.aspect(), size.x), height).round()
	_frame.position = ((size - _frame.size) / 2.0 + Vector2(0.0, size.y * headroom)).round()
	if stand_in:
		stand_in.fit(_frame.size.y)
