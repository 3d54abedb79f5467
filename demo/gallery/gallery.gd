extends Node2D
## Every recipe and effect, beside the line that plays it. A button runs the line that it shows.

const HINT := "Choose a line to play it. Click the dummy to play it again."
const LONGEST := 3.0

var buttons: Array[Button] = []

var _stage := Stage.new()
var _coins := Node2D.new()
var _title := "heavy_hit"
var _playing := 0
var _mono := SystemFont.new()


func _ready() -> void:
	var camera := Camera2D.new()
	camera.position.x = -280.0
	_stage.prepare(_title)
	# These circle, so that effects on time show.
	for index in 3:
		var coin := Art.sprite(Art.COIN)
		coin.position = Vector2.from_angle(index * TAU / 3.0) * 230.0
		_coins.add_child(coin)
	for part: Node in [Art.ground(Vector2(2400, 1200)), camera, _coins, _stage]:
		add_child(part)
	Ui.overlay(self, _list(), Vector2(0, 46))
	buttons[0].grab_focus()


func _process(delta: float) -> void:
	_coins.rotation += delta * 1.5


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("attack"):
		_run(_title)


func _list() -> Control:
	_mono.font_names = ["monospace"]
	var rows := GridContainer.new()
	rows.columns = 2
	rows.add_theme_constant_override("h_separation", 12)
	for recipe in Impact.get_recipe_names():
		_add_row(rows, recipe)
	for effect in Stage.effect_classes():
		_add_row(rows, effect)
	_add_row(rows, "HopEffect")
	var scroll := ScrollContainer.new()
	scroll.custom_minimum_size = Vector2(560, 538)
	scroll.follow_focus = true
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(rows)
	return Ui.panel([_code("var hit := {amount = 42, source = hero}"), scroll])


func _add_row(rows: GridContainer, title: String) -> void:
	var button := Button.new()
	button.text = title.trim_prefix("Impact")
	button.pressed.connect(_run.bind(title))
	buttons.append(button)
	rows.add_child(button)
	rows.add_child(_code(Stage.line(title)))


func _code(line: String) -> Label:
	var label := Ui.label(line, 13)
	label.add_theme_font_override("font", _mono)
	return label


func _run(title: String) -> void:
	_title = title
	Impact.stop(_playing, 0.1)
	_playing = _stage.play(title)
	# Holds and loops go on until they are stopped.
	get_tree().create_timer(LONGEST, false).timeout.connect(Impact.stop.bind(_playing, 0.6))
