# gdlint: disable=max-public-methods
class_name Case
extends Node
## The base of a test. Each gets a fresh current scene, "world", and default settings.

const Hook = preload("hook.gd")
const CENTER = Vector2(216, 162)
const BLOW = {amount = 123, direction = Vector2.RIGHT}

var world
var logged
var faults = []
var checks = 0
var configured = []
## Why this engine can't run the test.
var skip_reason = ""


func check(holds, what = ""):
	checks += 1
	if not holds:
		var caller = get_stack().filter(func(call): return "support/" not in call.source)[0]
		faults.append("line %d %s" % [caller.line, what])


func same(found, wanted, what = ""):
	check(found == wanted, "%s: %s, not %s" % [what, found, wanted])


func near(found, wanted, within, what = ""):
	var error = found - wanted
	error = absf(error) if error is float or error is int else error.length()
	check(error <= within, "%s: %s, not near %s" % [what, found, wanted])


## Exactly one message since the last call holds this text.
func warned(text):
	var found = logged.filter(func(entry): return text in entry)
	same(found.size(), int(ClassDB.class_exists("Logger")), "messages with '%s'" % text)
	for entry in found:
		logged.erase(entry)


## Takes back the messages of a panic or an error that the test has caused.
func forgive(text):
	logged.assign(logged.filter(func(entry): return text not in entry))


func frames(count):
	for frame in count:
		await get_tree().process_frame


## What read() gives after each of the next frames.
func track(count, read):
	var seen = []
	for frame in count:
		await get_tree().process_frame
		seen.append(read.call())
	return seen


func make(type, properties = {}):
	var object = ClassDB.instantiate(type) if type is String or type is StringName else type.new()
	for key in properties:
		assert(key in object, key)
		object.set(key, properties[key])
	return object


func add(type, properties = {}, parent = null):
	var node = make(type, properties)
	(parent if parent else world).add_child(node)
	return node


## A script from its text.
func script(code):
	var made = make(GDScript, {source_code = code})
	made.reload()
	return made


## A 40 px square.
func sprite(at = CENTER, color = Color.BLUE, parent = null):
	var image = Image.create_empty(40, 40, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return add(Sprite2D, {texture = ImageTexture.create_from_image(image), position = at}, parent)


## A 2D physics body with a box shape.
func body(type, at, size = Vector2(20, 20)):
	var node = add(type, {position = at})
	add(CollisionShape2D, {shape = make(RectangleShape2D, {size = size})}, node)
	return node


## A 3D physics body with a box shape.
func solid(type, at, size = Vector3.ONE):
	var node = add(type, {position = at})
	add(CollisionShape3D, {shape = make(BoxShape3D, {size = size})}, node)
	return node


## A camera 5 m from the origin, where a metre is 42 px.
func camera_3d(parent = null, type = Camera3D):
	return add(type, {position = Vector3(0, 0, 5)}, parent)


func paint(color = Color.BLUE, properties = {}):
	return make(StandardMaterial3D, properties.merged({shading_mode = 0, albedo_color = color}))


## A 1 m square that faces that camera.
func quad(at = Vector3.ZERO, color = Color.BLUE, parent = null):
	var mesh = make(QuadMesh, {material = paint(color)})
	return add(MeshInstance3D, {mesh = mesh, position = at}, parent)


## Calls the function in a node's _process, at this priority.
func each_frame(function, priority = 0):
	return add(Hook, {on_process = function, process_priority = priority})


func each_tick(function):
	return add(Hook, {on_tick = function})


func press_key(key, pressed):
	Input.parse_input_event(make(InputEventKey, {keycode = key, pressed = pressed}))


## Frees or hides a node. "free" can't go through call().
func remove(node, how):
	if how == "free":
		node.free()
	else:
		node.call(how)


## The time scale of this frame's delta.
func scale():
	return snappedf(Impact.effective_time_scale, 0.01)


## Whether a hit-stop holds the game, or the latest tick had less than the usual delta.
func is_slowed():
	return Impact.is_hit_stopped() or get_physics_process_delta_time() < 1.0 / 60.0


func is_clear():
	var stats = Impact.get_stats()
	var live = [stats.plays, stats.nodes, stats.numbers, stats.sparks, stats.rings]
	live += [stats.shapes, stats.trails, stats.lights, stats.pieces]
	return live.max() == 0 and not Impact.is_hit_stopped() and Engine.time_scale == 1.0


## Sets one of Impact's project settings until the test ends.
func configure(setting, value):
	ProjectSettings.set_setting("impact/" + setting, value)
	configured.append("impact/" + setting)
	await frames(2)
