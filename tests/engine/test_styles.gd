extends Case
## Finding, stacking and reloading styles, and what they do to sounds.

const FOLDER = "user://styles"
const DRAWINGS = ["clean", "ink", "neon", "pixel", "soft"]
const MATERIALS = ["electric", "fire", "flesh", "ice", "metal", "poison", "stone", "wood"]
const KNOCK = "res://addons/impact/sounds/materials/wood.wav"


func tinted(color, more = {}):
	return make(ImpactStyle, more.merged({main_color = color}))


## The colour that the main role has in a play.
func main_of(target, options = {}, recipe = null):
	Impact.stop_all()
	Impact.play(recipe if recipe else flash(), target, options)
	await frames(1)
	return Impact.get_node_overlay(target).flash


func flash():
	return make(ImpactFlash, {color_role = ImpactFlash.ROLE_MAIN})


func playing_streams():
	var players = Impact.find_children("*", "AudioStreamPlayer", true, false)
	var streams = players.filter(func(one): return one.playing).map(func(one): return one.stream)
	return streams.map(func(stream): return stream.resource_path.get_slice("sounds/", 1))


func _ready():
	Impact.settings.flash_guard = false


func test_the_project_the_target_the_group_and_the_play_stack_in_that_order():
	var parent = add(Node2D)
	var target = sprite(CENTER, Color.BLUE, parent)
	same(await main_of(target), Color.WHITE, "no style sets the role")
	Impact.style = tinted(Color.RED)
	same(await main_of(target), Color.RED)
	parent.set_meta("impact_style", tinted(Color.GREEN))
	same(await main_of(target), Color.GREEN)
	target.set_meta("impact_style", "wood")
	same(await main_of(target), Color.RED, "only the nearest counts, and wood has no main colour")
	var group = make(ImpactGroup, {effects = [flash()], style = tinted(Color.YELLOW)})
	same(await main_of(target, {}, group), Color.YELLOW)
	same(await main_of(target, {style = tinted(Color.CYAN)}, group), Color.CYAN)
	same(await main_of(target, {style = "fire"}, ImpactFlash.new()), Color.WHITE, "its own colour")
	Impact.stop_all()
	var recipe = make(ImpactRecipe, {effects = [flash()]})
	add(ImpactPlayer, {recipe = recipe, style = "ice"}, target).play()
	await frames(1)
	check(
		Impact.get_node_overlay(target).flash.is_equal_approx(Impact.find_style("ice").main_color)
	)


func test_a_group_on_another_node_takes_that_nodes_style():
	var attacker = sprite(Vector2.ZERO)
	attacker.set_meta("impact_style", tinted(Color.GREEN))
	var target = sprite()
	target.set_meta("impact_style", tinted(Color.RED))
	Impact.play(make(ImpactGroup, {effects = [flash()], play_on = 1}), target, {source = attacker})
	await frames(1)
	same(Impact.get_node_overlay(attacker).flash, Color.GREEN)


func test_a_style_adds_its_effects_to_hits_alone_and_once():
	var style = make(ImpactStyle, {effects = [ImpactRing.new()]})
	var hit = make(ImpactRecipe, {effects = [ImpactFlash.new()], style_strength = 1.0})
	var variant = make(ImpactGroup, {effects = [hit], style = style})
	var target = sprite()
	var rings = []
	for play in [
		[hit, {style = style}],
		["select", {style = style}],
		[hit, {style = style, skip = [ImpactRing]}],
		[variant, {}],
		[variant, {style = style}],
		[variant, {skip = [ImpactRing]}],
	]:
		Impact.stop_all()
		Impact.play(play[0], target, play[1])
		await frames(2)
		rings.append(Impact.get_stats().rings)
	same(rings, [1, 0, 0, 1, 1, 0])
	style.effects = [make(ImpactGroup, {effects = [ImpactRing.new()], style = style})]
	await Impact.wait(Impact.play(hit, target, {style = style}))
	check(is_clear(), "a style that names itself")
	style.effects = []


func test_each_built_in_style_plays_each_recipe_in_2d_and_3d():
	var names = DRAWINGS + MATERIALS
	names.sort()
	same(Array(Impact.get_style_names()), names)
	camera_3d()
	var targets = [sprite(), quad()]
	for style in names:
		for target in targets:
			for recipe in Impact.get_recipe_names():
				check(Impact.play(recipe, target, {style = style, amount = 5}) != 0)
			await frames(3)
			Impact.stop_all()


func test_an_unknown_style_gets_one_message_and_the_projects_style():
	Impact.style = tinted(Color.RED)
	var target = sprite()
	for turn in 2:
		same(await main_of(target, {style = "fier"}), Color.RED)
	warned('Did you mean "fire"?')
	same(await main_of(target, {style = 7}), Color.RED)
	warned("the option style must be")
	target.set_meta("impact_style", "Wood")
	same(await main_of(target), Color.RED)
	warned('Did you mean "wood"?')
	Impact.style = "pixle"
	warned('Did you mean "pixel"?')
	check(Impact.style is ImpactStyle, "the old one stays")
	Impact.style = null
	same(Impact.style, "clean")


