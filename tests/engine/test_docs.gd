extends Case

const EffectsTable = preload("../support/effects_table.gd")
const CONTEXT = """extends Node2D
signal done
var enemy: Node2D
var player: Node2D
var camera: Camera3D
var weapon: Node3D
var marker: Control
var card: Control
var deck: Control
var hand: Control
var health := 10.0
var explosion_scene: PackedScene
var saved_game := {}
func run(delta: float) -> void:
"""

var root = ProjectSettings.globalize_path("res://").path_join("..")


func read(path):
	return FileAccess.get_file_as_string(root.path_join(path)).replace("\r", "")


func pages(folder):
	var files = Array(DirAccess.get_files_at(root.path_join(folder)))
	return (
		files.filter(func(file): return file.ends_with(".md")).map(func(file): return folder + file)
	)


## By class, the text of each member.
func reference():
	var classes = {}
	var item = RegEx.create_from_string("(?m)^- `(\\w+).*?`: (.*)$")
	for page in pages("docs/reference/"):
		for section in read(page).split("\n## ").slice(1):
			var members = {}
			for found in item.search_all(section):
				members[found.get_string(1)] = found.get_string(2)
			classes[section.get_slice("\n", 0)] = members
	return classes


func test_each_class_has_an_icon_and_help_for_each_member():
	var texts = reference()
	for type in Catalogue.classes():
		var icon = "addons/impact/icons/%s.svg" % type
		check(ResourceLoader.exists("res://" + icon), icon + " is missing")
		var members = (
			Api.methods(type) + Api.properties(type) + ClassDB.class_get_signal_list(type, true)
		)
		var names = members.map(func(member): return member.name)
		names += Array(ClassDB.class_get_integer_constant_list(type, true))
		check(type in texts, "docs/reference lacks a section for " + type)
		var own = texts.get(type, {})
		for member in names:
			var is_shared = "max_per_frame" in names and member in texts["Every effect"]
			check(member in own or is_shared, "docs/reference lacks %s.%s" % [type, member])
		for member in own:
			check(member in names, "there is no %s.%s" % [type, member])


func test_each_icon_and_each_reference_entry_has_its_class():
	var icons = Array(DirAccess.get_files_at(root.path_join("addons/impact/icons")))
	var named = icons.map(func(file): return file.get_slice(".", 0)) + reference().keys()
	for type in named.filter(func(title): return title.match("Impact?*")):
		check(ClassDB.class_exists(type), "no class %s: is its `mod` line missing?" % type)


func test_the_table_of_effects_is_current():
	check(
		read("docs/effects.md") == EffectsTable.page(),
		"write each effect's entry, then run `cargo xtask snapshot`"
	)


func test_the_reference_names_each_option():
	var source = read("rust/godot/src/request/options.rs").get_slice("const OPTIONS", 1)
	var options = RegEx.create_from_string('(?m)^    \\("(\\w+)"').search_all(source)
	check(options.size() >= 15)
	for option in options:
		check(option.get_string(1) in reference().Impact.play, option.get_string(1))


func test_the_template_of_a_custom_effect_plays_on_a_3d_target():
	var template = read("addons/impact/script_templates/ImpactCustomEffect/effect.gd")
	var sample = read("demo/gallery/hop_effect.gd").replace("class_name HopEffect\n", "")
	for code in [template, sample]:
		var target = add(MeshInstance3D, {mesh = BoxMesh.new()})
		Impact.play(script(code).new(), target)
		await frames(8)
		check(Impact.get_node_overlay(target).transform.origin.y > 0.1)


func test_the_autoloads_comments_are_the_reference():
	var source = read("addons/impact/impact.gd").replace("\n## ", " ")
	source = RegEx.create_from_string("\\[([A-Z]\\w+)\\]").sub(source, "`$1`", true)
	var texts = reference().Impact
	for method in Api.methods("Impact"):
		check("%s\nfunc %s(" % [texts.get(method.name), method.name] in source, method.name)


func test_each_link_leads_to_a_file_and_a_heading():
	var link = RegEx.create_from_string("\\]\\((?!https:)([^)#]*)#?([^)]*)\\)")
	for page in ["README.md"] + pages("docs/") + pages("docs/reference/"):
		for found in link.search_all(read(page)):
			var path = (
				page.get_base_dir().path_join(found.get_string(1)) if found.get_string(1) else page
			)
			check(FileAccess.file_exists(root.path_join(path)), "%s in %s" % [path, page])
			if found.get_string(2):
				check(
					"#-%s\n" % found.get_string(2) in read(path).to_lower().replace(" ", "-"),
					found.get_string()
				)


func test_each_snippet_runs():
	var count = 0
	for page in ["README.md", "addons/impact/README.md"] + pages("docs/"):
		for block in read(page).split("```gdscript\n").slice(1):
			await run_snippet(block.get_slice("```", 0))
			count += 1
	check(count >= 10)


func run_snippet(code):
	var script = GDScript.new()
	if "extends ImpactCustomEffect" in code:
		same(code, read("demo/gallery/hop_effect.gd"))
		script.source_code = code.replace("class_name HopEffect\n", "")
		script.reload()
		var target = sprite()
		Impact.play(script.new(), target)
		await frames(8)
		check(Impact.get_node_overlay(target).transform.origin.y < -5.0, "the hop")
		return
	script.source_code = CONTEXT + code.indent("\t") + "\tdone.emit()\n"
	same(script.reload(), OK, code)
	var game = add(script, {enemy = sprite(), player = sprite(Vector2.ZERO)})
	game.camera = add(Camera3D, {current = false}, add(SubViewport))
	game.weapon = add(Node3D, {}, game.camera)
	game.marker = add(Control)
	game.deck = add(Panel)
	game.hand = add(HBoxContainer)
	game.card = add(Button, {}, game.hand)
	game.explosion_scene = Catalogue.scene(false)
	add(PointLight2D, {name = "Light"}, game.enemy)
	add(HSlider, {name = "ShakeSlider"}, game)
	add(CheckButton, {name = "NumbersButton"}, game)
	var done = []
	game.done.connect(done.append.bind(true))
	await game.run(1.0 / 60.0)
	await frames(3)
	check(done == [true], code)
	Impact.stop_all()
	for title in ["poke", "hover"]:
		Impact.register_recipe(title, null)
	game.free()


func test_the_csharp_class_has_each_call_option_and_setting():
	var code = ""
	for file in ["Impact", "ImpactOptions", "ImpactSettings"]:
		code += read("addons/impact/csharp/%s.cs" % file)
	var names = []
	for type in ["Impact", "ImpactServer", "ImpactSettings"]:
		names += reference()[type].keys().filter(func(member): return member != member.to_upper())
	var options = reference().Impact.play.get_slice("options are ", 1).trim_suffix(".")
	names += Array(options.replace(" and", ",").split(", "))
	for member in names:
		var declared = RegEx.create_from_string("public .* %s\\b" % member.to_pascal_case())
		check(declared.search(code) and (member == "wait" or '"%s"' % member in code), member)
