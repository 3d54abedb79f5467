extends PictureCase
## ImpactProperty on each amount of the common node classes, with frames drawn. Afterwards the node
## equals its untouched twin and has given the same signals, whether it was played or refused.

const CONTROLS = """Control ColorRect Label RichTextLabel Button CheckBox LineEdit TextEdit
TextureRect NinePatchRect Panel ProgressBar TextureProgressBar HSlider VScrollBar SpinBox
ScrollContainer HBoxContainer GridContainer HSplitContainer TabContainer ItemList"""
const IN_2D = """Node2D Sprite2D AnimatedSprite2D Polygon2D Line2D Camera2D PointLight2D CanvasGroup
CanvasModulate CPUParticles2D GPUParticles2D RigidBody2D CharacterBody2D Area2D StaticBody2D
RayCast2D Parallax2D TileMapLayer Marker2D AudioStreamPlayer2D CanvasLayer Timer AnimationPlayer"""
const IN_3D = """Node3D MeshInstance3D Sprite3D Label3D Camera3D OmniLight3D SpotLight3D Decal
CPUParticles3D RigidBody3D CharacterBody3D Area3D SpringArm3D"""
const AMOUNTS = [TYPE_INT, TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_COLOR]
## The engine redraws a changed node, and tells its listeners of that.
const OF_DRAWING = ["draw"]

var holder_of_controls = VBoxContainer
var sheet = ImageTexture.create_from_image(Image.create_empty(64, 16, false, Image.FORMAT_RGBA8))


## A node in use, under a turned parent or beside a neighbour in a container.
func subject(type):
	var parent
	if ClassDB.is_parent_class(type, "Control"):
		parent = add(holder_of_controls, {size = Vector2(90, 60)})
	elif ClassDB.is_parent_class(type, "Node3D"):
		parent = add(Node3D, {rotation = Vector3(0.3, 0.7, 0.1), position = Vector3(0.1, 0.2, 0.3)})
	else:
		parent = add(Node2D, {rotation = 0.7, position = Vector2(10.1, 20.3)})
	var node = make(type)
	var values = {
		text = "Twin",
		texture = sheet,
		hframes = 4,
		value = 70.0,
		position_smoothing_enabled = true,
		linear_velocity = Vector2(90, 0) if node is Node2D else Vector3(3, 0, 0),
		collision_layer = 0,
		collision_mask = 0,
		autostart = true,
		use_fixed_seed = true,
		seed = 1,
		custom_minimum_size = Vector2(40, 30),
		position = Vector3(1.1, 0.3, 0.7) if node is Node3D else Vector2(3.3, 7.7),
	}
	for name in values.keys().filter(func(one): return one in node):
		node.set(name, values[name])
	if node is AnimatedSprite2D:
		node.sprite_frames = SpriteFrames.new()
		for frame in 4:
			node.sprite_frames.add_frame("default", sheet)
		node.play()
	parent.add_child(node)
	if node is Control:
		add(ColorRect, {custom_minimum_size = Vector2(200, 200)}, node)
		add(ColorRect, {custom_minimum_size = Vector2(9, 9)}, parent)
	return node


func amounts_of(node):
	var all = node.get_property_list().filter(func(info): return info.type in AMOUNTS)
	var is_public = func(name):
		return "/" not in name and not name.begins_with("_") and "current_anim" not in name
	return all.map(func(info): return info.name).filter(is_public)


## The node's amounts and those of its neighbours.
func state_of(node):
	var state = {}
	var nodes = [node] + node.get_children() + node.get_parent().get_children()
	for index in nodes.size():
		for name in amounts_of(nodes[index]):
			state["%d %s" % [index, name]] = nodes[index].get(name)
	return state


func listen_to(node):
	var heard = []
	for one in [node] + node.get_children() + node.get_parent().get_children():
		for info in one.get_signal_list().filter(func(each): return each.name not in OF_DRAWING):
			var note = func(): heard.append(info.name)
			one.connect(info.name, note.unbind(info.args.size()) if info.args else note)
	return heard


func sweep(types):
	var played = 0
	for type in types.replace("\n", " ").split(" "):
		var names = amounts_of(subject(type))
		if type == "Label":
			names += ["position:y", "theme_override_font_sizes/font_size"]
		var pairs = names.map(func(_name): return [subject(type), subject(type)])
		await frames(3)
		var heard = pairs.map(func(pair): return pair.map(listen_to))
		for index in names.size():
			var is_halved = names[index] in ["max_value", "value", "zoom"]
			var values = {value = 0.5 if is_halved else 0.6, operation = 2 if is_halved else 1}
			values.merge({property = names[index], duration = 0.08, setting = 0})
			values.node_path = pairs[index][0].get_path()
			var recipe = make(ImpactRecipe, {effects = [make(ImpactProperty, values)]})
			played += int(recipe._get_faults(world).is_empty())
			Impact.play(recipe)
		await frames(9)
		for index in names.size():
			var what = "%s.%s" % [type, names[index]]
			var states = pairs[index].map(state_of)
			var differing = states[0].keys().filter(
				func(key): return states[0][key] != states[1][key]
			)
			same(differing, [], what)
			same(heard[index][0], heard[index][1], what)
		logged.assign(logged.filter(func(entry): return "is skipped: " not in entry))
		for node in world.get_children():
			node.free()
	return played


func test_controls():
	for holder in [VBoxContainer, Control]:
		holder_of_controls = holder
		check(await sweep(CONTROLS) > 200, "many are played")


func test_nodes_in_2d():
	check(await sweep(IN_2D) > 250, "many are played")


func test_nodes_in_3d():
	check(await sweep(IN_3D) > 150, "many are played")


func test_a_refusal_names_the_effect_to_use():
	for row in [["Camera2D", "zoom:x", "ImpactZoom"], ["ScrollContainer", "size:y", "ImpactPose"]]:
		Impact.play(make(ImpactProperty, {property = row[1], value = 2.0}), subject(row[0]))
		await frames(3)
		check(logged.all(func(entry): return row[2] in entry), str(logged))
		warned(row[1])
