extends Case
## What a release has promised. "cargo xtask snapshot" records what is new.


func test_every_released_name_and_default_stands():
	var present = Api.lines()
	var recorded = Api.recorded()
	for line in recorded:
		check(line in present, "this is gone or changed: " + line)
	for line in present:
		check(line in recorded, "run cargo xtask snapshot to record " + line)


func test_each_saved_class_opens_whole():
	for type in Catalogue.classes().filter(Api.stored):
		var path = Api.saved_path(type)
		var object = load(path).instantiate() if path.ends_with("tscn") else load(path)
		var text = FileAccess.get_file_as_string(path)
		var lines = text.substr(text.rfind("\n[")).strip_edges().split("\n").slice(1)
		check(not lines.is_empty() and object.get_class() == type, path)
		for line in lines:
			var key = line.get_slice(" = ", 0)
			var saved = line.get_slice(" = ", 1).strip_edges()
			if "Resource(" in saved:
				var found = object.get(key) if object.get(key) is Array else [object.get(key)]
				same(found.filter(is_instance_valid).size(), saved.count("Resource("), path + line)
			else:
				same(object.get(key), str_to_var(saved), path + line)
		if object is Node:
			object.free()
