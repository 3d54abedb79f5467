@tool
extends EditorDebuggerPlugin
## Gives each debugger session an Impact tab, and has the game report only while that is seen.

const ImpactDebuggerTab := preload("tab.gd")

var _tabs: Dictionary[int, ImpactDebuggerTab] = {}


func _setup_session(session_id: int) -> void:
	var tab := ImpactDebuggerTab.new()
	_tabs[session_id] = tab
	tab.visibility_changed.connect(_ask.bind(session_id))
	tab.styles.chosen.connect(_set_style.bind(session_id))
	get_session(session_id).add_session_tab(tab)


func _has_capture(capture: String) -> bool:
	return capture == "impact"


func _capture(message: String, data: Array, session_id: int) -> bool:
	if message == "impact:hello":
		_tabs[session_id].clear()
		_ask(session_id)
	elif message == "impact:report":
		_tabs[session_id].add_report(data[0], data[1], data[2], data[3])
		_tabs[session_id].add_repeats(data[4])
		_tabs[session_id].show_spared(data[5])
	elif message == "impact:styles":
		_tabs[session_id].styles.offer(data[0], data[1])
	return true


func _ask(session_id: int) -> void:
	var session := get_session(session_id)
	if session and session.is_active():
		session.send_message("impact:watch", [_tabs[session_id].is_visible_in_tree()])


func _set_style(style: String, session_id: int) -> void:
	var session := get_session(session_id)
	if session and session.is_active():
		session.send_message("impact:style", [style])
