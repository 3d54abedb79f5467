@tool
extends EditorPlugin
## Does one step of a newcomer's path in the editor: godot --editor -- <step> [folder for pictures].


func _ready():
	var arguments = OS.get_cmdline_user_args()
	if arguments.is_empty():
		return
	var step = load("res://addons/user/%s.gd" % arguments[0]).new()
	add_child(step)
	await step.pause(1.0)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await step.pause(0.2)
	await step.pause(1.0)
	await step.run()
	await step.pause(1.0)
	print("EDITOR DONE")
	get_tree().quit()
