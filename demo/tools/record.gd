extends "robot.gd"
## Plays one fight with Impact off and then on, and writes the two side by side.

const SIZE := Vector2i(400, 300)
const LENGTH := 230
# The frames on which an action is tapped. Both fights get the same.
const TAPS: Dictionary[int, String] = {
	20: "attack", 46: "attack", 76: "attack", 122: "dash", 152: "attack"
}


func _ready() -> void:
	Controls.register()
	Impact.clock = ImpactServer.CLOCK_FRAME
	# The camera is closer than in the demo, and the effects keep their size beside the sprites.
	ProjectSettings.set_setting("impact/world_scale", 1.0)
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
	for index in LENGTH:
		if index in TAPS:
			tap(TAPS[index])
		await RenderingServer.frame_post_draw
		if index % 2 == 0:
			pictures.append(view.get_texture().get_image())
			pictures[-1].convert(Image.FORMAT_RGB8)
	frame.free()
	return pictures


func _stage(view: SubViewport) -> void:
	var arena := Arena.new()
	arena.has_waves = false
	view.add_child(arena)
	arena.camera.zoom = Vector2.ONE * 0.62
	arena.camera.position = Vector2(0, -50)
	arena.hero.position = Vector2(-235, 0)
	arena.add_slime(Vector2(-160, 0), 100).speed = 0.0
	for at: Vector2 in [Vector2(150, -70), Vector2(170, 80), Vector2(10, -150)]:
		arena.add_slime(at).speed = 0.0
	arena.add_barrel(Vector2(15, 0))
