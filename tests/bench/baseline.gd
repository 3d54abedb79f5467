extends Node2D
## The crowd's work in typed GDScript with no shaders: one pass, one _draw, packed arrays.
##
## Each kind has one lifetime, so the oldest are at the front and leave by one slice.

const SPARKS := 12

var camera: Camera2D

var _now := 0.0
var _trauma := 0.0
var _noise := FastNoiseLite.new()
var _hit_at: Dictionary[Sprite2D, float] = {}
var _lines: Dictionary[int, TextLine] = {}
# Each of these is x, y and the time of birth.
var _numbers := PackedVector3Array()
var _rings := PackedVector3Array()
var _bursts := PackedVector3Array()
var _number_lines: Array[TextLine] = []
var _velocities := PackedVector2Array()
var _points := PackedVector2Array()
var _colors := PackedColorArray()


func _process(delta: float) -> void:
	_now += delta
	_trauma = maxf(_trauma - 1.5 * delta, 0.0)
	var way := Vector2(_noise.get_noise_1d(_now * 900.0), _noise.get_noise_1d(-_now * 900.0))
	camera.offset = way * _trauma * _trauma * 40.0
	for target: Sprite2D in _hit_at.keys():
		var age := _now - _hit_at[target]
		var left := maxf(1.0 - age / 0.25, 0.0)
		var squash := 1.0 + 0.3 * left * left * cos(age * 31.0)
		var light := 1.0 + 4.0 * maxf(1.0 - age / 0.15, 0.0)
		target.scale = Vector2(squash, 1.0 / squash)
		target.modulate = Color(light, light, light)
		if left == 0.0:
			_hit_at.erase(target)
	var over := _count_over(_numbers, 0.8)
	_numbers = _numbers.slice(over)
	_number_lines = _number_lines.slice(over)
	_rings = _rings.slice(_count_over(_rings, 0.3))
	over = _count_over(_bursts, 0.4)
	_bursts = _bursts.slice(over)
	_velocities = _velocities.slice(over * SPARKS)
	queue_redraw()


func _draw() -> void:
	for ring in _rings:
		var t := (_now - ring.z) / 0.3
		draw_arc(
			Vector2(ring.x, ring.y), 24.0 + 56.0 * t, 0.0, TAU, 24, Color.GOLD, 10.0 * (1.0 - t)
		)
	_points.resize(_velocities.size() * 2)
	_colors.resize(_velocities.size())
	var index := 0
	for burst in _bursts:
		var age := _now - burst.z
		var slowed := exp(-6.0 * age)
		var origin := Vector2(burst.x, burst.y + 250.0 * age * age)
		var head := (1.0 - slowed) / 6.0
		var tail := head - 0.045 * slowed
		var color := Color.GOLD.lerp(Color.ORANGE_RED, age / 0.4)
		for spark in SPARKS:
			var velocity := _velocities[index]
			_points[index * 2] = origin + velocity * head
			_points[index * 2 + 1] = origin + velocity * tail
			_colors[index] = color
			index += 1
	if index > 0:
		draw_multiline_colors(_points, _colors, 3.0)
	var item := get_canvas_item()
	for outline: bool in [true, false]:
		for at in _numbers.size():
			var number := _numbers[at]
			var t := (_now - number.z) / 0.8
			var place := Vector2(number.x, number.y - 40.0 * t)
			if outline:
				_number_lines[at].draw_outline(item, place, 6, Color(0, 0, 0, 1.0 - t * t))
			else:
				_number_lines[at].draw(item, place, Color(1, 1, 1, 1.0 - t * t))


func hit(target: Sprite2D, amount: int) -> void:
	var birth := Vector3(target.position.x, target.position.y, _now)
	_trauma = minf(_trauma + 0.5, 1.0)
	_hit_at[target] = _now
	if not _lines.has(amount):
		_lines[amount] = TextLine.new()
		_lines[amount].add_string(str(amount), ThemeDB.fallback_font, 28)
	_number_lines.append(_lines[amount])
	_numbers.append(birth)
	_rings.append(birth)
	_bursts.append(birth)
	for spark in SPARKS:
		_velocities.append(Vector2.from_angle(randf() * TAU) * randf_range(280.0, 800.0))


func get_stats() -> Dictionary:
	return {numbers = _numbers.size(), sparks = _velocities.size(), rings = _rings.size()}


func _count_over(births: PackedVector3Array, lifetime: float) -> int:
	var count := 0
	while count < births.size() and _now - births[count].z > lifetime - 1e-4:
		count += 1
	return count
