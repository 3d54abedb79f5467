extends Node2D
## A steady fight, for the debugger to list.

var beat = 0


func _ready():
	# A headless window is tiny, and a hit out of view gets no rumble.
	get_window().size = Vector2i(1152, 648)


func _physics_process(_delta):
	var impact = get_node("/root/Impact")
	impact.settings.rumble = 0.5
	beat += 1
	if beat % 8 == 0:
		impact.play("light_hit" if beat % 48 else "heavy_hit", $Enemy, {amount = 7})
	if beat % 100 == 0:
		impact.play("critical_hit", $Enemy, {amount = 99})
		FileAccess.open("user://fighting", FileAccess.WRITE)
