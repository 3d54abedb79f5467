class_name Table
extends Control
## A small card fight: a dealt hand, bars with trails, a rolling score and a heartbeat.

const Music := preload("music.gd")
const HINT := "Click a card, or choose one with the arrows and Enter. Let your health fall."
const CARDS: Array[Array] = [
	["Strike", Art.SWORD, "18 damage"],
	["Bomb", Art.BARREL, "45 damage"],
	["Loot", Art.COIN, "6 coins"],
	["Strike", Art.SWORD, "18 damage"],
	["Mend", Art.HEART, "20 health"],
]

var ground := Art.ground(Vector2(2400, 1400))
var hand := HBoxContainer.new()
var score := ImpactCounter.new()
var health := _bar(Color(0.25, 0.8, 0.45))
var enemy_health := _bar(Color(0.9, 0.27, 0.3))

var _hero := Ui.picture(Art.HERO, Vector2(130, 130))
var _enemy := Ui.picture(Art.SLIME, Vector2(130, 130))
var _deck := Card.new("Deck", Art.FLOOR, "")
var _heartbeat := 0


func _ready() -> void:
	for part: Node in [ground, ImpactButtons.new(), Music.new()]:
		add_child(part)
	var flee := Button.new()
	flee.text = "No escape"
	flee.disabled = true
	score.format = "Score {amount}"
	score.recipe_name = "button_press"
	score.add_theme_font_size_override("font_size", 30)
	hand.add_theme_constant_override("separation", 12)
	_deck.remove_from_group("impact_button")
	_deck.focus_mode = FOCUS_NONE
	_enemy.add_child(Art.lamp(Vector2(65, 65)))
	var places: Dictionary[Control, Vector2] = {
		score: Vector2(48, 62),
		_hero: Vector2(300, 170),
		health: Vector2(255, 320),
		_enemy: Vector2(720, 170),
		enemy_health: Vector2(675, 320),
		_deck: Vector2(48, 420),
		hand: Vector2(242, 420),
		flee: Vector2(990, 490),
	}
	for part in places:
		part.position = places[part]
		add_child(part)
	_deal()


func _process(_delta: float) -> void:
	if Feel.enabled and not Impact.is_playing(_heartbeat):
		_heartbeat = Impact.hold("low_health", null, {strength = 0.0})
	Impact.set_strength(_heartbeat, clampf(1.25 - health.value / 40.0, 0.0, 1.0))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_left") or event.is_action_pressed("ui_right"):
		hand.get_child(0).call("grab_focus")


func _bar(color: Color) -> ProgressBar:
	var bar := ProgressBar.new()
	var fill := StyleBoxFlat.new()
	fill.bg_color = color
	fill.set_corner_radius_all(5)
	bar.add_theme_stylebox_override("fill", fill)
	bar.show_percentage = false
	bar.custom_minimum_size = Vector2(220, 20)
	bar.value = 100
	bar.add_child(ImpactBarTrail.new())
	return bar


func _deal() -> void:
	for index in CARDS.size():
		var card := Card.new(CARDS[index][0], CARDS[index][1], CARDS[index][2])
		card.chosen.connect(_play.bind(card), CONNECT_DEFERRED | CONNECT_ONE_SHOT)
		hand.add_child(card)
		Feel.play("appear", card, {from = _deck, delay = index * 0.09})


func _play(card: Card) -> void:
	match card.kind:
		"Strike":
			_hurt_enemy("heavy_hit", 18)
		"Bomb":
			_hurt_enemy("bomb", 45)
		"Mend":
			health.value += 20
			Feel.play("heal", _hero, {amount = 20})
		"Loot":
			score.value += 600
			for coin in 6:
				Feel.play(
					"pickup", _hero, {amount = 100, delay = coin * 0.1, pitch = 1.0 + coin * 0.1}
				)
	Feel.play("disappear", card)
	hand.remove_child(card)
	card.queue_free()
	if hand.get_child_count() == 0:
		_deal()
	create_tween().tween_callback(_enemy_strikes).set_delay(0.8)


func _hurt_enemy(recipe: String, amount: int) -> void:
	Feel.play(recipe, _enemy, {amount = amount, source = _hero})
	score.value += amount * 10
	enemy_health.value -= amount
	if enemy_health.value == 0:
		enemy_health.value = 100
		Feel.play("appear", _enemy, {delay = 0.6})
		Feel.play("level_up", _hero, {delay = 0.3})


func _enemy_strikes() -> void:
	health.value = health.value - 14 if health.value > 14 else 100.0
	Feel.play("player_hurt", _hero, {amount = 14, source = _enemy, strength = 0.6})
