@tool
extends "step.gd"
## Makes a recipe from nothing in the Impact panel, and tries it on each kind of target.

const MADE = "res://recipes/made/poke.tres"

var recipe
@onready var timeline = part("Timeline")
@onready var preview = part("Preview")


func run():
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.edit_resource(load("res://addons/impact/recipes/level_up.tres"))
	await make_room(part("Timeline").find_parent("ImpactPanel"), 400)
	await click(timeline, timeline.bar_rect(6).get_center())
	var inspected = EditorInterface.get_inspector().get_edited_object()
	check(inspected is ImpactFlash and timeline.is_visible_in_tree(), "a bar opens its effect")
	check(timeline.bar_rect(6).position.x == timeline.bar_rect(1).end.x, "a sequence is laid out")
	await scrub()
	await open_another()
	await make_a_recipe()
	await edit_and_undo()
	await mute_and_solo()
	await hold_and_many_hits()
	await drop_on_the_preview()
	await try_targets()
	await try_styles()
	EditorInterface.save_scene()
	ProjectSettings.set_setting("impact/recipes_folder", "res://impact_recipes")


func scrub_to(seconds):
	await click(part("Ruler"), Vector2(timeline.x_of(seconds), 5))
	return preview.viewport.get_texture().get_image().get_data()


func overlay():
	return preview.server.get_node_overlay(preview.stand_in.target)


func scrub():
	var first = await scrub_to(0.45)
	await save_picture("editor")
	await pause(0.5)
	var is_still = preview.viewport.get_texture().get_image().get_data() == first
	check(is_still and preview.server.get_stats().sparks > 0, "scrubbing holds a moment")
	var later = await scrub_to(0.8)
	await scrub_to(0.1)
	check(later != first and await scrub_to(0.45) == first, "the same from either side")


func open_another():
	EditorInterface.edit_resource(load("res://addons/impact/recipes/earthquake.tres"))
	await pause(0.5)
	check(
		await until(func(): return preview.server.get_stats().plays == 0), "another plays through"
	)
	check(
		part("BuiltIn").visible and "overwrites" in part("BuiltIn").text, "a built-in one says so"
	)


func make_a_recipe():
	ProjectSettings.set_setting("impact/recipes_folder", MADE.get_base_dir())
	var dialog = part("NewRecipeDialog")
	part("NewRecipe").pressed.emit()
	for title in ["a/b", " poke "]:
		dialog.field.text = title
		dialog.field.text_changed.emit(title)
		check(dialog.get_ok_button().disabled == (title == "a/b"), "the name " + title)
	dialog.get_ok_button().pressed.emit()
	await pause(1.5)
	recipe = EditorInterface.get_inspector().get_edited_object()
	check(recipe.resource_path == MADE, "a new recipe, in a folder that is made for it")
	check(not part("BuiltIn").visible, "it is the project's own")
	var offered = []
	part("Add").about_to_popup.emit()
	for menu in part("Add").get_popup().get_children():
		for index in menu.item_count:
			offered.append(menu.get_item_metadata(index).call().get_class())
	var is_missing = func(type):
		return ClassDB.class_has_method(type, "get_max_per_frame") and type not in offered
	var missing = Array(ClassDB.get_inheriters_from_class("Resource")).filter(is_missing)
	check(missing == ["ImpactCustomEffect"], "the menu offers every effect")


func arrange(row, title):
	await click(timeline, timeline.bar_rect(row).get_center(), MOUSE_BUTTON_RIGHT)
	await choose([part("RowMenu")], title)


func shape(holder):
	var describe = func(effect):
		return shape(effect) if effect is ImpactGroup else effect.get_class().trim_prefix("Impact")
	return holder.effects.map(describe)


func edit_and_undo():
	var steps = [
		[-1, "Flash", ["Flash"]],
		[-1, "Ring", ["Flash", "Ring"]],
		[1, "Duplicate", ["Flash", "Ring", "Ring"]],
		[0, "Move down", ["Ring", "Flash", "Ring"]],
		[0, "Delete", ["Flash", "Ring"]],
		[0, "Put in a new group", [["Flash"], "Ring"]],
		[2, "Put in the group above", [["Flash", "Ring"]]],
		[2, "Take out of its group", [["Flash"], "Ring"]],
	]
	for step in steps:
		var before = shape(recipe)
		if step[0] < 0:
			await choose(part("Add").get_popup().get_children(), step[1])
		else:
			await arrange(step[0], step[1])
		var after = shape(recipe)
		history(recipe).undo()
		check(after == step[2] and shape(recipe) == before, step[1] + ", and its undo")
		history(recipe).redo()
		await pause(0.2)
	timeline.edits.set_value(recipe.effects[0].effects[0], "duration", 0.2, 0.6)
	await pause(0.3)


