class_name Pot
extends StaticBody2D
## Breaks when it is hit.


func _init() -> void:
	add_to_group("pots")
	add_to_group("hittable")
	set_meta("impact_style", "stone")
	Art.dress(self, Art.POT)
	Art.solidify(self, 22.0)


func take_hit(_recipe: String, _damage: int, push: Vector2) -> void:
	if not is_queued_for_deletion():
		Feel.play("shatter", self, {direction = push})
		queue_free()
