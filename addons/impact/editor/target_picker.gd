@tool
extends HBoxContainer
## Chooses what the preview plays on: a dummy, a scene or a texture of the project, or the node
## that is selected in the Scene dock.

signal changed

enum Kind { DUMMY_2D, DUMMY_3D, BUTTON, OWN, SELECTED }

const ImpactStandIn := preload("stand_in.gd")
const KINDS: Array[String] = ["2D dummy", "3D dummy", "Button", "Scene or texture", "Selected node"]

var kind := OptionButton.new()
var picker := EditorResourcePicker.new()

# The latest node that was selected. Opening a recipe clears the selection itself.
var _selected: Node


func _init() -> void:
	name = "Target"
	for title in KINDS:
		kind.add_item(title)
	kind.tooltip_text = "What the recipes play on."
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
	picker.visible = kind.selected == Kind.OWN
	EditorInterface.get_selection().selection_changed.connect(_on_selected)


func make_target() -> Node:
	if _shows_selection():
		# A copy with no flags has no scripts, signals or groups.
		return _selected.duplicate(0)
	var own := picker.edited_resource if kind.selected == Kind.OWN else null
	if own is PackedScene and own.can_instantiate():
		return own.instantiate()
	if kind.selected in [Kind.DUMMY_3D, Kind.BUTTON]:
		return ImpactStandIn.capsule() if kind.selected == Kind.DUMMY_3D else ImpactStandIn.button()
	return ImpactStandIn.sprite(own as Texture2D)


func is_dummy() -> bool:
	return kind.selected in [Kind.DUMMY_2D, Kind.DUMMY_3D]


## What the user must do to see the recipes on their own art, or "" if that art is in view.
func advice() -> String:
	if is_dummy():
		return "For your own sprite, change the dummy to Selected node."
	if kind.selected == Kind.SELECTED and not _shows_selection():
		return "Select your sprite or mesh in the Scene dock."
	if kind.selected == Kind.OWN and not picker.edited_resource:
		return "Drag a scene or a texture here from the FileSystem dock."
	return ""


func is_own_scene() -> bool:
	return _shows_selection() or kind.selected == Kind.OWN and picker.edited_resource is PackedScene


## Changes a dummy to the one that a scene with a root of this class can be spawned on.
## Returns whether the dummy has changed.
func suit(root: String) -> bool:
	var wanted := kind.selected
	if root and ClassDB.is_parent_class(root, "Node3D") and wanted in [Kind.DUMMY_2D, Kind.BUTTON]:
		wanted = Kind.DUMMY_3D
	elif root and ClassDB.is_parent_class(root, "CanvasItem") and wanted == Kind.DUMMY_3D:
		wanted = Kind.DUMMY_2D
	if wanted == kind.selected:
		return false
	kind.select(wanted)
	_on_changed()
	return true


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


func _shows_selection() -> bool:
	return kind.selected == Kind.SELECTED and is_instance_valid(_selected)


func _on_selected() -> void:
	for node in EditorInterface.get_selection().get_selected_nodes():
		if (node is CanvasItem or node is Node3D) and node != _selected:
			_selected = node
			if kind.selected == Kind.SELECTED:
				changed.emit()
			return


func _on_picked(resource: Resource) -> void:
	kind.select(Kind.OWN if resource else Kind.DUMMY_2D)
	_on_changed()


func _on_changed() -> void:
	var settings := EditorInterface.get_editor_settings()
	var own := picker.edited_resource
	picker.visible = kind.selected == Kind.OWN
	settings.set_project_metadata("impact", "preview_target", own.resource_path if own else "")
	settings.set_project_metadata("impact", "preview_kind", kind.selected)
	changed.emit()
