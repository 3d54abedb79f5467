extends "robot.gd"
## "tour" plays every scene and saves a setting. "recall" checks that a later run has it.
##
## A folder after "tour" gets a picture of each scene.

const Main := preload("../main.gd")
const Gallery := preload("../gallery/gallery.gd")
const Space := preload("../space/space.gd")

var _arguments := OS.get_cmdline_user_args()

@onready var _main: Main = get_parent()


func _ready() -> void:
	if _arguments[0] == "recall":
		await _check(is_equal_approx(Impact.settings.shake, 0.9), "the saved shake")
		await leave("SETTING RECALLED")
		return
	seed(1)
	Impact.clock = ImpactServer.CLOCK_FRAME
	Impact.settings.reset()
	await frames(30)
	for part: Callable in [_arena, _options, _gallery, _space, _cards, _crowd]:
		await part.call()
	await leave("TOUR DONE")


func _arena() -> void:
	var arena: Arena = _main.scene
	await _check(get_tree().has_group("slimes"), "the first wave")
	await tap("dash", 20)
	await _check(arena.hero.position.x > 100.0, "a dash")
	await _check_sprint("left")
	hold("slow_time", true)
	await frames(12)
	await _check(Impact.effective_time_scale == 0.25, "bullet time")
	hold("slow_time", false)
	await tap("next_style", 30)
	await _check(Impact.style == "pixel" and Impact.effective_time_scale == 1.0, "a style")
	await tap("toggle_impact")
	await _fight(arena, 2)
	await _check(Impact.get_stats().plays == 0, "the off switch")
	await tap("toggle_impact")
	while arena.wave < 2:
		await _fight(arena, 1)
	Impact.style = null
	await _check(arena.coins > 0 and Impact.get_stats().numbers > 0, "a won wave")


func _fight(arena: Arena, swings: int) -> void:
	for swing in swings:
		var slime: Node2D = get_tree().get_first_node_in_group("slimes")
		if slime:
			arena.hero.position = slime.position.move_toward(Vector2.ZERO, 90.0)
			arena.hero.facing = arena.hero.position.direction_to(slime.position)
			arena.hero.health = Hero.FULL_HEALTH
		await tap("attack", 20)


func _options() -> void:
	await _press_on_gamepad(JOY_BUTTON_START)
	for press in 2:
		await _press_on_gamepad(JOY_BUTTON_DPAD_LEFT)
	await _check(get_tree().paused and is_equal_approx(Impact.settings.shake, 0.9), "the options")
	await tap("pause")


func _press_on_gamepad(button: JoyButton) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames(2)


func _gallery() -> void:
	await tap("next_scene")
	var gallery: Gallery = _main.scene
	var played := 0
	for button in gallery.buttons:
		Impact.stop_all()
		button.grab_focus()
		button.pressed.emit()
		played += Impact.get_stats().plays
		await frames(3)
	var lines := gallery.buttons.size()
	# The demo adds three recipes and an effect.
	await _check(played == lines and lines >= 33 + 39 + 4, "every line of the gallery")
	Impact.stop_all()
	await frames(2)
	var plain := await _picture()
	Impact.play("cheer", Vector2.ZERO, {text = "Hello"})
	# A sound keeps real time, so where frames are slow it has ended by the next.
	var sounding := func(voice: AudioStreamPlayer) -> bool: return voice.playing
	var is_heard := false
	for frame in 4:
		await RenderingServer.frame_post_draw
		var voices := Impact.find_children("*", "AudioStreamPlayer", true, false)
		is_heard = is_heard or voices.any(sounding)
	await _check(is_heard, "a project recipe with a sound")
	# The guard is still softening the gallery's flashes.
	Impact.settings.flash_guard = false
	Impact.play(ImpactScreenFlash.new())
	var flashed := await _picture()
	Impact.settings.flash_guard = true
	var at := Vector2i(plain.get_size() * 0.94)
	await _check(flashed.get_pixelv(at).r > plain.get_pixelv(at).r + 0.1, "the screen's shader")


func _space() -> void:
	# Software renderers draw this scene slowly.
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	get_viewport().scaling_3d_scale = 0.5
	await tap("next_scene")
	var space: Space = _main.scene
	var raider: Raider = get_tree().get_first_node_in_group("raiders")
	Impact.stop_all()
	raider.position = space.fighter.position + Vector3.FORWARD * 1.8
	hold("guard", true)
	await frames(6)
	space.fighter.hurt(raider)
	await frames(3)
	var is_unhurt: bool = Impact.get_node_overlay(space.fighter).flash.a == 0.0
	await _check(is_unhurt and Impact.get_stats().sparks > 0, "a block")
	hold("guard", false)
	await tap("attack", 12)
	await _check(Impact.get_node_overlay(raider).flash.a > 0.0, "a 3D slash")
	await tap("view", 12)
	var health := raider.health
	await tap("attack", 3)
	await _check(space.fighter.shooter.aimed_at == raider and raider.health < health, "a shot")
	await tap("view")
	var blow := {amount = 100, source = space.fighter}
	raider.take_hit("critical_hit", blow, 0.0)
	await frames(16)
	await _check(
		not is_instance_valid(raider) and Impact.get_view_overlay().zoom > 1.0, "a finisher"
	)
	Impact.stop_all()
	raider = space.add_raider(Vector3(2, 0, -1))
	space.add_prop(Vector3(1, 0, -1), Prop.Kind.KEG).take_hit("slash", blow, 0.0)
	await frames(8)
	await _check(raider.burning > 0.0, "a keg")
	await _check_sprint("up")


func _check_sprint(way: String) -> void:
	Impact.stop_all()
	hold("sprint", true)
	hold(way, true)
	await frames(12)
	await _check(Impact.get_view_overlay().zoom < 1.0, "a sprint " + way)
	hold("sprint", false)
	hold(way, false)


func _cards() -> void:
	# The guard is still softening the 3D fight's flashes.
	Impact.settings.flash_guard = false
	await tap("next_scene", 12)
	var table: Table = _main.scene
	var last: Card = table.hand.get_child(-1)
	await _check(Impact.get_node_overlay(last).alpha == 0.0, "a hand being dealt")
	Impact.settings.flash_guard = true
	await frames(60)
	await tap("ui_right")
	await tap("ui_right", 30)
	var lift: Transform2D = Impact.get_node_overlay(table.hand.get_child(1)).transform
	await _check(lift.get_scale().x > 1.05, "a lifted card")
	await tap("ui_accept", 16)
	await _check(
		table.enemy_health.value == 55 and AudioServer.get_bus_effect_count(1) > 0, "a bomb"
	)
	table.health.value = 24
	await frames(130)
	var edge: Color = Impact.get_view_overlay().vignette
	await _check(edge.a > 0.2 and table.score.text == "Score 450", "a heartbeat and a score")


func _crowd() -> void:
	await tap("next_scene", 40)
	await _check(Impact.get_stats().numbers > 100 and Impact.get_stats().dropped == 0, "the crowd")
	await tap("next_scene")


func _picture() -> Image:
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


func _check(holds: bool, what: String) -> void:
	print("ok " if holds else "ERROR: the tour failed at ", what)
	if _arguments.size() > 1:
		(await _picture()).save_png(_arguments[1].path_join(what.validate_filename() + ".png"))
