extends SceneTree
## The game of a newcomer, run with --script. It names the autoload by its path, because the editor
## first opens this project without it.


func _initialize():
	change_scene_to_file("res://main.tscn")
	for frame in 5:
		await process_frame
	var impact = root.get_node("Impact")
	var id = impact.play("heavy_hit", current_scene.get_node("Enemy"), {amount = 42})
	await process_frame
	await RenderingServer.frame_post_draw
	var flashed = root.get_texture().get_image().get_pixel(576, 324).r > 0.95
	var stopped = impact.is_hit_stopped()
	await impact.wait(id)
	# Quitting in the middle of a hit leaks nothing.
	impact.play("explosion", Vector2.ZERO)
	await process_frame
	await process_frame
	if flashed and stopped:
		print("HIT LANDED from ", impact.get_recipe("heavy_hit").resource_path)
	quit()
