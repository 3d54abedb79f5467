class_name PictureCase
extends Case
## The base of a test that looks at what is drawn.


## The next frame that is drawn.
func shot(viewport = null):
	await RenderingServer.frame_post_draw
	var image = (viewport if viewport else get_viewport()).get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image


func alike(one, other):
	return one.get_data() == other.get_data()


## How many pixels differ by more than rounding.
func count_differing(one, other, rounding = 2):
	var data = [one.get_data(), other.get_data()]
	var pixels = {}
	var row = one.get_width() * 3
	for start in range(0, data[0].size(), row):
		if data[0].slice(start, start + row) != data[1].slice(start, start + row):
			for at in range(start, start + row):
				if absi(data[0][at] - data[1][at]) > rounding:
					pixels[at / 3] = true
	return pixels.size()


## The box around all pixels of a colour.
func box(image, color):
	var data = image.get_data()
	var width = image.get_width()
	var found = Rect2()
	var channel = 2 if color.b8 else (1 if color.g8 else 0)
	var value = [color.r8, color.g8, color.b8][channel]
	var at = data.find(value)
	while at >= 0:
		var start = at - channel
		if at % 3 == channel and data[start] == color.r8 and data[start + 1] == color.g8:
			if data[start + 2] == color.b8:
				var pixel = Rect2(start / 3 % width, start / 3 / width, 1, 1)
				found = found.merge(pixel) if found.has_area() else pixel
		at = data.find(value, at + 1)
	return found


func seen(color = Color.BLUE, viewport = null):
	return box(await shot(viewport), color)


## Stripes over the whole view and beyond, so that any motion or distortion shows.
func backdrop(parent = null):
	for index in 30:
		var stripe = {position = Vector2(index * 24 - 150, -200), size = Vector2(9, 900)}
		add(ColorRect, stripe.merged({color = Color(0.5, 0.6, 0.4), rotation = 0.1}), parent)


func shaded(code):
	var shader = make(Shader, {code = "shader_type canvas_item;\n" + code})
	return make(ShaderMaterial, {shader = shader})


## An effect that holds its full size for a long time.
func steady(type, properties = {}):
	var curve = Curve.new()
	curve.add_point(Vector2(0, 1))
	return make(type, properties.merged({curve = curve, duration = 50.0}))


## Moves the view by this many view heights, and so the picture the other way.
func push(offset):
	var values = {pattern = ImpactPatternShake.PATTERN_DIRECTIONAL, looping = true}
	return make(
		ImpactPatternShake, values.merged({direction = offset, amplitude = offset.length()})
	)


func draw_calls():
	var canvas = Viewport.RENDER_INFO_TYPE_CANVAS
	return get_viewport().get_render_info(canvas, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
