extends Case

const Libraries = preload("res://addons/impact/editor/libraries.gd")
const MAC = ["macos", "universal", "arm64", "x86_64", "single"]
const IPHONE = ["ios", "arm64", "single"]


## What an export with these features is told, when the manifest lists one library.
func explain(features, tags, file):
	var manifest = ConfigFile.new()
	manifest.set_value("libraries", tags, "user://" + file)
	manifest.save("user://libraries.cfg")
	return Libraries.explain_fault("this", features.has, "user://libraries.cfg")


func write_library(path):
	DirAccess.make_dir_recursive_absolute(("user://" + path).get_base_dir())
	var file = FileAccess.open("user://" + path, FileAccess.WRITE)
	file.store_buffer("cffaedfe".rpad(64, "0").hex_decode())


func test_a_mac_export_needs_both_processors():
	write_library("mac.dylib")
	same(explain(MAC, "macos.single", "mac.dylib"), "")
	same(explain(MAC, "macos.arm64.single", "mac.dylib"), Libraries.HALF_A_MAC)
	same(explain(["macos", "arm64", "single"], "macos.arm64.single", "mac.dylib"), "")
	check("has no library for" in explain(MAC, "linux.x86_64.single", "linux.so"))


func test_a_framework_is_judged_by_the_library_in_it():
	write_library("whole.framework/whole")
	write_library("hollow.framework/other")
	same(explain(IPHONE, "ios.arm64.single", "whole.framework"), "")
	check("is missing" in explain(IPHONE, "ios.arm64.single", "hollow.framework"))
