class_name Shooter
extends Node3D
## The gun of the first person. As a child of the camera, it marks what is ahead and shoots at it.

const RANGE := 30.0
## How far beside the line of sight a target may stand, in radians.
const AIM_HELP := 0.2

var gun := Gun.new()
var aimed_at: Node3D

var _player: Node3D
var _outline := 0


func _init(player: Node3D) -> void:
	_player = player
	gun.position = Vector3(0.25, -0.18, -0.5)
	gun.rotation.y = 0.1
	add_child(gun)


func _physics_process(_delta: float) -> void:
	var target := _best_target() if visible else null
	if target != aimed_at:
		Impact.release(_outline)
		_outline = 0
		aimed_at = target
	_outline = Feel.hold_while(target != null, _outline, "select", target)


func shoot() -> void:
	var aim := -global_basis.z
	Feel.play("shoot", gun, {direction = aim, position = gun.muzzle()})
	var target := _best_target()
	if target:
		aim = global_position.direction_to(
			target.position + Vector3.UP * (1.0 if target is Raider else 0.5)
		)
	aim += global_basis * Vector3(randf_range(-1, 1), randf_range(-1, 1), 0) * 0.015
	var ray := PhysicsRayQueryParameters3D.create(global_position, global_position + aim * RANGE)
	var found := get_world_3d().direct_space_state.intersect_ray(ray)
	if found.is_empty():
		return
	var hit := {position = found.position, normal = found.normal, source = _player}
	if found.collider.is_in_group("targets"):
		found.collider.take_hit("bullet_hit", hit.merged({amount = 30 + randi() % 9}), 2.0)
	else:
		Feel.play("bullet_hit", found.collider, hit)


func _best_target() -> Node3D:
	var best: Node3D = null
	var least := AIM_HELP
	for target: Node3D in get_tree().get_nodes_in_group("targets"):
		var angle := _player.to_local(target.position).angle_to(Vector3.FORWARD)
		if angle < least:
			best = target
			least = angle
	return best
