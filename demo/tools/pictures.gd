extends "robot.gd"
## Records each recipe and effect on a dummy, and the demo's 3D and card scenes.

const Gallery := preload("../gallery/gallery.gd")
const Space := preload("../space/space.gd")
const Strips := preload("strips.gd")
const SMALL := Vector2i(208, 144)
const WIDE := Vector2i(400, 226)
const LENGTH := 76
const FIRST_HIT := 10
## What can't be seen is written under the dummy while it plays.
const CAPTIONS: Dictionary[String, String] = {
	"ImpactSound": "a chime", "ImpactRumble": "the gamepad rumbles", "ImpactDuck": "muffled music"
}


func _ready() -> void:
	Controls.register()
	Impact.clock = ImpactServer.CLOCK_FRAME
	# Each picture stands alone, so none may use up the guard's budget for the next.
	Impact.settings.flash_guard = false
	await _record_3d()
	await _record_cards()
	ProjectSettings.set_setting("impact/world_scale", 1.0)
	for file in ResourceLoader.list_directory("res://addons/impact/recipes"):
		await _record_play(file.get_basename(), file.get_basename())
	for type in Gallery.effect_classes():
		if ClassDB.class_exists(type):
			var file := Gallery.saved_example(type)
			await _record_play(type, load(file) if file else ClassDB.instantiate(type))
	Impact.settings.reset()
	await leave("PICTURES DONE")


func _record_play(title: String, recipe: Variant) -> void:
	var view := _view(SMALL)
	var camera := Camera2D.new()
	var dummy := Node2D.new()
	var coin := Art.sprite(Art.COIN)
	var caption := Ui.label("", 14)
	camera.zoom = Vector2.ONE * 0.5
	camera.position.y = -30.0
	Art.dress(dummy, Art.SLIME)
	dummy.add_child(Art.lamp(Vector2.ZERO))
	dummy.add_child(preload("../cards/blast.tscn").instantiate())
	for part: Node in [Art.ground(Vector2(1024, 768)), camera, coin, dummy]:
		view.add_child(part)
	Ui.overlay(view, caption, Vector2(8, SMALL.y - 24))
	# Effects on time show only on what moves.
	coin.position = Vector2(-220, -135)
	coin.create_tween().tween_property(coin, "position:x", 220.0, LENGTH / 50.0)
	if title in ["dash", "ImpactAfterimage", "ImpactFreeze"]:
		dummy.position.x = -140.0
		dummy.create_tween().tween_property(dummy, "position:x", 140.0, 0.5).set_delay(0.12)
	var ids: Array[int] = [0]
	var act := func(frame: int) -> void:
		if frame == FIRST_HIT:
			ids[0] = _play(title, recipe, dummy)
		elif frame == LENGTH - 20:
			Impact.release(ids[0])
		caption.text = CAPTIONS.get(title, "") if frame in range(FIRST_HIT, 50) else ""
	await _record(title, view, LENGTH, act)


func _play(title: String, recipe: Variant, dummy: Node2D) -> int:
	var options := {amount = 42, direction = Vector2.RIGHT, viewport = dummy.get_viewport()}
	if title == "land":
		options.merge({position = Vector2(0, 32), direction = Vector2.ZERO}, true)
	var id: int = Impact.call("hold" if title == "hover" else "play", recipe, dummy, options)
	dummy.visible = title not in Strips.FATAL
	return id


func _record_3d() -> void:
	var view := _view(WIDE)
	var space := Space.new()
	view.own_world_3d = true
	view.add_child(space)
	for layer: CanvasLayer in space.find_children("*", "CanvasLayer", true, false):
		layer.hide()
	var act := func(frame: int) -> void:
		var raider: Raider = get_tree().get_first_node_in_group("raiders")
		if raider and frame % 36 == 6:
			raider.position = space.fighter.position + Vector3(0.9, 0.0, -1.6)
			tap("attack")
	await _record("3d", view, 120, act)


func _record_cards() -> void:
	var view := _view(WIDE)
	var table := Table.new()
	view.size_2d_override = Vector2i(1152, 648)
	view.size_2d_override_stretch = true
	view.add_child(table)
	var act := func(frame: int) -> void:
		if frame in [44, 58]:
			table.hand.get_child(int(frame == 58)).call("grab_focus")
		elif frame == 78:
			table.hand.get_child(1).emit_signal("chosen")
	await _record("ui", view, 170, act)


func _view(size: Vector2i) -> SubViewport:
	var frame := SubViewportContainer.new()
	var view := SubViewport.new()
	view.size = size
	frame.add_child(view)
	add_child(frame)
	return view


func _record(title: String, view: SubViewport, length: int, act: Callable) -> void:
	seed(3)
	Impact.set_seed(3)
	var pictures: Array[Image] = []
	for frame in length:
		await get_tree().process_frame
		act.call(frame)
		await RenderingServer.frame_post_draw
		if frame % 2 == 0:
			pictures.append(view.get_texture().get_image())
	save_frames(OS.get_cmdline_user_args()[0].path_join(title), pictures)
	Impact.stop_all()
	view.get_parent().free()
