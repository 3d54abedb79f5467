@tool
extends HBoxContainer
## Chooses what the preview plays on: a dummy, or a scene or a texture of the project.

signal changed

const StandIn := preload("stand_in.gd")
const KINDS: Array[String] = ["2D dummy", "3D dummy", "Button", "Scene or texture"]
const OWN := 3

var kind := OptionButton.new()
var picker := EditorResourcePicker.new()


func _init() -> void:
	name = "Target"
	for title in KINDS:
		kind.add_item(title)
	kind.fit_to_longest_item = false
	kind.item_selected.connect(_on_changed.unbind(1))
	picker.base_type = "PackedScene,Texture2D"
	picker.tooltip_text = "Drop a scene or a texture here to preview on it."
	picker.size_flags_horizontal = SIZE_EXPAND_FILL
	picker.resource_changed.connect(_on_picked)
	add_child(kind)
	add_child(picker)


func _ready() -> void:
	var settings := EditorInterface.get_editor_settings()
	var path: String = settings.get_project_metadata("impact", "preview_target", "")
	picker.edited_resource = load(path) if ResourceLoader.exists(path) else null
	kind.select(settings.get_project_metadata("impact", "preview_kind", 0))


func make_target() -> Node:
	var own := picker.edited_resource if kind.selected == OWN else null
	if own is PackedScene and own.can_instantiate():
		return own.instantiate()
	if kind.selected in [1, 2]:
		return StandIn.capsule() if kind.selected == 1 else StandIn.button()
	return StandIn.sprite(own as Texture2D)


func is_own_scene() -> bool:
	return kind.selected == OWN and picker.edited_resource is PackedScene


## Whether the data dragged from the FileSystem dock is a single scene or texture.
func can_take(_at: Vector2, dragged: Variant) -> bool:
	var files: PackedStringArray = dragged.get("files", []) if dragged is Dictionary else []
	if files.size() != 1:
		return false
	var type := EditorInterface.get_resource_filesystem().get_file_type(files[0])
	return type == "PackedScene" or ClassDB.is_parent_class(type, "Texture2D")


func take(_at: Vector2, dragged: Dictionary) -> void:
	picker.edited_resource = load(dragged.files[0])
	_on_picked(picker.edited_resource)


func _on_picked(resource: Resource) -> void:
	kind.select(OWN if resource else 0)
	_on_changed()


func _on_changed() -> void:
	var settings := EditorInterface.get_editor_settings()
	var own := picker.edited_resource
	settings.set_project_metadata("impact", "preview_target", own.resource_path if own else "")
	settings.set_project_metadata("impact", "preview_kind", kind.selected)
	changed.emit()
