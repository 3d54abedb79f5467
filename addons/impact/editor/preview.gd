@tool
extends VBoxContainer
## Plays a recipe on a dummy, with a server that reaches only this viewport.

## The seconds since the play began, or -1 once it has ended.
signal advanced(seconds: float)

const Sticky := preload("sticky.gd")
# Not preloaded: in a fresh checkout, plugins start before pictures are imported.
const DUMMY := "res://addons/impact/editor/dummy.svg"
# The view's height in a recipe's pixels: less than a game's, because the inspector is small.
const VIEW_HEIGHT := 360.0
const DUMMY_HEIGHT := 88.0
# A looping recipe is faded out after this many seconds.
const LONGEST := 4.0

static var _texture: Texture2D
static var _sound := false

var server := ImpactServer.new()
var viewport := SubViewport.new()
var dummy := Sprite2D.new()

var _recipe: ImpactRecipe
var _camera := Camera2D.new()
var _delay := Timer.new()
var _play_id := 0
var _age := 0.0


func _init(recipe: ImpactRecipe = null) -> void:
	name = "Preview"
	_recipe = recipe
	var frame := SubViewportContainer.new()
	frame.stretch = true
	frame.custom_minimum_size.y = 190.0 * EditorInterface.get_editor_scale()
	frame.tooltip_text = "Click to replay."
	frame.gui_input.connect(_on_frame_input)
	viewport.disable_3d = true
	viewport.gui_disable_input = true
	viewport.size_changed.connect(_fit)
	server._confine_to(viewport)
	for part: Node in [_backdrop(), dummy, _camera, server]:
		viewport.add_child(part)
	frame.add_child(viewport)
	_delay.one_shot = true
	_delay.timeout.connect(replay)
	for part: Node in [Sticky.new(frame), _toolbar(), _delay]:
		add_child(part)


func _ready() -> void:
	_set_texture(_texture)


func _process(delta: float) -> void:
	# The editor draws a frame only when something asks for one.
	queue_redraw()
	_age += delta
	if _age > LONGEST:
		server._stop(_play_id, 0.5)
	set_process(server.is_playing(_play_id))
	advanced.emit(_age if is_processing() else -1.0)


## A dragged slider edits on every frame, so this waits for it to rest.
func replay_soon() -> void:
	if is_inside_tree():
		_delay.start(0.12)


func replay() -> void:
	server.stop_all()
	_age = 0.0
	var skipped: Array[String] = []
	if not _sound:
		skipped.append("ImpactSound")
	dummy.position = Vector2.ZERO
	var options := {amount = 42, direction = Vector2.RIGHT, skip = skipped}
	# An empty slot is a step of editing, and no mistake to warn of.
	var playable := ImpactRecipe.new()
	playable.effects = _recipe.effects.filter(_is_complete)
	_play_id = server._play(playable, dummy, options)
	set_process(true)


func _is_complete(effect: Resource) -> bool:
	return effect != null and not (effect is ImpactSound and effect.stream == null)


func _toolbar() -> Control:
	var bar := HBoxContainer.new()
	var again := Button.new()
	again.text = "Replay"
	again.pressed.connect(replay)
	var sound := CheckBox.new()
	sound.text = "Sound"
	sound.button_pressed = _sound
	sound.toggled.connect(_set_sound)
	var picker := EditorResourcePicker.new()
	picker.base_type = "Texture2D"
	picker.edited_resource = _texture
	picker.tooltip_text = "Drop a texture here to preview on it."
	picker.size_flags_horizontal = SIZE_EXPAND_FILL
	picker.resource_changed.connect(_set_texture)
	for part: Node in [again, sound, picker]:
		bar.add_child(part)
	return bar


# A grid, so that shake and zoom show.
func _backdrop() -> Node2D:
	var grid := Node2D.new()
	grid.draw.connect(
		func() -> void:
			grid.draw_rect(Rect2(-2400, -2400, 4800, 4800), Color("232638"))
			for at in range(-2400, 2400, 60):
				grid.draw_line(Vector2(at, -2400), Vector2(at, 2400), Color("323752"))
				grid.draw_line(Vector2(-2400, at), Vector2(2400, at), Color("323752"))
	)
	return grid


func _fit() -> void:
	_camera.zoom = Vector2.ONE * maxf(viewport.size.y, 1.0) / VIEW_HEIGHT
	_camera.position.y = -30.0


func _set_sound(on: bool) -> void:
	_sound = on
	replay()


func _set_texture(texture: Resource) -> void:
	_texture = texture as Texture2D
	dummy.texture = _texture if _texture else load(DUMMY)
	var height := maxf(dummy.texture.get_height(), 1.0)
	dummy.scale = Vector2.ONE * DUMMY_HEIGHT / height
	dummy.texture_filter = TEXTURE_FILTER_NEAREST if height <= 48.0 else TEXTURE_FILTER_LINEAR
	_fit()
	replay_soon()


func _on_frame_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		replay()
