class_name Api
extends RefCounted
## The public names and defaults, as the engine reports them.

const SNAPSHOT = "res://fixtures/api.txt"
const VIRTUALS = ["_start", "_tick", "_end", "_supports_3d"]


## One line for each thing that a program or a saved file can rely on.
static func lines():
	var found = []
	for type in Catalogue.classes():
		found.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
		for method in methods(type):
			found.append("%s.%s" % [type, signature(method)])
		for one in ClassDB.class_get_signal_list(type, true):
			found.append("%s signal %s" % [type, signature(one)])
		for title in ClassDB.class_get_integer_constant_list(type, true):
			found.append(
				"%s.%s = %d" % [type, title, ClassDB.class_get_integer_constant(type, title)]
			)
		for property in properties(type):
			var line = "%s.%s: %s" % [type, property.name, type_of(property)]
			if property.usage & PROPERTY_USAGE_STORAGE:
				line += (
					" = "
					+ var_to_str(ClassDB.class_get_property_default_value(type, property.name))
				)
			found.append(line)
	for type in Catalogue.types():
		var setting = ClassDB.instantiate(type)._get_setting()
		found.append("%s obeys %s" % [type, setting if setting else "no setting"])
	for method in methods("Impact"):
		found.append("Impact." + signature(method))
	for title in Impact.get_recipe_names():
		found.append("recipe " + title)
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("impact/"):
			var value = ProjectSettings.property_get_revert(setting.name)
			found.append("%s = %s" % [setting.name, var_to_str(value)])
	for key in Impact.get_stats():
		found.append("get_stats() has " + key)
	for key in Impact.get_view_overlay():
		found.append("get_view_overlay() has " + key)
	var node = Node2D.new()
	for key in Impact.get_node_overlay(node):
		found.append("get_node_overlay() has " + key)
	node.free()
	return found


static func recorded():
	return Array(FileAccess.get_file_as_string(SNAPSHOT).replace("\r", "").split("\n", false))


static func properties(type):
	var all = ClassDB.class_get_property_list(type, true)
	return all.filter(func(property): return type_of(property) != "void")


## Without the accessors of properties.
static func methods(type):
	var hidden = []
	var all = Impact.get_script().get_script_method_list()
	if type != "Impact":
		all = ClassDB.class_get_method_list(type, true)
		for property in properties(type):
			hidden.append(ClassDB.class_get_property_getter(type, property.name))
			hidden.append(ClassDB.class_get_property_setter(type, property.name))
	var is_public = func(method): return method.name in VIRTUALS or method.name[0] not in "_@"
	return all.filter(
		func(method): return is_public.call(method) and StringName(method.name) not in hidden
	)


static func signature(method):
	var arguments = method.args.map(func(one): return "%s: %s" % [one.name, type_of(one)])
	for index in range(-method.default_args.size(), 0):
		arguments[index] += " = " + var_to_str(method.default_args[index])
	return "%s(%s) -> %s" % [method.name, ", ".join(arguments), type_of(method.return)]


static func type_of(value):
	if value.type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return String(value.class_name) if value.class_name else type_string(value.type)


static func stored(type):
	return properties(type).filter(func(property): return property.usage & PROPERTY_USAGE_STORAGE)


static func saved_path(type):
	var is_node = ClassDB.is_parent_class(type, "Node")
	return "res://fixtures/saved/%s.%s" % [type, "tscn" if is_node else "tres"]
