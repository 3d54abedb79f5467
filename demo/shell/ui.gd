class_name Ui
extends RefCounted
## Small parts of the demo's interface.


static func label(text: String, size: int = 16) -> Label:
	var made := Label.new()
	made.text = text
	made.add_theme_font_size_override("font_size", size)
	return made


static func picture(texture: Texture2D, size: Vector2) -> TextureRect:
	var made := TextureRect.new()
	made.texture = texture
	made.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	made.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	made.custom_minimum_size = size
	return made


## Shows [param control] over [param scene], where no camera moves it.
static func overlay(scene: Node, control: Control, at: Vector2) -> void:
	var layer := CanvasLayer.new()
	control.position = at
	layer.add_child(control)
	scene.add_child(layer)


static func panel(parts: Array[Control]) -> PanelContainer:
	var frame := PanelContainer.new()
	var column := VBoxContainer.new()
	for part in parts:
		column.add_child(part)
	frame.add_child(column)
	return frame
