@tool
extends Node
## Completes the names of recipes and styles in scripts, and warns of a wrong one at each save.

# What stands before the name of a recipe, and before that of a style.
const RECIPE := r"(?:\bImpact\.(?:play|hold|get_recipe)\(|\.recipe_name\s*=)"
const STYLE := (
	r"(?:\bImpact\.(?:style\s*=|find_style\()"
	+ r'|"impact_style"\s*,'
	+ r"""|\bImpact\.(?:play|hold)\(.*\bstyle["']?\s*[=:])"""
)
const QUOTE := r"""\s*&?(["'])"""


func _ready() -> void:
	EditorInterface.get_script_editor().editor_script_changed.connect(_follow.unbind(1))
	_follow()


## A message for each wrong name in [param code], with the line's number.
static func faults_in(code: String) -> PackedStringArray:
	var faults := PackedStringArray()
	var lines := code.split("\n")
	for is_style: bool in [false, true]:
		# A name that is followed by an operator is only a part of the name.
		var literal := RegEx.create_from_string(
			"^[^#]*?" + (STYLE if is_style else RECIPE) + QUOTE + r"(\w+)\1\s*(?:[,)}#]|$)"
		)
		for index in lines.size():
			var found := literal.search(lines[index])
			var fault := ImpactServer._explain_name(found.get_string(2), is_style) if found else ""
			if fault:
				faults.append("%d: %s" % [index + 1, fault])
	return faults


func check(saved: Resource) -> void:
	if saved is GDScript:
		for fault in faults_in(saved.source_code):
			var message := "Impact: %s:%s" % [saved.resource_path, fault]
			push_warning(message)
			EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_WARNING)


func _follow() -> void:
	var editor := EditorInterface.get_script_editor().get_current_editor()
	var code := editor.get_base_editor() as CodeEdit if editor else null
	if code and not code.code_completion_requested.is_connected(_complete.bind(code)):
		code.code_completion_requested.connect(_complete.bind(code))


## Runs after the editor's own completion, which has nothing to offer inside these strings.
func _complete(code: CodeEdit) -> void:
	var before := code.get_line(code.get_caret_line()).left(code.get_caret_column())
	for is_style: bool in [false, true]:
		var found := (
			RegEx
			. create_from_string((STYLE if is_style else RECIPE) + QUOTE + r"\w*$")
			. search(before)
		)
		if found:
			for title in ImpactServer._list_names(is_style):
				var quoted := found.get_string(1) + title + found.get_string(1)
				code.add_code_completion_option(
					CodeEdit.KIND_CONSTANT, quoted, quoted, code.get_theme_color("font_color")
				)
			code.update_code_completion_options(true)
