class_name Pickup
extends Node2D
## A coin or a heart, which flies to a hero who comes near.

signal taken

var _hero: Hero
var _picture: Sprite2D
var _age := 0.0


func _init(hero: Hero, texture: Texture2D) -> void:
	_hero = hero
	_picture = Art.dress(self, texture)


func _process(delta: float) -> void:
	_age += delta
	_picture.position.y = -6.0 * absf(sin(_age * 4.0))
	var distance := position.distance_to(_hero.position)
	if _age < 0.5 or distance > 170.0:
		return
	position = position.move_toward(_hero.position, 520.0 * delta)
	if distance < 36.0:
		Feel.play("pickup", self)
		taken.emit()
		queue_free()
