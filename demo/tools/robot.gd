extends Node
## Plays the demo through its input, as a person does.


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func hold(action: String, pressed: bool) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = pressed
	event.strength = 1.0
	Input.parse_input_event(event)


func tap(action: String, then_wait: int = 2) -> void:
	hold(action, true)
	hold(action, false)
	await frames(then_wait)


## In the form that cargo xtask turns into an animation.
func save_frames(path: String, pictures: Array[Image]) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_16(pictures[0].get_width())
	file.store_16(pictures[0].get_height())
	for picture in pictures:
		picture.convert(Image.FORMAT_RGB8)
		file.store_buffer(picture.get_data())


func leave(closing: String) -> void:
	await frames(2)
	print(closing)
	get_tree().quit()
