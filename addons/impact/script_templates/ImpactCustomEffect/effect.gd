# meta-name: Impact effect
# meta-description: An effect that adds to Impact's totals on each frame
# meta-default: true
@tool
extends ImpactCustomEffect
# Give it a class_name, and a recipe's list offers it.

@export var height: float = 24.0


func _init() -> void:
	needs_target = true


# The same offsets and angles suit a Node3D, so the effect takes 3D targets too.
func _supports_3d() -> bool:
	return true


# Runs on each frame until the duration is over. What it adds lasts for this frame only.
# Many plays share this resource, so keep their state in context.state.
func _tick(context: ImpactEffectContext) -> void:
	var arc := sin(context.progress * PI)
	context.offset_target(Vector2.UP * height * arc * context.strength)