func test_a_palette_that_is_none_gets_one_message_and_the_projects_style():
	Impact.style = tinted(Color.RED)
	var target = sprite()
	var photo = Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	for at in 4096:
		photo.set_pixel(at % 64, at / 64, Color(randf(), randf(), randf()))
	var faults = [[[], "has no colours"], [photo, "over 256 colours"], [Curve.new(), "swatches"]]
	for fault in faults:
		var style = tinted(Color.GREEN, {palette = fault[0]})
		for turn in 2:
			same(await main_of(target, {style = style}), Color.RED)
		warned(fault[1])


func test_a_palette_is_a_list_a_resource_or_a_picture_at_any_scale():
	var colors = PackedColorArray([Color.BLACK, Color8(200, 40, 30), Color.NAVY_BLUE, Color.WHITE])
	var palettes = [
		colors, Array(colors), ["000", "#c8281e"], make(ColorPalette, {colors = colors})
	]
	for layout in [[4, 1, 1], [4, 1, 32], [2, 2, 8], [1, 4, 3]]:
		var image = Image.create_empty(layout[0], layout[1], false, Image.FORMAT_RGB8)
		for at in 4:
			image.set_pixel(at % layout[0], at / layout[0], colors[at])
		image.resize(layout[0] * layout[2], layout[1] * layout[2], Image.INTERPOLATE_NEAREST)
		palettes.append(ImageTexture.create_from_image(image))
	var target = sprite()
	for palette in palettes:
		var shown = await main_of(target, {style = tinted(Color.RED, {palette = palette})})
		same(shown.to_html(), colors[1].to_html(), str(palette))


func test_a_style_beside_the_recipes_is_found_by_name_and_read_again_when_saved():
	DirAccess.make_dir_absolute(FOLDER)
	await configure("recipes_folder", FOLDER)
	var target = sprite()
	for color in [Color.RED, Color.GREEN]:
		# A file's time of saving has steps of some milliseconds.
		OS.delay_msec(30)
		ResourceSaver.save(
			tinted(color, {palette = PackedColorArray([color])}), FOLDER + "/own.tres"
		)
		await frames(12)
		same(await main_of(target, {style = "own"}), color)
	check("own" in Impact.get_style_names() and "own" not in Impact.get_recipe_names())
	DirAccess.remove_absolute(FOLDER + "/own.tres")


func test_a_style_whose_file_is_broken_is_named_with_its_path():
	DirAccess.make_dir_absolute(FOLDER)
	var path = FOLDER + "/deliberate_error.tres"
	var text = '[gd_resource type="ImpactStyle" format=3]\n\n[resource]\nmain_color = Color(1,'
	await configure("recipes_folder", FOLDER)
	ResourceSaver.save(ImpactStyle.new(), path)
	await frames(1)
	check("deliberate_error" in Impact.get_style_names())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	same(await main_of(sprite(), {style = "deliberate_error"}), Color.WHITE)
	warned("can't be loaded from " + path)
	forgive("deliberate_error.tres")
	DirAccess.remove_absolute(path)


func test_a_project_for_pixel_art_gets_the_pixel_style_and_its_sounds():
	var heard = []
	for style in ["", "fire", "clean"]:
		ProjectSettings.set_setting("impact/style", style)
		await frames(2)
		Impact.stop_all()
		Impact.play("heal")
		await frames(1)
		heard += playing_streams()
	same(heard, ["chip/heal.wav", "chip/heal.wav", "heal.wav"])


func test_a_style_carries_the_games_own_sounds_and_a_material_adds_its_layer():
	Impact.style = make(ImpactStyle, {sounds = {heavy_hit = [load(KNOCK)], heal = 3}})
	warned('the sound "heal"')
	Impact.play("heavy_hit", sprite(), {style = "metal"})
	await frames(1)
	var streams = playing_streams()
	streams.sort()
	check(streams[0].begins_with("materials/metal") and streams[1] == "materials/wood.wav")


func test_no_take_is_heard_twice_running_and_the_games_randomness_is_untouched():
	seed(5)
	var wanted = randi()
	seed(5)
	for style in ["clean", "pixel"]:
		for recipe in ["light_hit", "heavy_hit", "slash", "punch", "shoot", "land", "enemy_death"]:
			var heard = [""]
			for turn in 8:
				var id = Impact.play(recipe, null, {style = style})
				await frames(1)
				check(playing_streams() and playing_streams()[0] != heard[-1], str(recipe, heard))
				heard += playing_streams()
				Impact.stop(id)
	same(randi(), wanted)
