@tool
extends ResourceFormatSaver
## Keeps the editor from writing to the built-in recipes and styles, which an upgrade overwrites.
## Changes to one are saved as a copy in the project.

const Files := preload("files.gd")
const FOLDERS: Array[String] = ["res://addons/impact/recipes", "res://addons/impact/styles"]

var _was_asked := false


## Godot drops every saver that is a script whenever the project's script classes change.
## So the plugin calls this before each save.
func set_registered(is_wanted: bool) -> void:
	_was_asked = false
	ResourceSaver.get_recognized_extensions(ImpactRecipe.new())
	if is_wanted and not _was_asked:
		ResourceSaver.add_resource_format_saver(self, true)
	elif _was_asked and not is_wanted:
		ResourceSaver.remove_resource_format_saver(self)


func _recognize(resource: Resource) -> bool:
	return resource is ImpactRecipe or resource is ImpactStyle


func _recognize_path(resource: Resource, path: String) -> bool:
	return (
		path == resource.resource_path
		and path.get_base_dir() in FOLDERS
		and FileAccess.file_exists(path)
	)


func _get_recognized_extensions(_resource: Resource) -> PackedStringArray:
	_was_asked = true
	return []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var original := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	if _describe(resource) != _describe(original):
		_move_changes.call_deferred(resource, original)
	return OK


func _move_changes(changed: Resource, original: Resource) -> void:
	# The editor may save a resource twice in one go.
	if _describe(changed) == _describe(original):
		return
	var title := Files.name_of(changed)
	var number := 1
	while FileAccess.file_exists(Files.path_for(title)):
		number += 1
		title = "%s_%d" % [Files.name_of(changed), number]
	Files.save_and_open(Files.copy(changed), Files.path_for(title))
	if FileAccess.file_exists(Files.path_for(title)):
		for property in _stored(original):
			changed.set(property, original.get(property))
		var news := "Impact: your changes are saved as %s." % Files.path_for(title)
		EditorInterface.get_editor_toaster().push_toast(news)


## A value as plain data, which is equal for two loads of one file.
func _describe(value: Variant, depth := 0) -> Variant:
	if value is Array:
		return Array(value, TYPE_NIL, "", null).map(_describe.bind(depth))
	if value is Dictionary:
		return [value.keys(), _describe(value.values(), depth)]
	if value is not Resource:
		return value
	# A group may hold itself.
	if depth > 0 and not value.is_built_in() or depth > 16:
		return value.resource_path
	return [value.get_class(), _describe(Array(_stored(value)).map(value.get), depth + 1)]


func _stored(resource: Resource) -> PackedStringArray:
	var names := PackedStringArray()
	for property in resource.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "resource_name":
			names.append(property.name)
	return names
