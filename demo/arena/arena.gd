class_name Arena
extends Node2D
## Waves of slimes in a walled room.

const HINT := (
	"WASD or stick: move    Click, J or X: swing    "
	+ "Space or A: dash    Shift or L3: sprint    F or R3: bullet time"
)
const ROOM := Rect2(-528, -240, 1056, 480)

var hero := Hero.new()
var camera := ShakeCamera2D.new()
var wave := 0
var coins := 0
## Off leaves the room empty, for a staged fight.
var has_waves := true

var _status := Ui.label("", 20)
var _rest := 0.3


func _ready() -> void:
	y_sort_enabled = true
	camera.position.y = -24.0
	for part: Node in [Room.new(ROOM), camera, hero]:
		add_child(part)
	hero.died.connect(_start_over, CONNECT_DEFERRED)
	_status.visible = has_waves
	Ui.overlay(self, _status, Vector2(52, 50))


func _process(delta: float) -> void:
	_status.text = "Wave %d      Health %d      Coins %d" % [wave, hero.health, coins]
	if has_waves and not get_tree().has_group("slimes"):
		_rest -= delta
		if _rest < 0.0:
			_next_wave()


func add_slime(at: Vector2, health: int = 60) -> Slime:
	var slime := Slime.new(hero, health)
	slime.position = at
	slime.died.connect(_drop_loot)
	add_child(slime)
	return slime


func add_prop(prop: Node2D, at: Vector2) -> void:
	prop.position = at
	add_child(prop)


func _next_wave() -> void:
	_rest = 1.5
	wave += 1
	if wave > 1:
		Feel.play("cheer", hero, {text = "Wave %d" % wave})
	for index in 2 + wave * 2:
		var slime := add_slime(_free_place(), 140 if index % 4 == 3 else 60)
		Feel.play("materialize", slime)
	for index in 3 - get_tree().get_node_count_in_group("barrels"):
		_restock(Barrel.new())
	for index in 4 - get_tree().get_node_count_in_group("pots"):
		_restock(Pot.new())


func _restock(prop: Node2D) -> void:
	add_prop(prop, _free_place())
	Feel.play("appear", prop)


func _free_place() -> Vector2:
	var inside := ROOM.grow(-50.0)
	var place := inside.position + inside.size * Vector2(randf(), randf())
	return place if place.distance_to(hero.position) > 220.0 else _free_place()


func _drop_loot(at: Vector2) -> void:
	var is_heart := hero.health < Hero.FULL_HEALTH and randf() < 0.3
	var pickup := Pickup.new(hero, Art.HEART if is_heart else Art.COIN)
	pickup.position = at
	pickup.taken.connect(hero.heal if is_heart else _add_coin)
	add_child(pickup)
	Feel.play("appear", pickup, {delay = 0.3})


func _add_coin() -> void:
	coins += 1


func _start_over() -> void:
	get_tree().call_group("slimes", "queue_free")
	Feel.play("explosion", hero.position)
	hero.health = Hero.FULL_HEALTH
	wave = 0
	coins = 0
