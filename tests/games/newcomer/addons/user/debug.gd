@tool
extends "step.gd"
## Runs fight.tscn from the editor, and reads the debugger's Impact tab.


func run():
	var debugger = (
		EditorInterface.get_base_control().find_children("*", "EditorDebuggerNode", true, false)[0]
	)
	var tab = debugger.find_child("Impact", true, false)
	EditorInterface.play_custom_scene("res://fight.tscn")
	await until(func(): return FileAccess.file_exists("user://fighting"))
	await pause(1.0)
	var root = tab.tree.get_root()
	check(root.get_child_count() == 0 and tab.graph.samples.is_empty(), "a closed tab gets nothing")
	if debugger.has_method("make_visible"):
		debugger.make_visible()
	else:
		get_parent().make_bottom_panel_item_visible(debugger)
	tab.get_parent().current_tab = tab.get_index()
	await make_room(tab, 330)
	var is_crit = func(row):
		return row.get_text(0) == "critical_hit" and "weakened" in row.get_text(3)
	await until(func(): return root.get_children().any(is_crit) and tab.graph.samples.size() > 1500)
	tab.find_children("*", "CheckBox", true, false)[0].button_pressed = true
	var crit = root.get_children().filter(is_crit)[0]
	check(
		[crit.get_text(1), crit.get_text(2)] == ["Enemy", "fight.gd:19"],
		"the target and the caller"
	)
	var results = crit.get_children().map(func(row): return row.get_text(3))
	check("Weakened to 50%: the player's rumble setting" in results, "a reason")
	crit.collapsed = false
	tab.tree.scroll_to_item(crit.get_children()[-1])
	await pause(0.2)
	tab.tree.scroll_to_item(crit)
	await save_picture("debugger", tab)
	tab.find_children("*", "CheckBox", true, false)[0].button_pressed = false
	tab.styles.chosen.emit("ink")
	var is_ink = func(): return root.get_child(0).get_text(4) == "ink"
	check(tab.styles.item_count > 13 and await until(is_ink), "the game's style is switched")
	crit = root.get_child(0)
	var file = crit.get_text(0) + ".tres"
	EditorInterface.stop_playing_scene()
	crit.select(0)
	await pause(0.5)
	var opened = EditorInterface.get_inspector().get_edited_object()
	check(opened.resource_path.ends_with(file), "a click opens the recipe")
	var unknown = {id = 0, time = 1.0, recipe = "hevy_hit", target = "", style = "", effects = []}
	tab.add_report([unknown], [], PackedFloat32Array(), 0)
	check('"heavy_hit"' in tab.tree.get_root().get_child(0).get_text(3), "an unknown recipe")
