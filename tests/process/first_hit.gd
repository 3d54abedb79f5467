extends PictureCase
## The README's first hit. It is saved to the path in the argument, or else left on the screen.


func main(arguments):
	Impact.clock = ImpactServer.CLOCK_FRAME
	backdrop()
	var enemy = sprite()
	await frames(5)
	Impact.play("heavy_hit", enemy, {amount = 42})
	await shot()
	var image = await shot()
	var stats = Impact.get_stats()
	var is_white = image.get_pixelv(CENTER).is_equal_approx(Color.WHITE)
	if not (is_white and Impact.is_hit_stopped() and stats.numbers == 1 and stats.sparks > 0):
		push_error("The hit doesn't show: %s" % stats)
	if arguments:
		image.save_png(arguments[0])
	else:
		RenderingServer.render_loop_enabled = false
		print("ok the first hit")
		await get_tree().create_timer(1e9).timeout
