extends SceneTree
## Adds the C# script at run time, because the Godot that imports the project has no C#.


func _initialize():
	root.add_child.call_deferred(load("res://Game.cs").new())
