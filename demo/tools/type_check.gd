extends Node
## Compiles every script of the demo and the addon. The project makes untyped declarations errors.


func _ready() -> void:
	_check("res://")
	print("TYPES CHECKED")
	get_tree().quit()


func _check(folder: String) -> void:
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_check(folder + entry)
		elif entry.ends_with(".gd"):
			load(folder + entry)
