extends "bench.gd"
## The 3D crowd: 500 meshes and 25 hits a frame.

const Baseline3D := preload("baseline_3d.gd")

var _camera_3d := Camera3D.new()


func _add_crowd() -> void:
	_hits = 25
	var mesh := BoxMesh.new()
	mesh.material = StandardMaterial3D.new()
	mesh.material.albedo_color = Color.CRIMSON
	for index in 500:
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		instance.position = Vector3(randf() * 60.0 - 30.0, 0.0, randf() * 40.0 - 24.0)
		add_child(instance)
		_targets.append(instance)
	_camera_3d.position = Vector3(0, 24, 20)
	_camera_3d.rotation.x = -0.9
	add_child(_camera_3d)


func _make_baseline() -> Node:
	var baseline := Baseline3D.new()
	baseline.camera = _camera_3d
	return baseline


func _reset(target: Node) -> void:
	target.scale = Vector3.ONE
	target.material_overlay = null


func _measure_calls() -> void:
	pass


func _measure_glyphs() -> void:
	pass