func shown_at_first():
	await pause(0.3)
	await scrub_to(0.02)
	return [overlay().flash.a > 0.5, preview.server.get_stats().rings == 1]


func mute_and_solo():
	check(await shown_at_first() == [true, true], "both effects show")
	await click(timeline, timeline.mute_rect(0).get_center())
	check(await shown_at_first() == [false, true], "muting a group")
	history(recipe).undo()
	await click(timeline, timeline.solo_rect(1).get_center())
	check(await shown_at_first() == [true, false] and recipe.effects[1].enabled, "soloing")
	await click(timeline, timeline.solo_rect(1).get_center())


func hold_and_many_hits():
	await pause(0.5)
	part("Hold").button_pressed = true
	await pause(1.5)
	check(overlay().flash.a > 0.99, "a hold %s" % overlay())
	part("Hold").button_pressed = false
	check(await until(func(): return preview.server.get_stats().plays == 0), "its release")
	part("Many hits").button_pressed = true
	await scrub_to(0.5)
	check(preview.server.get_stats().plays > 8, "many hits")
	part("Many hits").button_pressed = false


func drop_on_the_preview():
	var icon = "res://addons/impact/icons/ImpactFlash.svg"
	timeline.force_drag({type = "files", files = PackedStringArray([icon])}, null)
	var motion = InputEventMouseMotion.new()
	motion.position = preview.get_global_rect().get_center()
	var release = InputEventMouseButton.new()
	release.button_index = MOUSE_BUTTON_LEFT
	release.position = motion.position
	[motion, release].map(get_viewport().push_input)
	await pause(0.3)
	check(
		part("Target").picker.edited_resource == load(icon), "a texture is dropped on the picture"
	)


## The size of all that is this colour, as a part of the view's height.
func size_of(color):
	await pause(0.3)
	var image = preview.viewport.get_texture().get_image()
	var found = Rect2()
	for y in range(0, image.get_height(), 2):
		for x in range(0, image.get_width(), 2):
			if image.get_pixel(x, y).is_equal_approx(color):
				var cell = Rect2(x, y, 2, 2)
				found = found.merge(cell) if found.has_area() else cell
	return found.size / image.get_height()


func try_targets():
	var sheet = Sprite2D.new()
	var image = Image.create_empty(400, 50, false, Image.FORMAT_RGB8)
	image.fill(Color.BLUE)
	sheet.texture = ImageTexture.create_from_image(image)
	sheet.hframes = 4
	var card = ColorRect.new()
	card.color = Color.BLUE
	card.size = Vector2(100, 50)
	var mesh = CSGBox3D.new()
	for root in [sheet, card, mesh]:
		var scene = PackedScene.new()
		root.name = "Own"
		scene.pack(root)
		part("Target").picker.edited_resource = scene
		part("Target").picker.resource_changed.emit(scene)
		await pause(0.5)
		await scrub_to(0.0)
		check((await size_of(Color.WHITE)).y > 0.05, "a flash on a " + root.get_class())
		if root != mesh:
			preview.stop()
			var error = await size_of(Color.BLUE) * 648.0 - Vector2(100, 50)
			check(error.length() < 6.0, "at its true size")
		root.free()


func try_styles():
	var picker = part("Style")
	picker.get_popup().about_to_popup.emit()
	var clean = await scrub_to(0.05)
	await choose([picker.get_popup()], "neon")
	check(preview.style == "neon" and await scrub_to(0.05) != clean, "the preview's style")
	var style = ImpactStyle.new()
	EditorInterface.edit_resource(style)
	await pause(0.5)
	var shown = EditorInterface.get_inspector().find_child("StylePreview", true, false)
	check(await until(func(): return shown.server.get_stats().plays >= 5), "a style's preview")
	style.main_color = Color.GREEN
	var has_green = func():
		var image = shown.viewport.get_texture().get_image()
		image.convert(Image.FORMAT_RGBA8)
		return Color.GREEN.to_abgr32() - (1 << 32) in image.get_data().to_int32_array()
	check(await until(has_green), "an edit shows in it")
	await save_picture("style", null, false)
