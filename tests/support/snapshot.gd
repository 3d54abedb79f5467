extends Case
## Adds to the fixtures, and never changes or removes what they hold.
## It also writes the table of effects in the manual.

const EffectsTable = preload("effects_table.gd")
const ShakeBits = preload("shake_bits.gd")


func main(_arguments):
	var page = EffectsTable.page()
	FileAccess.open(EffectsTable.path("effects.md"), FileAccess.WRITE).store_string(page)
	var lines = Api.recorded()
	lines += Api.lines().filter(func(line): return line not in lines)
	lines.sort()
	FileAccess.open(Api.SNAPSHOT, FileAccess.WRITE).store_line("\n".join(lines))
	for type in Catalogue.classes():
		if Api.stored(type) and not FileAccess.file_exists(Api.saved_path(type)):
			save(type)
	if not FileAccess.file_exists(ShakeBits.FIXTURE):
		var bits = await ShakeBits.lines(self)
		FileAccess.open(ShakeBits.FIXTURE, FileAccess.WRITE).store_line("\n".join(bits))


func save(type):
	var object = ClassDB.instantiate(type)
	for property in Api.stored(type):
		object.set(property.name, other_than(object.get(property.name), property))
	var saved = object
	if object is Node:
		object.name = type
		saved = PackedScene.new()
		saved.pack(object)
		object.free()
	ResourceSaver.save(saved, Api.saved_path(type))


func other_than(value, property):
	match property.type:
		TYPE_BOOL:
			value = not value
		TYPE_INT:
			var is_lowest = property.hint_string.begins_with(str(value)) and value > 0
			value = value + 1 if is_lowest or value == 0 else value - 1
		TYPE_FLOAT:
			value = float(String.num(value * 0.75, 4)) if value else 0.125
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			value = type_convert(
				"saved {amount}" if property.name == "format" else "saved", property.type
			)
		TYPE_COLOR:
			value = Color(0.25, 0.5, 0.75, 0.5)
		TYPE_VECTOR2, TYPE_VECTOR3:
			value += Vector2(0.125, 0.25) if value is Vector2 else Vector3(1, 2, 3)
		TYPE_TRANSFORM3D:
			value = value.translated(Vector3.ONE)
		TYPE_NIL:
			value = Vector2(1, 2)
		TYPE_ARRAY:
			var effects = [ImpactShake.new(), ImpactRing.new()]
			value = [1, "two"] if property.name == "arguments" else effects
		TYPE_OBJECT when property.hint_string == "PackedScene":
			value = load("res://support/runner.tscn")
		TYPE_OBJECT:
			var stand_ins = {Font = "SystemFont", AudioStream = "AudioStreamWAV", Node = ""}
			var type = stand_ins.get(property.hint_string, property.hint_string)
			value = ClassDB.instantiate(type) if type else null
	return value
