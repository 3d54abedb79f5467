class_name Controls
extends RefCounted
## The demo's input actions.

# Each action's keys, then its gamepad button.
const ACTIONS: Dictionary[String, Array] = {
	left = [[KEY_A, KEY_LEFT], JOY_BUTTON_DPAD_LEFT],
	right = [[KEY_D, KEY_RIGHT], JOY_BUTTON_DPAD_RIGHT],
	up = [[KEY_W, KEY_UP], JOY_BUTTON_DPAD_UP],
	down = [[KEY_S, KEY_DOWN], JOY_BUTTON_DPAD_DOWN],
	attack = [[KEY_J], JOY_BUTTON_X],
	dash = [[KEY_SPACE], JOY_BUTTON_A],
	guard = [[KEY_K], JOY_BUTTON_B],
	sprint = [[KEY_SHIFT], JOY_BUTTON_LEFT_STICK],
	slow_time = [[KEY_F], JOY_BUTTON_RIGHT_STICK],
	next_style = [[KEY_T], JOY_BUTTON_MISC1],
	view = [[KEY_V], JOY_BUTTON_Y],
	pause = [[KEY_ESCAPE], JOY_BUTTON_START],
	toggle_impact = [[KEY_TAB], JOY_BUTTON_BACK],
	previous_scene = [[KEY_Q], JOY_BUTTON_LEFT_SHOULDER],
	next_scene = [[KEY_E], JOY_BUTTON_RIGHT_SHOULDER],
}
const CLICKS: Dictionary[String, MouseButton] = {
	attack = MOUSE_BUTTON_LEFT, guard = MOUSE_BUTTON_RIGHT
}
const STICK: Array[String] = ["left", "right", "up", "down"]


static func register() -> void:
	for action in ACTIONS:
		InputMap.add_action(action, 0.25)
		for code: Key in ACTIONS[action][0]:
			var key := InputEventKey.new()
			key.physical_keycode = code
			_add(action, key)
		var button := InputEventJoypadButton.new()
		button.button_index = ACTIONS[action][1]
		_add(action, button)
	for index in STICK.size():
		var motion := InputEventJoypadMotion.new()
		motion.axis = JOY_AXIS_LEFT_X if index < 2 else JOY_AXIS_LEFT_Y
		motion.axis_value = 1.0 if index % 2 else -1.0
		_add(STICK[index], motion)
	for action in CLICKS:
		var click := InputEventMouseButton.new()
		click.button_index = CLICKS[action]
		_add(action, click)
	var accept := InputEventJoypadButton.new()
	accept.button_index = JOY_BUTTON_A
	_add("ui_accept", accept)


static func _add(action: String, event: InputEvent) -> void:
	# Any device.
	event.device = -1
	InputMap.action_add_event(action, event)
