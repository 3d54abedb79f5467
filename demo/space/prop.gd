class_name Prop
extends StaticBody3D
## A crate or a pot that breaks, or a keg that explodes and sets fire to the raiders near it.

signal broken

enum Kind { CRATE, POT, KEG }

const BLAST_RADIUS := 3.5

var _kind: Kind


func _init(kind: Kind) -> void:
	_kind = kind
	collision_layer = Yard.Layer.PROPS
	add_to_group("targets")
	set_meta("impact_style", "stone" if kind == Kind.POT else "wood")
	var shapes: Array[Callable] = [Wares.crate, Wares.pot, Wares.keg]
	add_child(shapes[kind].call())
	Yard.solidify(self, 1.0)


func take_hit(_recipe: String, hit: Dictionary, _push: float) -> void:
	if is_queued_for_deletion():
		return
	queue_free()
	broken.emit()
	if _kind == Kind.KEG:
		_explode()
	else:
		Feel.play("shatter", self, {source = hit.source})


func _explode() -> void:
	Feel.play("explosion", self)
	for other: Node3D in get_tree().get_nodes_in_group("targets"):
		if other.position.distance_to(position) < BLAST_RADIUS:
			other.call("take_hit", "heavy_hit", {amount = 80 + randi() % 19, source = self}, 8.0)
			if other is Raider and other.health > 0:
				other.burning = 3.0
