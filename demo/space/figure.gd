class_name Figure
extends Node3D
## A skinned character, 1.8 m tall, that faces -z and walks. Its mesh is made of simple shapes.

# Each bone's parent, and where it is.
const BONES: Dictionary[String, Array] = {
	hips = ["", Vector3(0, 0.8, 0)],
	chest = ["hips", Vector3(0, 0.9, 0)],
	left_arm = ["chest", Vector3(-0.37, 1.3, 0)],
	right_arm = ["chest", Vector3(0.37, 1.3, 0)],
	left_leg = ["hips", Vector3(-0.14, 0.8, 0)],
	right_leg = ["hips", Vector3(0.14, 0.8, 0)],
}

static var _meshes: Dictionary[Color, Mesh] = {}

## What is added to this is held in the right hand.
var hand := BoneAttachment3D.new()
## From 1 to 0 over a swing of the right arm.
var swing := 0.0

var _skeleton := Skeleton3D.new()
var _stride := 0.0


func _init(color: Color) -> void:
	for bone in BONES:
		var index := _skeleton.add_bone(bone)
		var parent: String = BONES[bone][0]
		var start: Vector3 = BONES[parent][1] if parent else Vector3.ZERO
		_skeleton.set_bone_parent(index, _skeleton.find_bone(parent))
		_skeleton.set_bone_rest(index, Transform3D(Basis(), BONES[bone][1] - start))
	_skeleton.reset_bone_poses()
	if color not in _meshes:
		_meshes[color] = _build(color)
	var body := MeshInstance3D.new()
	body.mesh = _meshes[color]
	body.skeleton = ^".."
	hand.bone_name = "right_arm"
	_skeleton.add_child(body)
	_skeleton.add_child(hand)
	add_child(_skeleton)


## [param pace] is 0 for standing and 1 for walking.
func animate(delta: float, pace: float) -> void:
	_stride += delta * 9.0
	swing = maxf(swing - delta * 4.0, 0.0)
	var step := sin(_stride) * 0.7 * pace
	var angles: Dictionary[String, float] = {
		chest = -0.12 * pace - 0.3 * swing,
		left_arm = -step,
		right_arm = lerpf(step * 0.5 + 0.3, 2.2 * swing, minf(swing * 4.0, 1.0)),
		left_leg = step,
		right_leg = -step,
	}
	for bone in angles:
		var turn := Quaternion(Vector3.RIGHT, angles[bone])
		_skeleton.set_bone_pose_rotation(_skeleton.find_bone(bone), turn)


func _build(color: Color) -> Mesh:
	var tool := SurfaceTool.new()
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	tool.set_material(material)
	_add(tool, "chest", Vector3(0, 1.08, 0), Vector2(0.27, 0.76), color)
	_add(tool, "chest", Vector3(0, 1.6, 0), Vector2(0.21, 0.42), color.lightened(0.35))
	for side: float in [-1.0, 1.0]:
		var half := "left_" if side < 0.0 else "right_"
		var dark := color.darkened(0.35)
		_add(tool, half + "arm", Vector3(0.37 * side, 1.05, 0), Vector2(0.09, 0.66), dark)
		_add(tool, half + "leg", Vector3(0.14 * side, 0.42, 0), Vector2(0.12, 0.84), dark)
		_add(tool, "chest", Vector3(0.08 * side, 1.63, -0.18), Vector2(0.035, 0.1), Color.BLACK)
	return tool.commit()


# A capsule of this radius and height, on one bone.
func _add(tool: SurfaceTool, bone: String, at: Vector3, size: Vector2, color: Color) -> void:
	var capsule := CapsuleMesh.new()
	capsule.radial_segments = 12
	capsule.rings = 3
	capsule.radius = size.x
	capsule.height = size.y
	var arrays := capsule.get_mesh_arrays()
	tool.set_bones([_skeleton.find_bone(bone), 0, 0, 0])
	tool.set_weights([1.0, 0.0, 0.0, 0.0])
	tool.set_color(color)
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		tool.set_normal(arrays[Mesh.ARRAY_NORMAL][index])
		tool.add_vertex(at + arrays[Mesh.ARRAY_VERTEX][index])
