extends SceneTree
## Prints what the plugin says where its library is missing.


func _initialize():
	print(load("res://addons/impact/editor/libraries.gd").explain_not_loaded())
	quit()
