extends RefCounted
## The table in docs/effects.md, made from each effect's facts and its entry in the reference.

const HEAD = "| Effect | | What it does | [Setting](settings.md) |\n|---|---|---|---|\n"


static func path(page):
	return ProjectSettings.globalize_path("res://").path_join("../docs").path_join(page)


static func read(page):
	return FileAccess.get_file_as_string(path(page)).replace("\r", "")


## The text of docs/effects.md with the table up to date.
static func page():
	var text = read("effects.md")
	var start = text.find("| Effect |")
	var rows = "\n".join(Catalogue.types().map(row))
	return text.left(start) + HEAD + rows + text.substr(text.find("\n\n", start))


static func row(type):
	var entry = read("reference/effects.md").get_slice("\n## %s\n\n" % type, 1)
	var sentence = entry.get_slice("\n", 0).get_slice(". ", 0).trim_suffix(".")
	var picture = "pictures/%s.gif" % type
	picture = "![%s](%s)" % [type, picture] if FileAccess.file_exists(path(picture)) else ""
	var effect = ClassDB.instantiate(type)
	var setting = "chosen" if "setting" in effect else effect._get_setting()
	return "| `%s` | %s | %s | %s |" % [type, picture, sentence, setting]
