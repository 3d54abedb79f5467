@tool
extends Control
## The last seconds of trauma, the time scale and the two budgets, each in a lane of its own.

const SECONDS := 10.0
const LANES: Array[String] = ["Trauma", "Time scale", "Stop budget", "Flash budget"]
const COLORS: Array[Color] = [Color("ff9a56"), Color("6fb7ff"), Color("8eef97"), Color("ffe066")]
## A time, and a value for each lane.
const STRIDE := 5

var samples := PackedFloat32Array()

var _mark := -1.0


func add_samples(more: PackedFloat32Array) -> void:
	samples.append_array(more)
	var first := 0
	while first < samples.size() and samples[first] < samples[-STRIDE] - SECONDS:
		first += STRIDE
	samples = samples.slice(first)
	queue_redraw()


func mark(time: float) -> void:
	_mark = time
	queue_redraw()


func _draw() -> void:
	var font := get_theme_font("font", "Label")
	var font_size := roundi(12.0 * EditorInterface.get_editor_scale())
	var ink := get_theme_color("font_color", "Editor")
	for lane in LANES.size():
		var area := Rect2(0, size.y * lane / LANES.size(), size.x, size.y / LANES.size()).grow(-2)
		draw_rect(area, Color(0, 0, 0, 0.25))
		var points := PackedVector2Array()
		for at in range(0, samples.size(), STRIDE):
			var value := clampf(samples[at + 1 + lane], 0.0, 1.0)
			points.append(Vector2(_x(samples[at]), area.end.y - 1.0 - value * (area.size.y - 2.0)))
		var title := LANES[lane]
		if points.size() > 1:
			draw_polyline(points, COLORS[lane], 1.5)
			title += "  %.2f" % samples[lane + 1 - STRIDE]
		var corner := area.position + Vector2(4, font_size + 3)
		draw_string(font, corner, title, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, ink)
	if samples and _x(_mark) >= 0.0 and _mark >= 0.0:
		draw_line(Vector2(_x(_mark), 0), Vector2(_x(_mark), size.y), ink)


func _x(time: float) -> float:
	return (1.0 + (time - samples[-STRIDE]) / SECONDS) * size.x
