@tool
extends EditorPlugin
## Adds and removes the autoload and the editor's tools.
##
## This script names no class of the library, so that it can still explain a missing library.

const Libraries := preload("editor/libraries.gd")
const Exporter := preload("editor/exporter.gd")
const TEMPLATE := "ImpactCustomEffect/effect.gd"
const OWN_TEMPLATE := "res://addons/impact/script_templates/" + TEMPLATE

var _exporter: EditorExportPlugin = Exporter.new()
var _inspector: EditorInspectorPlugin
var _debugger: EditorDebuggerPlugin
var _panel: Control
var _saver: ResourceFormatSaver
var _script_names: Node


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	if not ClassDB.class_exists("ImpactServer"):
		push_error(Libraries.explain_not_loaded())
		return
	var mismatch := Libraries.explain_mismatch(get_plugin_version())
	if mismatch:
		push_error(mismatch)
		return
	_inspector = load("res://addons/impact/editor/inspector.gd").new()
	_inspector.connect("panel_wanted", _edit)
	add_inspector_plugin(_inspector)
	_debugger = load("res://addons/impact/editor/debugger/plugin.gd").new()
	add_debugger_plugin(_debugger)
	_panel = load("res://addons/impact/editor/panel.gd").new()
	add_control_to_bottom_panel(_panel, "Impact")
	_inspector.set("paths_for", Callable(_panel.get("tuner"), "paths_for"))
	_saver = load("res://addons/impact/editor/built_in_saver.gd").new()
	_script_names = load("res://addons/impact/editor/script_names.gd").new()
	add_child(_script_names)
	resource_saved.connect(Callable(_script_names, "check"))


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	if _inspector:
		remove_inspector_plugin(_inspector)
		remove_debugger_plugin(_debugger)
		remove_control_from_bottom_panel(_panel)
		_saver.call("set_registered", false)
		_panel.free()
		_script_names.free()
		_saver = null
		_inspector = null
		_debugger = null


func _apply_changes() -> void:
	if _saver:
		_saver.call("set_registered", true)


func _handles(object: Object) -> bool:
	return _inspector != null and object.is_class("ImpactRecipe")


func _edit(object: Object) -> void:
	if object:
		if _panel.get("tuner").get("recipe") != object:
			_panel.call("open", object)
		make_bottom_panel_item_visible(_panel)


func _enable_plugin() -> void:
	if not ClassDB.class_exists("ImpactServer"):
		return
	if not ProjectSettings.has_setting("autoload/Impact"):
		add_autoload_singleton("Impact", "res://addons/impact/impact.gd")
	elif not _autoload_is_own():
		push_error("Impact: another autoload is named Impact. Rename it, and enable Impact again.")
	if _panel:
		make_bottom_panel_item_visible(_panel)
	# Godot looks for script templates in one folder only.
	var template := _template_path()
	if not FileAccess.file_exists(template):
		DirAccess.make_dir_recursive_absolute(template.get_base_dir())
		DirAccess.copy_absolute(OWN_TEMPLATE, template)


func _disable_plugin() -> void:
	if _autoload_is_own():
		remove_autoload_singleton("Impact")
	var template := _template_path()
	if FileAccess.get_md5(template) == FileAccess.get_md5(OWN_TEMPLATE):
		var folder := template.get_base_dir()
		# A folder is removed only if it is empty.
		for path: String in [template, template + ".uid", folder, folder.get_base_dir()]:
			DirAccess.remove_absolute(path)


func _autoload_is_own() -> bool:
	var path: String = ProjectSettings.get_setting("autoload/Impact", "").trim_prefix("*")
	var uid := ResourceLoader.get_resource_uid("res://addons/impact/impact.gd")
	return path in ["res://addons/impact/impact.gd", ResourceUID.id_to_text(uid)]


func _template_path() -> String:
	var folder: String = ProjectSettings.get_setting("editor/script/templates_search_path")
	return folder.path_join(TEMPLATE)
