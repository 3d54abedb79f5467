@tool
extends EditorExportPlugin
## Reports a missing or wrong library at export, and leaves the editor's own files out of the game.

const Libraries := preload("libraries.gd")
const EDITOR_ONLY: Array[String] = [
	"res://addons/impact/editor/",
	"res://addons/impact/plugin.",
	"res://addons/impact/script_templates/",
	"res://script_templates/ImpactCustomEffect/",
]


# Export plugins run in the order of their names, and this must skip scripts before they compile.
func _get_name() -> String:
	return "AddonImpact"


func _export_begin(features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	var platform := get_export_platform()
	var has_feature := func(tag: String) -> bool: return tag in features
	var fault := Libraries.explain_fault(platform.get_os_name(), has_feature)
	if not fault and "web" in features and not get_option("variant/extensions_support"):
		fault = "Impact is an extension. Turn on Variant > Extensions Support in this export preset."
	if not fault and "web" in features and Engine.get_version_info().hex < 0x040500:
		fault = "On the web, Impact needs Godot 4.5 or later."
	if fault:
		platform.add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Impact", fault)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if EDITOR_ONLY.any(func(start: String) -> bool: return path.begins_with(start)):
		skip()
