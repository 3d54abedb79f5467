extends XRInterfaceExtension
## Tells Impact that a frame has started. Impact adds this interface only while it slows the game.
##
## The engine calls XR interfaces after it has read the time scale, and before any of the game's
## code runs. Every other callback comes after the physics signals, such as body_entered.

signal frame_started


func _get_name() -> StringName:
	return &"Impact's clock"


func _is_initialized() -> bool:
	return true


func _process() -> void:
	frame_started.emit()
