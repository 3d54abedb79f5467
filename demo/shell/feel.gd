class_name Feel
extends RefCounted
## Impact.play() behind the demo's off switch. A game would call Impact.play() itself.

static var enabled := true


static func set_enabled(on: bool) -> void:
	enabled = on
	Impact.stop_all()


static func play(recipe: Variant, target: Variant = null, options: Dictionary = {}) -> int:
	return Impact.play(recipe, target, options) if enabled else 0


## Call it on every frame, with the id that it last returned.
static func hold_while(is_wanted: bool, id: int, recipe: String, target: Node) -> int:
	if is_wanted and enabled:
		return id if Impact.is_playing(id) else Impact.hold(recipe, target)
	Impact.release(id)
	return 0
