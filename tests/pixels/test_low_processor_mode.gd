extends PictureCase


func test_effects_show_in_a_still_scene_and_then_leave_it_still():
	var target = sprite()
	OS.low_processor_usage_mode = true
	var drawn = []
	var note = func(): drawn.append(get_viewport().get_texture().get_image().get_pixelv(CENTER))
	await frames(5)
	RenderingServer.frame_post_draw.connect(note)
	await frames(5)
	same(drawn, [], "nothing is drawn while nothing plays")
	await Impact.wait(Impact.flash(target))
	await frames(5)
	check(drawn.size() > 5 and drawn[0] == Color.WHITE and drawn[-1] == Color.BLUE, str(drawn))
	drawn.clear()
	await frames(5)
	same(drawn, [])
	RenderingServer.frame_post_draw.disconnect(note)
	OS.low_processor_usage_mode = false
