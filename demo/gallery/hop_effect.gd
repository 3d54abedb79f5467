@tool
class_name HopEffect
extends ImpactCustomEffect
## The target's picture jumps, and rocks on the way.

## How high it jumps, in a recipe's pixels.
@export var height: float = 70.0


func _init() -> void:
	needs_target = true


# The same offsets and angles suit a Node3D, so the effect takes 3D targets too.
func _supports_3d() -> bool:
	return true


func _tick(context: ImpactEffectContext) -> void:
	var arc := sin(context.progress * PI)
	context.offset_target(Vector2.UP * height * arc * context.strength)
	context.rotate_target(sin(context.progress * TAU) * 0.3 * context.strength)
