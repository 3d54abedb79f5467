class_name Barrel
extends StaticBody2D
## Explodes when it is hit, hits what is near, and sets fire to the slimes that live.

const RADIUS := 230.0


func _init() -> void:
	add_to_group("barrels")
	add_to_group("hittable")
	set_meta("impact_style", "wood")
	Art.dress(self, Art.BARREL)
	Art.solidify(self, 24.0)


func take_hit(_recipe: String, _damage: int, _push: Vector2) -> void:
	if is_queued_for_deletion():
		return
	Feel.play("explosion", self)
	queue_free()
	for other: Node2D in get_tree().get_nodes_in_group("hittable"):
		var offset := other.position - position
		if offset.length() < RADIUS:
			other.call("take_hit", "heavy_hit", 120 + randi() % 19, offset.normalized() * 700.0)
			if other is Slime and not other.is_queued_for_deletion():
				other.burning = 3.0
