@tool
extends "step.gd"
## The panel with awkward recipes: long, spawning, renamed, built in, and with node paths.

@onready var timeline = part("Timeline")
@onready var preview = part("Preview")


func run():
	EditorInterface.open_scene_from_path("res://main.tscn")
	await zoom_a_long_recipe()
	await mute_while_scrubbing()
	await spawn_in_3d()
	await pick_a_path()
	await save_a_built_in()
	await rename()


func open(effects):
	var recipe = ImpactRecipe.new()
	recipe.effects = effects
	EditorInterface.edit_resource(recipe)
	await pause(0.6)
	return recipe


func packed(root):
	var scene = PackedScene.new()
	for node in root.find_children("*", "", true, false):
		node.owner = root
	root.name = "Root"
	scene.pack(root)
	root.free()
	return scene


func zoom_a_long_recipe():
	var long = ImpactOutline.new()
	long.duration = 60.0
	await open([ImpactFlash.new(), long])
	check(timeline.bar_rect(0).size.x > 40.0, "a short bar is no sliver beside a long one")
	for turn in 8:
		part("ZoomOut").pressed.emit()
	check(timeline.bar_rect(1).end.x < timeline.size.x, "zooming out shows the long one's end")
	timeline.zoom(50.0, 60.0)
	check(timeline.ticks()[0] > 50.0 and timeline.bar_rect(0).end.x < 0.0, "zooming in on that end")


func mute_while_scrubbing():
	var unseen = ImpactRumble.new()
	await open([unseen, ImpactSparks.new()])
	await click(part("Ruler"), Vector2(timeline.x_of(0.1), 5))
	var before = preview.picture().get_data()
	await click(timeline, timeline.mute_rect(0).get_center())
	await pause(0.4)
	check(not unseen.enabled and preview.picture().get_data() == before, "muting keeps the sparks")


func spawn_in_3d():
	var spawn = ImpactSpawn.new()
	spawn.scene = packed(CSGBox3D.new())
	await open([spawn])
	check(preview.stand_in.target is Node3D, "a 3D scene turns the preview to 3D")


func pick_a_path():
	var enemy = Node2D.new()
	var arm = Node2D.new()
	arm.add_child(PointLight2D.new(), true)
	enemy.add_child(arm, true)
	var scene = packed(enemy)
	part("Target").picker.edited_resource = scene
	part("Target").picker.resource_changed.emit(scene)
	var group = ImpactGroup.new()
	group.effects = [ImpactProperty.new()]
	await open([group])
	for row in [[group, "Node2D"], [group.effects[0], "PointLight2D"]]:
		timeline.select(row[0])
		await pause(0.4)
		for field in EditorInterface.get_inspector().find_children(
			"*", "EditorProperty", true, false
		):
			if field.get_edited_property() == "node_path":
				field.menu.about_to_popup.emit()
				field.menu.get_popup().index_pressed.emit(0)
		await pause(0.4)
		check(row[0].node_path == NodePath(row[1]), "a path from the preview's target: " + row[1])
	part("Target").picker.edited_resource = null
	part("Target").picker.resource_changed.emit(null)


func save_a_built_in():
	var path = "res://addons/impact/recipes/land.tres"
	var before = FileAccess.get_md5(path)
	var recipe = load(path)
	EditorInterface.edit_resource(recipe)
	await pause(0.5)
	EditorInterface.set_object_edited(recipe, true)
	EditorInterface.save_scene()
	await pause(0.5)
	check(not FileAccess.file_exists("res://impact_recipes/land.tres"), "no change makes no copy")
	timeline.edits.set_value(recipe.effects[0], "delay", 0.0, 0.25)
	EditorInterface.save_scene()
	await pause(2.0)
	var copy = EditorInterface.get_inspector().get_edited_object()
	check(copy.resource_path == "res://impact_recipes/land.tres", "a change is saved as a copy")
	check([copy.effects[0].delay, recipe.effects[0].delay] == [0.25, 0.0], "which has the change")
	check(FileAccess.get_md5(path) == before, "the built-in file is as it was")


func rename():
	var recipe = EditorInterface.get_inspector().get_edited_object()
	var to = "res://impact_recipes/stomp.tres"
	var from = recipe.resource_path
	# As the FileSystem dock does it.
	DirAccess.rename_absolute(from, to)
	EditorInterface.get_file_system_dock().files_moved.emit(from, to)
	recipe.take_over_path(to)
	await pause(0.5)
	var selector = (
		EditorInterface
		. get_base_control()
		. find_children("*", "EditorObjectSelector", true, false)[0]
	)
	var title = selector.find_children("*", "Label", true, false)[0].text
	check([part("Title").text, title] == ["stomp", "stomp.tres"], "a new name shows: " + title)
