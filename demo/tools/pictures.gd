extends "robot.gd"
## Records each recipe and effect on a dummy, and the demo's 3D and card scenes.

const Space := preload("../space/space.gd")
const StyleTable := preload("style_table.gd")
const SMALL := Vector2i(208, 144)
const WIDE := Vector2i(400, 226)
const LENGTH := 60
const FIRST_HIT := 6
const FLAT := Color("363c62")
## These need a pattern to show. A flat ground keeps the other files small.
const TILED: Array[String] = [
	"earthquake",
	"ImpactShake",
	"ImpactPatternShake",
	"ImpactTilt",
	"ImpactZoom",
	"ImpactLens",
	"ImpactShockwave",
	"ImpactFocus"
]
## These stay near the dummy, so the camera comes closer.
const CLOSE: Array[String] = [
	"appear",
	"button_press",
	"deny",
	"disappear",
	"dissolve",
	"hover",
	"land",
	"materialize",
	"select",
	"status",
	"ImpactBlink",
	"ImpactDissolve",
	"ImpactFlash",
	"ImpactJitter",
	"ImpactKnockback",
	"ImpactOutline",
	"ImpactShape",
	"ImpactSquash"
]
## These need something that moves.
const TIMED: Array[String] = [
	"parry", "bullet_time", "ImpactHitStop", "ImpactSlowMotion", "ImpactFreeze"
]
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
		await _record_play(file.get_basename())
	for type in Stage.effect_classes():
		await _record_play(type)
	await _record_play("status", "fire")
	await _record_play("slash", "pixel")
	await StyleTable.new().record(self)
	Impact.settings.reset()
	await leave("PICTURES DONE")


func _record_play(title: String, style := "") -> void:
	Impact.style = style
	var view := _view(SMALL)
	var camera := Camera2D.new()
	var stage := Stage.new()
	var caption := Ui.label("", 14)
	camera.zoom = Vector2.ONE * (0.95 if title in CLOSE else 0.58)
	camera.position.y = -6.0 if title in CLOSE else -24.0
	stage.prepare(title)
	var ground := Art.ground(Vector2(1024, 768)) if title in TILED else _flat_ground()
	for part: Node in [ground, camera, stage]:
		view.add_child(part)
	Ui.overlay(view, caption, Vector2(8, SMALL.y - 24))
	if title in TIMED:
		var coin := Art.sprite(Art.COIN)
		coin.position = Vector2(-165, -115)
		view.add_child(coin)
		coin.create_tween().tween_property(coin, "position:x", 200.0, LENGTH / 50.0)
	var ids: Array[int] = [0]
	var act := func(frame: int) -> void:
		if frame == FIRST_HIT:
			ids[0] = stage.play(title)
		elif frame == LENGTH - 16:
			Impact.release(ids[0])
		caption.text = CAPTIONS.get(title, "") if frame in range(FIRST_HIT, 44) else ""
	await _record(title + "_" + style if style else title, view, LENGTH, act)
	Impact.style = ""


func _flat_ground() -> Node2D:
	var ground := Node2D.new()
	ground.z_index = -2
	ground.draw.connect(ground.draw_rect.bind(Rect2(-1500, -1000, 3000, 2000), FLAT))
	return ground


func _record_3d() -> void:
	var view := _view(WIDE)
	var space := Space.new()
	var camera := Camera3D.new()
	view.own_world_3d = true
	view.msaa_3d = Viewport.MSAA_4X
	space.has_raids = false
	view.add_child(space)
	view.add_child(camera)
	camera.fov = 44.0
	camera.look_at_from_position(Vector3(0.2, 2.3, 6.0), Vector3(0.2, 1.45, 0))
	camera.make_current()
	space.fighter.position = Vector3(-1.5, 0, 0.7)
	space.fighter.rotation.y = -1.15
	space.add_raider(Vector3(0.3, 0, -0.4)).health = 50
	space.add_raider(Vector3(3.9, 0, -2.8)).speed = 0.4
	space.add_prop(Vector3(1.9, 0, -1.2), Prop.Kind.KEG)
	space.add_prop(Vector3(3.1, 0, 0.5), Prop.Kind.CRATE)
	space.add_prop(Vector3(-3.9, 0, -2.6), Prop.Kind.CRATE)
	space.add_prop(Vector3(-4.0, 0, -1.3), Prop.Kind.POT)
	var act := func(frame: int) -> void:
		if frame in [14, 52]:
			tap("attack")
		# A shake changes every pixel of the file, so only the explosion has one.
		Impact.settings.shake = float(frame > 52)
		hold("up", frame in range(36, 56))
	Impact.settings.shake = 0.0
	await frames(4)
	await tap("attack", 10)
	await _record("3d", view, 124, act)


func _record_cards() -> void:
	var view := _view(WIDE)
	var table := Table.new()
	view.size_2d_override = Vector2i(1152, 648)
	view.size_2d_override_stretch = true
	view.add_child(_flat_ground())
	view.add_child(table)
	table.ground.hide()
	var act := func(frame: int) -> void:
		if frame in [44, 58]:
			table.hand.get_child(int(frame == 58)).call("grab_focus")
		elif frame == 78:
			table.hand.get_child(1).emit_signal("chosen")
	await _record("ui", view, 156, act)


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
			if not view.own_world_3d:
				# Fewer shades make the glows much smaller in the file.
				pictures[-1].convert(Image.FORMAT_RGB565)
	save_frames(OS.get_cmdline_user_args()[0].path_join(title), pictures)
	Impact.stop_all()
	view.get_parent().free()
