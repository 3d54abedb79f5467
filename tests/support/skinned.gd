extends Skeleton3D
## A blue limb of two 1 m squares, one over the other. The upper one bends about their joint.

var mesh = MeshInstance3D.new()


func _init():
	add_bone("lower")
	add_bone("upper")
	set_bone_parent(1, 0)
	var tool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	tool.set_weights([1.0, 0.0, 0.0, 0.0])
	for bone in 2:
		tool.set_bones([bone, 0, 0, 0])
		for corner in QuadMesh.new().get_faces():
			tool.set_normal(Vector3.BACK)
			tool.add_vertex(corner + Vector3.UP * (bone - 0.5))
	mesh.mesh = tool.commit()
	mesh.skeleton = ^".."
	mesh.material_override = StandardMaterial3D.new()
	mesh.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	mesh.material_override.albedo_color = Color.BLUE
	add_child(mesh)


func bend(angle):
	set_bone_pose_rotation(1, Quaternion(Vector3.BACK, angle))
