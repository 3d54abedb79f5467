extends Node2D
## A thousand enemies under a rain of hits, and what that costs.

const HINT := "A / D or the slider: more or fewer hits"
const COUNT := 1000
const FIELD := Vector2(2200, 1080)

var rate := HSlider.new()

var _slimes: Array[Sprite2D] = []
var _figures := Ui.label("")
var _time := 0.0
# Smoothed, in milliseconds.
var _cost := 0.0


func _ready() -> void:
	var camera := Camera2D.new()
	camera.zoom = Vector2(0.5, 0.5)
	add_child(camera)
	add_child(Art.ground(FIELD * 1.5))
	for index in COUNT:
		var slime := Art.sprite(Art.SLIME)
		var cell := Vector2(index % 40 + randf() * 0.6, floorf(index / 40.0) + randf() * 0.6)
		slime.scale *= 0.62
		slime.position = (cell / Vector2(40, 25) - Vector2(0.5, 0.47)) * FIELD
		add_child(slime)
		_slimes.append(slime)
	rate.min_value = 1.0
	rate.max_value = 50.0
	rate.step = 0.0
	rate.value = 3.0
	rate.focus_mode = Control.FOCUS_NONE
	rate.custom_minimum_size.x = 330.0
	Ui.overlay(self, Ui.panel([_figures, rate]), Vector2(0, 46))


func _process(delta: float) -> void:
	_time += delta
	rate.value += Input.get_axis("left", "right") * delta * 20.0
	for index in COUNT:
		_slimes[index].offset.y = -18.0 * absf(sin(_time * 4.0 + index))
	var started := Time.get_ticks_usec()
	for hit in roundi(rate.value):
		Feel.play("crowd_hit", _slimes.pick_random(), {amount = randi_range(10, 99)})
	var calls := (Time.get_ticks_usec() - started) / 1000.0
	_cost = lerpf(_cost, calls + Performance.get_custom_monitor("Impact/Frame time (ms)"), 0.1)
	var stats := Impact.get_stats()
	var lines: PackedStringArray = [
		"%d enemies, %d hits a frame" % [COUNT, roundi(rate.value)],
		"%d numbers, %d sparks, %d rings" % [stats.numbers, stats.sparks, stats.rings],
		"Impact: %.2f ms a frame, at %d fps" % [_cost, Engine.get_frames_per_second()],
	]
	_figures.text = "\n".join(lines)
