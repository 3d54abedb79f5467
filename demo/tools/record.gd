extends "robot.gd"
## Plays one fight with Impact off and then on, and writes the two side by side.

const SIZE := Vector2i(400, 300)
const LENGTH := 196
## The frames before the first picture, which thus shows a blow.
const LEAD := 8
# The frames on which an action is tapped. Both fights get the same.
const TAPS: Dictionary[int, String] = {
	2: "attack", 28: "attack", 54: "dash", 66: "attack", 112: "dash", 126: "attack"
}


func _ready() -> void:
	Controls.register()
	Impact.clock = ImpactServer.CLOCK_FRAME
	# The picture is small, so the camera is closer than in the demo and the effects are larger.
	ProjectSettings.set_setting("impact/world_scale", 1.2)
	var off := await _fight(false)
	var on := await _fight(true)
	var pictures: Array[Image] = []
	for index in on.size():
		var both := Image.create_empty(SIZE.x * 2, SIZE.y, false, Image.FORMAT_RGB8)
		both.blit_rect(off[index], Rect2i(0, 0, SIZE.x - 2, SIZE.y), Vector2i.ZERO)
		both.blit_rect(on[index], Rect2i(2, 0, SIZE.x - 2, SIZE.y), Vector2i(SIZE.x + 2, 0))
		pictures.append(both)
	save_frames(OS.get_cmdline_user_args()[0], pictures)
	await leave("RECORD DONE")


func _fight(with_impact: bool) -> Array[Image]:
	seed(3)
	Impact.set_seed(3)
	Feel.set_enabled(with_impact)
	var frame := SubViewportContainer.new()
	var view := SubViewport.new()
	view.size = SIZE
	frame.add_child(view)
	add_child(frame)
	_stage(view)
	Ui.overlay(view, Ui.label("Impact on" if with_impact else "Impact off", 20), Vector2(14, 8))
	var pictures: Array[Image] = []
	for index in LEAD + LENGTH:
		if index in TAPS:
			tap(TAPS[index])
		await RenderingServer.frame_post_draw
		if index >= LEAD and index % 2 == 0:
			pictures.append(view.get_texture().get_image())
			pictures[-1].convert(Image.FORMAT_RGB8)
	frame.free()
	return pictures


func _stage(view: SubViewport) -> void:
	var arena := Arena.new()
	arena.has_waves = false
	view.add_child(arena)
	arena.camera.zoom = Vector2.ONE * 0.82
	arena.camera.position = Vector2(18, -40)
	arena.hero.position = Vector2(-175, 0)
	arena.add_slime(Vector2(-80, -25), 40).speed = 0.0
	for at: Vector2 in [Vector2(45, -110), Vector2(110, 90)]:
		arena.add_slime(at).speed = 0.0
	arena.add_slime(Vector2(92, -5), 140).speed = 0.0
	arena.add_prop(Barrel.new(), Vector2(5, 0))
	for at: Vector2 in [Vector2(-100, 70), Vector2(160, -140), Vector2(10, 100)]:
		arena.add_prop(Pot.new(), at)
