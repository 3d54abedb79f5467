@tool
extends SubViewportContainer
## Plays several recipes at once in one style, again and again, and after each edit of the style.

const ImpactStandIn := preload("stand_in.gd")
const RECIPES: Array[String] = ["heavy_hit", "slash", "explosion", "status", "heal", "enemy_death"]
const COLUMNS := 3
const SECONDS_A_ROUND := 1.6

var server := ImpactServer.new()
var viewport := SubViewport.new()

var _style: ImpactStyle
var _stand_in: ImpactStandIn
var _skipped: Array[String] = []
var _age := INF


func _init(style: ImpactStyle) -> void:
	name = "StylePreview"
	_style = style
	stretch = true
	custom_minimum_size.y = 200.0 * EditorInterface.get_editor_scale()
	viewport.gui_disable_input = true
	server._confine_to(viewport)
	viewport.add_child(server)
	add_child(viewport)
	var dummies := Node2D.new()
	for recipe in RECIPES:
		dummies.add_child(ImpactStandIn.sprite())
	_stand_in = ImpactStandIn.new(dummies)
	viewport.add_child(_stand_in)
	# Six shakes and stops at once would hide the drawing.
	for effect in ImpactServer._list_effects():
		if effect.family in ["Camera", "Time", "Screen", "Sound and rumble"]:
			_skipped.append(effect.type)
	resized.connect(_restart)
	style.changed.connect(_restart)


func _process(delta: float) -> void:
	if not is_visible_in_tree():
		return
	# The editor draws a frame only when something asks for one.
	queue_redraw()
	_age += delta
	if _age > SECONDS_A_ROUND:
		_age = 0.0
		_play()


func _restart() -> void:
	_age = INF


func _play() -> void:
	server._rewind(false)
	server.settings.flash_guard = false
	# The style lies over the project's, as it does on a target or in a play.
	var options := {amount = 42, direction = Vector2.RIGHT, skip = _skipped, style = _style}
	_stand_in.fit(size.y)
	var view := Vector2(size.aspect(), 1.0) * ImpactStandIn.game_size().y
	for index in RECIPES.size():
		var dummy: Node2D = _stand_in.target.get_child(index)
		var cell := Vector2(index % COLUMNS + 0.5, floori(float(index) / COLUMNS) + 0.7)
		dummy.position = view * (cell / Vector2(COLUMNS, 2.0) - Vector2(0.5, 0.5))
		if RECIPES[index] == "status":
			server._hold(RECIPES[index], dummy, options)
		else:
			ImpactServer._play(server, RECIPES[index], dummy, options)
