class_name Art
extends RefCounted
## Builds sprites from the demo's pictures, which are drawn at twice their size.

const SLIME := preload("slime.svg")
const HERO := preload("hero.svg")
const SWORD := preload("sword.svg")
const COIN := preload("coin.svg")
const HEART := preload("heart.svg")
const BARREL := preload("barrel.svg")
const POT := preload("pot.svg")
const GUN := preload("gun.svg")
const FLOOR := preload("floor.svg")


static func sprite(texture: Texture2D) -> Sprite2D:
	var picture := Sprite2D.new()
	picture.texture = texture
	picture.scale = Vector2(0.5, 0.5)
	return picture


## Gives [param body] a picture, and a shadow that takes no flash. Returns the picture.
static func dress(body: Node2D, texture: Texture2D) -> Sprite2D:
	var shadow := Node2D.new()
	var radius := texture.get_width() * 0.24
	shadow.add_to_group("impact_no_flash")
	shadow.position.y = texture.get_height() * 0.23
	shadow.scale.y = 0.3
	shadow.z_index = -1
	shadow.draw.connect(shadow.draw_circle.bind(Vector2.ZERO, radius, Color(0, 0, 0.05, 0.3)))
	var picture := sprite(texture)
	body.add_child(shadow)
	body.add_child(picture)
	return picture


static func ground(size: Vector2) -> Sprite2D:
	var tiles := sprite(FLOOR)
	tiles.texture_repeat = CanvasItem.TEXTURE_REPEAT_ENABLED
	tiles.region_enabled = true
	tiles.region_rect = Rect2(Vector2.ZERO, size * 2.0)
	tiles.z_index = -2
	return tiles


## A light that is off, for a recipe to turn up.
static func lamp(at: Vector2) -> PointLight2D:
	var light := PointLight2D.new()
	light.name = "Light"
	light.texture = preload("glow.tres")
	light.color = Color(1.0, 0.6, 0.25)
	light.energy = 0.0
	light.position = at
	return light


static func solidify(body: CollisionObject2D, radius: float) -> void:
	var collider := CollisionShape2D.new()
	var circle := CircleShape2D.new()
	circle.radius = radius
	collider.shape = circle
	body.add_child(collider)
