extends RefCounted
## Makes the manual's picture of recipes by styles: a row for each drawing, then the materials.

const Robot := preload("robot.gd")
const CELL := Vector2i(168, 150)
const DRAWINGS: Array[String] = ["clean", "pixel", "ink", "neon", "soft"]
const MATERIALS: Array[String] = [
	"fire", "ice", "poison", "electric", "flesh", "metal", "wood", "stone"
]
## Each recipe, and the frame that shows it best.
const RECIPES: Dictionary[String, int] = {
	heavy_hit = 2, slash = 4, explosion = 10, enemy_death = 18, heal = 12
}


func record(robot: Robot) -> void:
	var table := Image.create_empty(CELL.x * 5, CELL.y * 7, false, Image.FORMAT_RGB8)
	table.fill(Color("363c62"))
	var cells: Array[Array] = []
	for drawing in DRAWINGS:
		for recipe in RECIPES:
			cells.append([drawing, recipe, RECIPES[recipe]])
	for material in MATERIALS:
		cells.append([material, "slash", 10])
	for index in cells.size():
		var picture := await _shoot(robot, cells[index][0], cells[index][1], cells[index][2])
		var at := Vector2i(index % 5, floori(index / 5.0)) * CELL
		table.blit_rect(picture, Rect2i(Vector2i.ZERO, CELL), at)
	robot.save_frames(OS.get_cmdline_user_args()[0].path_join("styles"), [table])


func _shoot(robot: Robot, style: String, recipe: String, frames: int) -> Image:
	var view := SubViewport.new()
	view.size = CELL
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera := Camera2D.new()
	camera.zoom = Vector2.ONE * (0.5 if recipe == "explosion" else 0.75)
	camera.position.y = -50.0 if recipe == "explosion" else -10.0
	var ground := ColorRect.new()
	ground.color = Color("363c62")
	ground.position = Vector2(-400, -400)
	ground.size = Vector2(800, 800)
	var dummy := Node2D.new()
	Art.dress(dummy, Art.SLIME)
	for part: Node in [ground, camera, dummy]:
		view.add_child(part)
	Ui.overlay(view, Ui.label(style, 13), Vector2(4, CELL.y - 20))
	robot.add_child(view)
	var chosen: ImpactStyle = Impact.find_style(style).duplicate()
	chosen.pixel_size = 2.0 / camera.zoom.x
	var skipped := [ImpactShake, ImpactZoom, ImpactShockwave, ImpactChromatic, ImpactLight]
	Impact.set_seed(7)
	Impact.play(recipe, dummy, {style = chosen, direction = Vector2.RIGHT, skip = skipped})
	for frame in frames + 1:
		await RenderingServer.frame_post_draw
	var picture := view.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	Impact.stop_all()
	view.free()
	return picture
