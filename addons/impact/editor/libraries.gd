@tool
extends RefCounted
## Finds out whether the addon holds a library for a platform, and says what to do if not.

const MANIFEST := "res://addons/impact/impact.gdextension"
const ADVICE := (
	"Use a release that lists this platform, or build the library with "
	+ '"cargo xtask build --target <Rust target>" and copy addons/impact again.'
)


## [param has_feature] tells whether the platform has a feature tag.
static func exists_for(has_feature: Callable) -> bool:
	var manifest := ConfigFile.new()
	if manifest.load(MANIFEST) != OK or not manifest.has_section("libraries"):
		return false
	for tags in manifest.get_section_keys("libraries"):
		if Array(tags.split(".")).all(has_feature):
			return FileAccess.file_exists(manifest.get_value("libraries", tags))
	return false


static func explain_missing(platform: String) -> String:
	return "Impact has no library for %s, so it can't run there. %s" % [platform, ADVICE]


static func explain_not_loaded() -> String:
	if not exists_for(OS.has_feature):
		return explain_missing("%s %s" % [OS.get_name(), Engine.get_architecture_name()])
	return (
		"Impact's library is not loaded. It needs Godot 4.4 or later. Reload the project, look for "
		+ "the cause in the Output panel, and enable the plugin again."
	)
