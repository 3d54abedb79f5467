class_name Feel
extends RefCounted
## Impact.play() behind the demo's off switch. A game would call Impact.play() itself.

static var enabled := true


static func set_enabled(on: bool) -> void:
	enabled = on
	Impact.stop_all()


static func play(recipe: Variant, target: Variant = null, options: Dictionary = {}) -> int:
	return Impact.play(recipe, target, options) if enabled else 0
