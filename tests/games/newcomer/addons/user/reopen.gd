@tool
extends "step.gd"


func run():
	var effects = load(COPY).effects
	var is_longer = effects[3].duration > load(BUILT_IN).effects[3].duration + 0.05
	check(effects[0].duration == 0.2 and is_longer, "the edits were saved")
	var made = load("res://recipes/made/poke.tres").effects
	check(made[0] is ImpactGroup and made[0].effects[0].duration == 0.6, "and the new recipe")
	EditorInterface.get_script_editor().goto_help("class_name:ImpactSquash")
	await pause(2.0)
	var pages = EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false)
	var has_help = func(page): return "Higher is more like jelly" in page.get_parsed_text()
	check(pages.any(has_help), "F1 help")
	EditorInterface.get_script_editor().goto_help("class_name:ImpactPlayer")
	await pause(2.0)
	pages = EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false)
	var texts = pages.map(func(page): return page.get_parsed_text())
	var of_player = texts.filter(func(text): return "play_with" in text)
	check(of_player and "no description" not in of_player[0], "each entry has a description")
	await switch_plugin(false)
	check("Impact=" not in project_text(), "disabling removes the autoload")
	check(not DirAccess.dir_exists_absolute("res://script_templates"), "and the script template")
