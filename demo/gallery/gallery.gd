extends Node2D
## Every recipe and effect, beside the line that plays it. A button runs the line that it shows.

const HINT := "Choose a line to play it. Click the dummy to play it again."
const LONGEST := 3.0

var buttons: Array[Button] = []

var _dummy := Node2D.new()
var _hero := Node2D.new()
var _coins := Node2D.new()
var _line := 'Impact.play("heavy_hit", dummy, hit)'
var _mono := SystemFont.new()


func _ready() -> void:
	var camera := Camera2D.new()
	camera.position.x = -280.0
	Art.dress(_dummy, Art.SLIME)
	Art.dress(_hero, Art.HERO)
	_hero.position.x = -190.0
	_dummy.add_child(Art.lamp(Vector2.ZERO))
	_dummy.add_child(preload("../cards/blast.tscn").instantiate())
	# These circle and the dummy paces, so that effects on time show.
	for index in 3:
		var coin := Art.sprite(Art.COIN)
		coin.position = Vector2.from_angle(index * TAU / 3.0) * 230.0
		_coins.add_child(coin)
	for part: Node in [Art.ground(Vector2(2400, 1200)), camera, _coins, _hero, _dummy]:
		add_child(part)
	var pacing := _dummy.create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	for y: float in [70.0, -70.0]:
		pacing.tween_property(_dummy, "position:y", y, 1.1)
	Ui.overlay(self, _list(), Vector2(0, 46))
	buttons[0].grab_focus()


func _process(delta: float) -> void:
	_coins.rotation += delta * 1.5


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("attack"):
		_run(_line)


func _list() -> Control:
	_mono.font_names = ["monospace"]
	var rows := GridContainer.new()
	rows.columns = 2
	rows.add_theme_constant_override("h_separation", 12)
	for recipe in Impact.get_recipe_names():
		_add_row(rows, recipe, 'Impact.play("%s", dummy, hit)' % recipe)
	for effect in effect_classes():
		var file := saved_example(effect)
		var made := 'load("%s")' % file if file else effect + ".new()"
		_add_row(rows, effect.trim_prefix("Impact"), "Impact.play(%s, dummy, hit)" % made)
	var scroll := ScrollContainer.new()
	scroll.custom_minimum_size = Vector2(560, 538)
	scroll.follow_focus = true
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(rows)
	return Ui.panel([_code("var hit := {amount = 42, source = hero}"), scroll])


## Some effects do nothing until they are given something to play. Empty for the others.
static func saved_example(effect: String) -> String:
	var file := "gallery/%s.tres" % effect.trim_prefix("Impact").to_snake_case()
	return file if ResourceLoader.exists("res://" + file) else ""


static func effect_classes() -> Array[String]:
	var names: Array[String] = []
	for type in ClassDB.get_inheriters_from_class("Resource"):
		if ClassDB.class_has_method(type, "get_max_per_frame") and type != "ImpactCustomEffect":
			names.append(type)
	names.sort()
	names.append("HopEffect")
	return names


func _add_row(rows: GridContainer, title: String, line: String) -> void:
	var button := Button.new()
	button.text = title
	button.pressed.connect(_run.bind(line))
	buttons.append(button)
	rows.add_child(button)
	rows.add_child(_code(line))


func _code(line: String) -> Label:
	var label := Ui.label(line, 13)
	label.add_theme_font_override("font", _mono)
	return label


func _run(line: String) -> void:
	_line = line
	if not Feel.enabled:
		return
	var script := GDScript.new()
	script.source_code = "static func run(dummy: Node2D, hit: Dictionary) -> int: return " + line
	script.reload()
	var id: int = script.call("run", _dummy, {amount = 42, source = _hero})
	# An earthquake and a heartbeat go on until they are stopped.
	get_tree().create_timer(LONGEST, false).timeout.connect(Impact.stop.bind(id, 0.6))
