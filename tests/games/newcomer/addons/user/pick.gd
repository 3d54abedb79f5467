@tool
extends "step.gd"
## Picks a recipe and a style in the library for a sprite of the game, and types names.

@onready var library = part("Library")


func run():
	get_window().mode = Window.MODE_WINDOWED
	get_window().size = Vector2i(1366, 768)
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.edit_resource(load(BUILT_IN))
	await pause(0.5)
	part("AllRecipes").pressed.emit()
	await browse()
	var player = await pick_for_own_sprite()
	await name_in_the_inspector(player)
	await type_in_a_script()
	player.free()


func cards():
	return library.find_children("*", "PanelContainer", true, false).filter(
		func(card): return "recipe" in card and card.visible
	)


func card(title):
	return library.find_child(title, true, false)


func painted():
	await pause(0.2)
	await until(func(): return not part("Stills").get_parent().is_processing())
	return cards().map(func(one): return hash(one._picture.texture.get_image().get_data()))


## Whether the middle of the card's picture has something redder than the ground.
func shows_its_dummy(one):
	var picture = one._picture.texture.get_image()
	var size = picture.get_size()
	for y in range(0.5 * size.y, 0.65 * size.y):
		for x in range(0.4 * size.x, 0.6 * size.x):
			if picture.get_pixel(x, y).r > 0.3:
				return true
	return false


func find(words):
	part("Search").text = words
	part("Search").text_changed.emit(words)
	await pause(0.1)
	return cards().map(func(one): return one.title)


func browse():
	var stills = await painted()
	var different = stills.filter(func(one): return stills.count(one) == 1)
	check(stills.size() == 33 and different.size() == 33, "each recipe has a picture of its own")
	check(cards().all(func(one): return one.title in one.PURPOSES), "and a purpose")
	check(cards().all(shows_its_dummy), "with the dummy in the middle")
	var corner = card("low_health")._picture.texture.get_image().get_pixel(2, 2)
	check(corner.r > 2.0 * corner.b, "and a vignette in the corner")
	var in_view = card("slash").get_parent().get_parent().get_global_rect()
	var whole = cards().filter(func(one): return in_view.encloses(one.get_global_rect()))
	check(whole.size() >= 10, "a laptop shows %d whole cards" % whole.size())
	await point_at(card("slash"))
	check(await until(func(): return part("Live").server.get_stats().shapes > 0), "a card plays")
	await save_picture("library")
	await point_at(part("Search"))
	check(part("Live").server.get_stats().plays == 0, "until the pointer leaves")
	check(await find("Sword") == ["slash", "swing"], "a search by purpose")
	check(await find("gun mark") == ["bullet_hit"] and not await find("qq"), "and by effect")
	await find("menu")
	await point_at(card("button_press"))
	check(part("Live").stand_in.target is Button, "a recipe for UI plays on a button")
	await save_picture("library_menu", library, false)
	await find("")
	await point_at(card("slash"))
	check(part("Live").stand_in.target is Sprite2D, "and the next one on the dummy again")
	for kind in ["3D dummy", "Button"]:
		await choose([part("Target").kind.get_popup()], kind)
		var now = await painted()
		var unchanged = cards().filter(func(one): return now[one.get_index()] in stills)
		check(
			(
				unchanged.map(func(one): return one.title)
				== ["appear", "button_press", "deny", "disappear", "hover"]
			),
			"pictures on a %s, apart from those for UI" % kind
		)
		await save_picture("library_" + kind.to_snake_case(), library, false)


