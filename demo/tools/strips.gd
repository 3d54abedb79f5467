extends Node
## Renders each recipe as one picture. A column is a frame. The rows are 2D in two sizes, each dark
## and light, and then 3D in third and in first person.

const FRAMES: Array[int] = [0, 2, 5, 8, 12, 18, 28, 45]
const SIZES: Array[Vector2i] = [Vector2i(1920, 1080), Vector2i(320, 180)]
const CELL := 240
# Ten light hits on one enemy, to judge how numbers stack.
const PILE := "ten_hits"
# In first person these happen to the player, and the rest to an enemy.
const OWN: Array[String] = ["player_hurt", "heal", "dash", "land", "parry", "block", "level_up"]


func _ready() -> void:
	Impact.clock = ImpactServer.CLOCK_FRAME
	var arguments := OS.get_cmdline_user_args()
	var names := arguments.slice(1)
	if names.is_empty():
		names = Impact.get_recipe_names() + PackedStringArray([PILE])
	for recipe in names:
		var strip := Image.create_empty(CELL * FRAMES.size(), CELL * 6, false, Image.FORMAT_RGBA8)
		for row in 4:
			await _render_2d(recipe, SIZES[row >> 1], row % 2 == 1, strip, row)
		for row: int in [4, 5]:
			await _render_3d(recipe, row == 5, strip, row)
		strip.save_png(arguments[0].path_join(recipe + ".png"))
	print("STRIPS DONE")
	get_tree().quit()


func _render_2d(recipe: String, size: Vector2i, light: bool, strip: Image, row: int) -> void:
	var view := _stage(size, light)
	var dummy := Node2D.new()
	Art.dress(dummy, Art.SLIME)
	view.add_child(dummy)
	add_child(view)
	var options := {direction = Vector2.RIGHT}
	if recipe == "land":
		options = {}
	elif recipe == "bullet_hit":
		options = {source = Vector2(-300, 0)}
	var move := func(frame: int) -> void:
		if recipe == "dash":
			dummy.position.x = minf(frame * 18.0, 220.0) - 110.0
	await _render(recipe, dummy, options, move, strip, row)


func _render_3d(recipe: String, first_person: bool, strip: Image, row: int) -> void:
	var view := SubViewport.new()
	view.size = Vector2i.ONE * CELL * 2
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var enemy := Goblin.new()
	var player := Fighter.new()
	player.position.z = 3.5
	for part: Node in [Yard.new(), enemy, player]:
		view.add_child(part)
	add_child(view)
	player.process_mode = PROCESS_MODE_DISABLED
	player.first_person = first_person
	enemy.rotation.y = PI if first_person else PI / 2.0
	var target: Node3D = player if first_person and recipe in OWN else enemy
	var options := {source = enemy if target == player else player, ignore_pause = false}
	if not first_person:
		player.position = Vector3(-30, 0, 0)
		var camera := Camera3D.new()
		view.add_child(camera)
		camera.look_at_from_position(Vector3(0, 2.6, 4.6), Vector3(0, 1.1, 0))
		camera.make_current()
	if recipe == "shoot" and first_person:
		target = player.shooter.gun
		options.merge({direction = Vector3.FORWARD, position = player.shooter.gun.muzzle()})
	elif recipe == "land":
		options = {ignore_pause = false}
	var move := func(frame: int) -> void:
		enemy.animate(1.0 / 60.0, 1.0)
		if recipe == "dash":
			target.position.x = minf(frame * 0.3, 3.6) - 1.8
	await _render(recipe, target, options, move, strip, row)


func _render(
	recipe: String, target: Node, options: Dictionary, move: Callable, strip: Image, row: int
) -> void:
	var view: SubViewport = target.get_viewport()
	move.call(0)
	await RenderingServer.frame_post_draw
	Impact.set_seed(7)
	Impact.settings.flash_guard = false
	options.merge({amount = 128, viewport = view, skip = [ImpactSound]})
	for frame in FRAMES[-1] + 1:
		await get_tree().process_frame
		move.call(frame)
		if frame == 0 and recipe in Stage.HELD:
			Impact.hold(recipe, target, options)
		elif frame == 0 or (recipe == PILE and frame < 20 and frame % 2 == 0):
			Impact.play("light_hit" if recipe == PILE else recipe, target, options)
		target.set("visible", recipe not in Stage.FATAL)
		var mode := SubViewport.UPDATE_ALWAYS
		view.render_target_update_mode = mode if frame in FRAMES else SubViewport.UPDATE_DISABLED
		await RenderingServer.frame_post_draw
		if frame in FRAMES:
			var at := Vector2i(FRAMES.find(frame), row) * CELL
			strip.blit_rect(_cell(view), Rect2i(0, 0, CELL - 2, CELL - 2), at)
	Impact.stop_all()
	view.free()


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


# In 2D the middle of the view, two thirds of its height.
func _cell(view: SubViewport) -> Image:
	var side := Vector2i.ONE * roundi(view.size.y / (1.0 if view.own_world_3d else 1.5))
	var cell := view.get_texture().get_image().get_region(Rect2i((view.size - side) / 2.0, side))
	cell.convert(Image.FORMAT_RGBA8)
	cell.resize(
		CELL, CELL, Image.INTERPOLATE_LANCZOS if side.y > CELL else Image.INTERPOLATE_NEAREST
	)
	return cell
