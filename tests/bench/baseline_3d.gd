extends Node3D
## The 3D crowd's work in typed GDScript with no shaders: one pass, one _draw, and a MultiMesh each
## for the sparks and the rings.
##
## Each kind has one lifetime, so the oldest are at the front and leave by one slice.

const SPARKS := 12
const FLASH_LEVELS := 9

var camera: Camera3D

var _now := 0.0
var _trauma := 0.0
var _noise := FastNoiseLite.new()
var _hit_at: Dictionary[MeshInstance3D, float] = {}
var _flashes: Array[Material] = []
var _lines: Dictionary[int, TextLine] = {}
# Each of these is a point and the time of birth.
var _numbers := PackedVector4Array()
var _rings := PackedVector4Array()
var _bursts := PackedVector4Array()
var _number_lines: Array[TextLine] = []
var _velocities := PackedVector3Array()
var _places := PackedVector2Array()
var _canvas := Node2D.new()
var _spark_mesh := _add_batch(QuadMesh.new(), 8192)
var _ring_mesh := _add_batch(TorusMesh.new(), 512)


func _ready() -> void:
	for level in FLASH_LEVELS:
		_flashes.append(_unshaded(Color(1, 1, 1, 1.0 - float(level) / FLASH_LEVELS)))
	_canvas.draw.connect(_draw_numbers)
	add_child(_canvas)


func _process(delta: float) -> void:
	_now += delta
	_trauma = maxf(_trauma - 1.5 * delta, 0.0)
	camera.h_offset = _noise.get_noise_1d(_now * 900.0) * _trauma * _trauma
	camera.v_offset = _noise.get_noise_1d(-_now * 900.0) * _trauma * _trauma
	for target: MeshInstance3D in _hit_at.keys():
		var age := _now - _hit_at[target]
		var left := maxf(1.0 - age / 0.25, 0.0)
		var squash := 1.0 + 0.15 * left * left * cos(age * 31.0)
		var level := int(age / 0.15 * FLASH_LEVELS)
		target.scale = Vector3(squash, 1.0 / (squash * squash), squash)
		if level <= FLASH_LEVELS:
			target.material_overlay = _flashes[level] if level < FLASH_LEVELS else null
		if left == 0.0:
			_hit_at.erase(target)
	var over := _count_over(_numbers, 0.8)
	_numbers = _numbers.slice(over)
	_number_lines = _number_lines.slice(over)
	_rings = _rings.slice(_count_over(_rings, 0.3))
	over = _count_over(_bursts, 0.4)
	_bursts = _bursts.slice(over)
	_velocities = _velocities.slice(over * SPARKS)
	_move_particles()
	_canvas.queue_redraw()


func hit(target: MeshInstance3D, amount: int) -> void:
	var birth := Vector4(target.position.x, target.position.y, target.position.z, _now)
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
		var way := Vector3(randf() - 0.5, randf() - 0.5, randf() - 0.5).normalized()
		_velocities.append(way * randf_range(5.6, 16.0))


func get_stats() -> Dictionary:
	return {numbers = _numbers.size(), sparks = _velocities.size(), rings = _rings.size()}


func _move_particles() -> void:
	var facing := camera.global_basis
	var lying := facing * Basis(Vector3.RIGHT, PI / 2.0)
	var index := 0
	for ring in _rings:
		var size := Vector3.ONE * (0.5 + 1.1 * (_now - ring.w) / 0.3)
		var placed := Transform3D(lying.scaled(size), Vector3(ring.x, ring.y, ring.z))
		_ring_mesh.set_instance_transform(index, placed)
		index += 1
	_ring_mesh.visible_instance_count = index
	index = 0
	for burst in _bursts:
		var age := _now - burst.w
		var origin := Vector3(burst.x, burst.y - 5.0 * age * age, burst.z)
		var head := (1.0 - exp(-6.0 * age)) / 6.0
		var shape := facing.scaled(Vector3.ONE * 0.12 * (1.0 - age / 0.4))
		for spark in SPARKS:
			var placed := Transform3D(shape, origin + _velocities[index] * head)
			_spark_mesh.set_instance_transform(index, placed)
			index += 1
	_spark_mesh.visible_instance_count = index


func _draw_numbers() -> void:
	var item := _canvas.get_canvas_item()
	_places.resize(_numbers.size())
	for at in _numbers.size():
		var number := _numbers[at]
		var t := (_now - number.w) / 0.8
		var point := Vector3(number.x, number.y + 0.5, number.z)
		_places[at] = camera.unproject_position(point) + Vector2(0, -40.0 * t)
		_number_lines[at].draw_outline(item, _places[at], 6, Color(0, 0, 0, 1.0 - t * t))
	for at in _numbers.size():
		var t := (_now - _numbers[at].w) / 0.8
		_number_lines[at].draw(item, _places[at], Color(1, 1, 1, 1.0 - t * t))


func _add_batch(mesh: PrimitiveMesh, capacity: int) -> MultiMesh:
	if mesh is TorusMesh:
		mesh.inner_radius = 0.9
		mesh.rings = 12
		mesh.ring_segments = 3
	mesh.material = _unshaded(Color.GOLD)
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = MultiMesh.new()
	instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	instance.multimesh.mesh = mesh
	instance.multimesh.custom_aabb = AABB(Vector3.ONE * -99.0, Vector3.ONE * 198.0)
	instance.multimesh.instance_count = capacity
	add_child(instance)
	return instance.multimesh


func _unshaded(color: Color) -> Material:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = color
	return material


func _count_over(births: PackedVector4Array, lifetime: float) -> int:
	var count := 0
	while count < births.size() and _now - births[count].w > lifetime - 1e-4:
		count += 1
	return count
