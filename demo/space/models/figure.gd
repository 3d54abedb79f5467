class_name Figure
extends Node3D
## A skinned character that faces -z, walks and swings. A subclass gives it its shapes.

# Each bone's parent, and where it is.
const BONES: Dictionary[String, Array] = {
	hips = ["", Vector3(0, 0.55, 0)],
	chest = ["hips", Vector3(0, 0.65, 0)],
	cape = ["chest", Vector3(0, 1.12, 0.2)],
	left_arm = ["chest", Vector3(-0.36, 1.05, 0)],
	right_arm = ["chest", Vector3(0.36, 1.05, 0)],
	hand = ["right_arm", Vector3(0.4, 0.62, 0)],
	left_leg = ["hips", Vector3(-0.15, 0.55, 0)],
	right_leg = ["hips", Vector3(0.15, 0.55, 0)],
}
const SWING_TIME := 0.42

static var _meshes: Dictionary[Script, Mesh] = {}

## What is added to this is held in the right hand, and points along -z.
var hand := BoneAttachment3D.new()
## From 0 to 1 as the left arm comes up in front.
var guard := 0.0
## From 0 to 1 as the weapon is drawn back.
var wind_up := 0.0

var _skeleton := Skeleton3D.new()
var _stride := 0.0
var _since_swing := SWING_TIME
var _swing_side := 1.0


func _init() -> void:
	for bone in BONES:
		var index := _skeleton.add_bone(bone)
		var parent: String = BONES[bone][0]
		var start: Vector3 = BONES[parent][1] if parent else Vector3.ZERO
		_skeleton.set_bone_parent(index, _skeleton.find_bone(parent))
		_skeleton.set_bone_rest(index, Transform3D(Basis(), BONES[bone][1] - start))
	_skeleton.reset_bone_poses()
	if get_script() not in _meshes:
		var model := Model.new()
		_build(model)
		_meshes[get_script()] = model.to_mesh()
	var body := MeshInstance3D.new()
	body.mesh = _meshes[get_script()]
	body.skeleton = ^".."
	hand.bone_name = "hand"
	_skeleton.add_child(body)
	_skeleton.add_child(hand)
	add_child(_skeleton)
	animate(0.0, 0.0)


## [param side] is 1 for a swing from the right, and -1 for one from the left.
func swing(side: float) -> void:
	_since_swing = 0.0
	_swing_side = side


## [param pace] is 0 for standing, 1 for walking, and more for running.
func animate(delta: float, pace: float) -> void:
	_stride += delta * 10.0 * maxf(pace, 1.0)
	_since_swing += delta
	var step := sin(_stride) * 0.7 * minf(pace, 1.2)
	var reach := 1.0 - smoothstep(0.28, SWING_TIME, _since_swing)
	var sweep := lerpf(-1.0, 1.0, smoothstep(0.0, 0.16, _since_swing)) * _swing_side
	var carried := Vector3(0.45 + step * 0.4 + wind_up * 2.2, -0.4, 0.15)
	var swung := Vector3(1.55 - 0.4 * sweep * _swing_side, 1.3 * sweep, 0)
	var angles: Dictionary[String, Vector3] = {
		chest = Vector3(0.25 * wind_up - 0.14 * pace - 0.15 * reach, 0.55 * sweep * reach, 0),
		cape = Vector3(-0.15 - 0.4 * pace - 0.35 * reach + 0.1 * step, 0, 0),
		left_arm = Vector3(0.2 - step * 0.6, 0, -0.2).lerp(Vector3(1.2, -1.3, 0), guard),
		right_arm = carried.lerp(swung, reach),
		hand = Vector3(lerpf(0.4, -1.45, reach), 0, 0),
		left_leg = Vector3(step + 0.45 * reach, 0, -0.06),
		right_leg = Vector3(-step - 0.45 * reach, 0, 0.06),
	}
	for bone in angles:
		var turn := Quaternion.from_euler(angles[bone])
		_skeleton.set_bone_pose_rotation(_skeleton.find_bone(bone), turn)
	_skeleton.position.y = absf(step) * 0.08 - 0.04 * reach


func _build(_model: Model) -> void:
	pass


func _bind(model: Model, bone: String) -> void:
	model.bind(_skeleton.find_bone(bone))