func pick_for_own_sprite():
	var scene = EditorInterface.get_edited_scene_root()
	var sprite = Sprite2D.new()
	sprite.texture = load("res://addons/impact/icons/ImpactFlash.svg")
	sprite.scale *= 5.0
	scene.add_child(sprite, true)
	sprite.owner = scene
	await choose([part("Target").kind.get_popup()], "Selected node")
	check("Select your sprite" in part("Status").text, "the hint asks for a selection")
	EditorInterface.get_selection().add_node(sprite)
	part("Style").get_popup().about_to_popup.emit()
	await choose([part("Style").get_popup()], "ink")
	await painted()
	check(part("Live").stand_in.target.texture == sprite.texture, "the selected sprite")
	await point_at(card("slash"))
	await press("slash", "Code")
	var code = 'Impact.play("slash", self, {amount = 42, style = "ink"})'
	check(DisplayServer.clipboard_get() == code, "one click copies the code")
	await press("slash", "Add")
	var player = sprite.get_child(0)
	check([player.recipe_name, player.style, player.owner] == [&"slash", "ink", scene], "a player")
	await save_picture("library_own", null, false)
	history(scene).undo()
	check(sprite.get_child_count() == 0, "its undo")
	history(scene).redo()
	part("KeepStyle").pressed.emit()
	check('style="ink"' in project_text(), "the style becomes the project's")
	ProjectSettings.set_setting("impact/style", "")
	ProjectSettings.save()
	await press("punch", "Tune")
	await pause(1.5)
	var opened = EditorInterface.get_inspector().get_edited_object()
	check(opened.resource_path == "res://impact_recipes/punch.tres", "one click makes a copy")
	part("AllRecipes").pressed.emit()
	await painted()
	check(cards()[0].recipe == opened and cards().size() == 33, "which takes the first place")
	await choose([part("Target").kind.get_popup()], "2D dummy")
	return player


func press(title, words):
	await point_at(card(title))
	var button = card(title).find_child(words, true, false)
	await click(button, button.size / 2.0)


func field_of(object, property):
	EditorInterface.inspect_object(object)
	await pause(0.4)
	for one in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
		if one.get_edited_property() == property:
			return one


func offered_by(field):
	field.menu.about_to_popup.emit()
	var popup = field.menu.get_popup()
	return range(popup.item_count).map(popup.get_item_text)


func name_in_the_inspector(player):
	var field = await field_of(player, "recipe_name")
	check("heavy_hit" in offered_by(field) and not field.warning.visible, "recipes are offered")
	field.field.text_submitted.emit("hevy_hit")
	await pause(0.4)
	check(player.recipe_name == "hevy_hit" and '"heavy_hit"' in field.warning.text, "a slip")
	var trees = EditorInterface.get_base_control().find_children(
		"*", "SceneTreeEditor", true, false
	)
	var is_flagged = func(editor):
		var item = editor.find_children("*", "Tree", true, false)[0].get_root()
		while item:
			for index in item.get_button_count(0):
				if 'Did you mean "heavy_hit"' in item.get_button_tooltip_text(0, index):
					return true
			item = item.get_next_in_tree()
	check(trees.any(is_flagged), "is flagged in the Scene dock too")
	await save_picture("name", null, false)
	await choose([field.menu.get_popup()], "land")
	check(player.recipe_name == "land" and not field.warning.visible, "a choice from the menu")
	player.set_meta("impact_style", "wod")
	player.notify_property_list_changed()
	check("fire" in offered_by(await field_of(player, "style")), "styles are offered")
	check('"wood"' in (await field_of(player, "metadata/impact_style")).warning.text, "metadata")


func type_in_a_script():
	var file = FileAccess.open("res://typed.gd", FileAccess.WRITE)
	file.store_string('extends Node\nfunc _ready():\n\tImpact.register_recipe("poke", null)\n\t')
	file.close()
	EditorInterface.edit_script(load("res://typed.gd"))
	EditorInterface.set_main_screen_editor("Script")
	await pause(0.5)
	var code = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	code.grab_focus()
	for row in [
		['Impact.play("heav', 'Impact.play("heavy_hit")'],
		["Impact.hold('pok", "Impact.hold('poke')"],
		['Impact.play("land", self, {style = "woo', 'Impact.play("land", self, {style = "wood"})'],
	]:
		code.set_line(3, "\t")
		code.set_caret_line(3)
		code.set_caret_column(1)
		for letter in row[0]:
			var key = InputEventKey.new()
			key.unicode = letter.unicode_at(0)
			key.pressed = true
			get_viewport().push_input(key)
		await pause(1.0)
		await save_picture("completion", null, false)
		code.confirm_code_completion()
		check(code.get_line(3) == "\t" + row[1], "completes to " + code.get_line(3))
	var typed = 'Impact.play("hevy_hit")\nImpact.play("poke", self, {style = "inc"})\n'
	typed += '# Impact.play("old")\nImpact.play("hit_" + kind)\nvar style = "bold"'
	var faults = load("res://addons/impact/editor/script_names.gd").faults_in(typed)
	check(faults.size() == 2 and "heavy_hit" in faults[0] and faults[1].match('2:*"ink"?'), faults)
	EditorInterface.get_script_editor().get_current_editor().get_base_editor().tag_saved_version()
