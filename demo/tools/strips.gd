extends Node
## Renders each recipe as one picture. A row is a scene and a size, and a column is a frame.

const FRAMES: Array[int] = [0, 2, 5, 8, 12, 18, 28, 45]
const SIZES: Array[Vector2i] = [Vector2i(1920, 1080), Vector2i(320, 180)]
const CELL := 240
# Ten light hits on one enemy, to judge how numbers stack.
const PILE := "ten_hits"


func _ready() -> void:
	Impact.clock = ImpactServer.CLOCK_FRAME
	var arguments := OS.get_cmdline_user_args()
	var names := arguments.slice(1)
	if names.is_empty():
		names = Impact.get_recipe_names() + PackedStringArray([PILE])
	for recipe in names:
		var strip := Image.create_empty(CELL * FRAMES.size(), CELL * 4, false, Image.FORMAT_RGBA8)
		for row in 4:
			await _render(recipe, SIZES[row >> 1], row % 2 == 1, strip, row)
		strip.save_png(arguments[0].path_join(recipe + ".png"))
	print("STRIPS DONE")
	get_tree().quit()


func _render(recipe: String, size: Vector2i, light: bool, strip: Image, row: int) -> void:
	var view := _stage(size, light)
	var dummy := Node2D.new()
	Art.dress(dummy, Art.SLIME)
	view.add_child(dummy)
	add_child(view)
	await RenderingServer.frame_post_draw
	Impact.set_seed(7)
	Impact.settings.flash_guard = false
	var options := {amount = 128, direction = Vector2.RIGHT, viewport = view, skip = [ImpactSound]}
	if recipe == "land":
		options.merge({direction = Vector2.ZERO, position = Vector2(0, 32)}, true)
	for frame in FRAMES[-1] + 1:
		await get_tree().process_frame
		if recipe == "dash":
			dummy.position.x = minf(frame * 18.0, 220.0) - 110.0
		if frame == 0 or (recipe == PILE and frame < 20 and frame % 2 == 0):
			Impact.play("light_hit" if recipe == PILE else recipe, dummy, options)
		dummy.visible = recipe not in ["enemy_death", "pickup", "explosion"]
		var mode := SubViewport.UPDATE_ALWAYS
		view.render_target_update_mode = mode if frame in FRAMES else SubViewport.UPDATE_DISABLED
		await RenderingServer.frame_post_draw
		if frame in FRAMES:
			var at := Vector2i(FRAMES.find(frame), row) * CELL
			strip.blit_rect(_cell(view), Rect2i(0, 0, CELL - 2, CELL - 2), at)
	Impact.stop_all()
	view.queue_free()


func _stage(size: Vector2i, light: bool) -> SubViewport:
	var view := SubViewport.new()
	view.size = size
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var ground := Art.ground(Vector2(1600, 1000))
	ground.self_modulate = Color(5.3, 4.6, 2.7) if light else Color.WHITE
	var camera := Camera2D.new()
	camera.zoom = Vector2.ONE * size.y / 648.0
	view.add_child(ground)
	view.add_child(camera)
	return view


# The middle of the view, two thirds of its height.
func _cell(view: SubViewport) -> Image:
	var side := Vector2i.ONE * roundi(view.size.y / 1.5)
	var cell := view.get_texture().get_image().get_region(Rect2i((view.size - side) / 2.0, side))
	cell.convert(Image.FORMAT_RGBA8)
	cell.resize(
		CELL, CELL, Image.INTERPOLATE_LANCZOS if side.y > CELL else Image.INTERPOLATE_NEAREST
	)
	return cell
