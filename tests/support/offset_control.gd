extends ColorRect
## The properties of Godot 4.7's offset transform, at their defaults.

var offset_transform_enabled = false
var offset_transform_visual_only = true
var offset_transform_position = Vector2.ZERO
var offset_transform_position_ratio = Vector2.ZERO
var offset_transform_scale = Vector2.ONE
var offset_transform_rotation = 0.0
var offset_transform_pivot = Vector2.ZERO
var offset_transform_pivot_ratio = Vector2(0.5, 0.5)
