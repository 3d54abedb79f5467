@tool
extends RefCounted
## Finds out what is wrong with the addon's library for a platform, and says what to do about it.

const MANIFEST := "res://addons/impact/impact.gdextension"
const COPY_AGAIN := "Close Godot, and copy the whole of addons/impact from the zip again."
const HALF_A_MAC := (
	"Impact's library is for only one of the Mac's two processors. "
	+ "Use the zip of a release, or export for that one architecture."
)
# The magic bytes that a library file starts with, in hexadecimal, by file extension.
const BEGINNINGS := {
	so = ["7f454c46"],
	dll = ["4d5a"],
	dylib = ["cafebabe", "cffaedfe"],
	framework = ["cffaedfe"],
	wasm = ["0061736d"]
}
# The processor in the header of a Linux or Android library, by feature tag.
const ELF_MACHINES := {arm32 = 40, x86_64 = 62, arm64 = 183}


## Explains what is wrong with a platform's library, or returns "".
## [param has_feature] says whether the platform has a feature tag.
static func explain_fault(
	platform: String, has_feature: Callable, manifest_path: String = MANIFEST
) -> String:
	if has_feature.call("double"):
		return "Impact has no library for double-precision builds of Godot. Use an ordinary one."
	var manifest := ConfigFile.new()
	if manifest.load(manifest_path) != OK or not manifest.has_section("libraries"):
		return "Impact has no library for %s: %s is missing. %s" % [platform, MANIFEST, COPY_AGAIN]
	var listed := manifest.get_section_keys("libraries")
	if has_feature.call("macos") and has_feature.call("universal") and "macos.single" not in listed:
		if "macos.arm64.single" in listed or "macos.x86_64.single" in listed:
			return HALF_A_MAC
	for tags in listed:
		if Array(tags.split(".")).all(has_feature):
			return _explain_file(manifest.get_value("libraries", tags), platform, has_feature)
	return (
		"Impact has no library for %s, so it can't run there. " % platform
		+ "Use a zip that lists this platform, or build the library with "
		+ '"cargo xtask build --target <Rust target>" and copy addons/impact again.'
	)


static func explain_not_loaded() -> String:
	var platform := "%s %s" % [OS.get_name(), Engine.get_architecture_name()]
	var fault := explain_fault(platform, OS.has_feature)
	if fault:
		return fault
	if Engine.get_version_info().hex < 0x040400:
		return "Impact needs Godot 4.4 or later."
	if OS.has_feature("macos"):
		return (
			"macOS has not let Impact's library load, as it does with downloads. Run this in a "
			+ (
				"terminal, and reload the project: xattr -dr com.apple.quarantine '%s'"
				% ProjectSettings.globalize_path(MANIFEST.get_base_dir())
			)
		)
	return (
		"Impact's library is there, but not loaded. Reload the project. If that doesn't help, the "
		+ "first error in the Output panel has the cause."
	)


## Explains a version mismatch between the library and the scripts, or returns "".
## An upgrade leaves the old library behind if the system locks that file while Godot runs.
static func explain_mismatch(scripts_version: String) -> String:
	var version := "0.1.0"
	if ClassDB.class_has_method("ImpactServer", "_get_version"):
		version = ClassDB.class_call_static("ImpactServer", "_get_version")
	if version == scripts_version:
		return ""
	return "Impact's library is %s, and its scripts %s. %s" % [version, scripts_version, COPY_AGAIN]


static func _explain_file(path: String, platform: String, has_feature: Callable) -> String:
	# A framework is a folder, with a library of the same name in it.
	var inside := "/" + path.get_file().get_basename() if path.ends_with(".framework") else ""
	var file := FileAccess.open(path + inside, FileAccess.READ)
	if not file:
		return (
			"Impact has no library for %s: %s is missing. " % [platform, path]
			+ "Version control or a virus scanner may have left it out. "
			+ COPY_AGAIN
		)
	var head := file.get_buffer(32)
	if head.get_string_from_ascii().begins_with("version https://git-lfs"):
		return '%s is only a Git LFS pointer. Run "git lfs pull", and reload the project.' % path
	var begins := func(beginning: String) -> bool: return head.hex_encode().begins_with(beginning)
	var fits: bool = head.size() == 32 and BEGINNINGS[path.get_extension()].any(begins)
	if fits and path.get_extension() == "so":
		var processor: Variant = ELF_MACHINES.find_key(head.decode_u16(18))
		fits = processor != null and has_feature.call(String(processor))
	return "" if fits else "%s is no library for %s. %s" % [path, platform, COPY_AGAIN]
