# gdlint: disable=max-public-methods
extends PictureCase
## Strobes for seven seconds, for an analyser to judge. With no argument it lists the abuses.
## Each abuse_ method sets a scene up, and returns what to call five times a second, or at `gap`.

const BRIEF = {duration = 0.1}
const VIEW = CENTER * 2.0

var gap = 12
var beat = 0


func main(arguments):
	if not arguments:
		for method in get_script().get_script_method_list():
			if method.name.begins_with("abuse_"):
				print("= ", method.name.trim_prefix("abuse_"))
		return
	Impact.settings.flash_guard = "unguarded" not in arguments
	# The mixer would do some of the guard's work.
	await configure("mix/enabled", false)
	var strike = await call("abuse_" + arguments[0])
	for frame in 420:
		if frame % gap == 0:
			strike.call()
			beat += 1
		await frames(1)


func playing(type, properties = {}, target = null):
	var effect = make(type, properties)
	return func(): Impact.play(effect, target, BLOW)


func boss(color = Color(0.1, 0.1, 0.2), parent = null):
	var node = sprite(CENTER, color, parent)
	node.scale = Vector2.ONE * 7.0
	return node


func abuse_screen_flash():
	return playing("ImpactScreenFlash", BRIEF.merged({color = Color.WHITE}))


func abuse_slow_screen_flash():
	gap = 24
	return abuse_screen_flash()


func abuse_dark_flash_on_white():
	add(ColorRect, {size = VIEW})
	return playing("ImpactScreenFlash", BRIEF.merged({color = Color.BLACK}))


func abuse_red_flash():
	return playing("ImpactScreenFlash", BRIEF.merged({color = Color.RED}))


func abuse_changing_colours():
	var hold = {duration = 0.2}
	var effects = [Color.WHITE, Color.BLACK].map(
		func(color): return make(ImpactScreenFlash, hold.merged({color = color}))
	)
	gap = 6
	return func(): Impact.play(effects[beat % 2])


func abuse_colour_above_one():
	return playing("ImpactScreenFlash", BRIEF.merged({color = Color(8, 8, 8, 0.15)}))


func abuse_vignette():
	return playing("ImpactVignette", BRIEF.merged({color = Color.WHITE, reach = 1.0}))


func abuse_boss():
	return playing("ImpactFlash", BRIEF, boss())


func abuse_boss_first_hit_off_screen():
	var target = boss()
	target.position.x = -2000.0
	Impact.play(make(ImpactJitter, {duration = 20.0, distance = 0.5}), target)
	Impact.flash(target)
	await frames(3)
	target.position = CENTER
	return playing("ImpactFlash", BRIEF, target)


func abuse_boss_behind_a_minimap():
	var map = add(SubViewport, {size = Vector2i(64, 48), world_2d = world.get_world_2d()})
	map.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add(Camera2D, {zoom = Vector2.ONE * 0.01}, map)
	return abuse_boss()


func abuse_tile_map():
	var tiles = make(TileSet, {tile_size = Vector2i(40, 40)})
	var source = make(TileSetAtlasSource, {texture_region_size = tiles.tile_size})
	source.texture = sprite(-VIEW, Color(0.1, 0.1, 0.2)).texture
	source.create_tile(Vector2i.ZERO)
	var id = tiles.add_source(source)
	var layer = add(TileMapLayer, {tile_set = tiles})
	for cell in 99:
		layer.set_cell(Vector2i(cell % 11, cell / 11), id, Vector2i.ZERO)
	return playing("ImpactFlash", BRIEF, layer)


func abuse_custom_draw():
	var code = "extends Node2D\nfunc _draw():\n\tdraw_rect(Rect2(0, 0, 432, 324), Color.BLACK)"
	return playing("ImpactFlash", BRIEF, add(script(code)))


func abuse_crowd_in_step():
	var crowd = range(88).map(
		func(cell): return sprite(Vector2(cell % 11, cell / 11) * 40.0 + Vector2(16, 20))
	)
	var flash = make(ImpactFlash, BRIEF)
	return func():
		for target in crowd:
			Impact.play(flash, target)


func abuse_short_blinks():
	return playing("ImpactBlink", BRIEF.merged({min_alpha = 0.0}), boss(Color.WHITE))


func abuse_squash():
	var grow = {amount = 2.0, axis = ImpactSquash.AXIS_EVEN, bounces = 0}
	var target = sprite(CENTER, Color.WHITE)
	target.scale *= 3.0
	return playing("ImpactSquash", BRIEF.merged(grow), target)


func abuse_recoil():
	return playing("ImpactKnockback", BRIEF.merged({distance = 900.0}), boss(Color.WHITE))


func abuse_afterimages():
	var copy = {color = Color.WHITE, solid = 1.0, duration = 0.02, lifetime = 0.1}
	var target = boss()
	return func():
		target.position = CENTER
		Impact.play(make(ImpactAfterimage, copy), target)
		for frame in 2:
			await frames(1)
			target.position.x += 1000.0


func abuse_zoom():
	sprite(CENTER, Color.WHITE).scale *= 3.0
	return playing("ImpactZoom", BRIEF.merged({amount = 2.0}))


func abuse_shake():
	add(ColorRect, {position = Vector2(CENTER.x, -500), size = VIEW * 5.0})
	add(ShakeCamera2D, {position = CENTER, strength = 2.0})
	var kick = {pattern = ImpactPatternShake.PATTERN_DIRECTIONAL, amplitude = 0.25}
	var effect = steady(ImpactPatternShake, BRIEF.merged(kick))
	return func(): Impact.play(effect, null, BLOW)


func abuse_tilt():
	add(ColorRect, {position = Vector2(-500, 0), size = Vector2(1500, VIEW.y)})
	add(ColorRect, {position = Vector2(0, 110), size = Vector2(VIEW.x, 104), color = Color.BLACK})
	return playing("ImpactTilt", BRIEF.merged({angle = PI / 4.0, strength = 3.0, bounces = 0}))


func abuse_shockwave():
	sprite(CENTER, Color.WHITE).scale *= 3.0
	var wave = {amount = 0.5, width = 1.0, radius = 0.6}
	return playing("ImpactShockwave", BRIEF.merged(wave), CENTER)


func abuse_fringes():
	sprite(CENTER, Color.WHITE).scale *= 4.0
	return playing("ImpactChromatic", BRIEF.merged({amount = 0.5}))


func abuse_wide_ring():
	var ring = {color = Color.WHITE, width = 700.0, start_radius = 200.0, radius = 200.0}
	return playing("ImpactRing", ring.merged({duration = 0.15}), CENTER)


func abuse_large_sparks():
	var puffs = {color = Color.WHITE, end_color = Color.WHITE, shape = ImpactSparks.SHAPE_DUST}
	return playing(
		"ImpactSparks", BRIEF.merged(puffs).merged({size = 700.0, speed = 900.0}), CENTER
	)


func abuse_huge_text():
	var words = {format = "WWW", size = 420.0, rise = -200.0}
	return playing("ImpactDamageNumber", BRIEF.merged(words), CENTER)


func abuse_pose():
	return playing("ImpactPose", BRIEF.merged({opacity = 0.0, duration = 0.2}), boss(Color.WHITE))


func abuse_pose_tint():
	return playing("ImpactPose", {tint = Color.WHITE, duration = 0.2}, boss())


func abuse_property():
	var dark = {property = "modulate", value = Color.BLACK}
	return playing("ImpactProperty", BRIEF.merged(dark), boss(Color.WHITE))


func abuse_spawned_scene():
	var sheet = boss(Color.WHITE)
	sheet.position = Vector2.ZERO
	var scene = PackedScene.new()
	scene.pack(sheet)
	sheet.free()
	var values = {scene = scene, setting = ImpactSpawn.SETTING_FLASHES}
	return playing("ImpactSpawn", BRIEF.merged(values), CENTER)


func abuse_lens():
	sprite(CENTER, Color.WHITE).scale *= 3.0
	return playing("ImpactLens", BRIEF.merged({bulge = 0.9, radius = 2.0}), CENTER)


func abuse_grade():
	add(ColorRect, {size = VIEW})
	return playing("ImpactGrade", BRIEF.merged({tint = Color.BLACK}))


func abuse_two_tone():
	add(ColorRect, {size = VIEW, color = Color(0.6, 0.6, 0.6)})
	return playing("ImpactGrade", BRIEF.merged({two_tone = 1.0}))


func abuse_repeating_group():
	var flash = make(ImpactScreenFlash, BRIEF.merged({color = Color.WHITE}))
	gap = 1000
	return playing("ImpactGroup", {effects = [flash], repeat = 0, interval = 0.1})


func abuse_hold_switched_on_and_off():
	var id = Impact.hold(make(ImpactScreenFlash, {color = Color.WHITE}))
	gap = 7
	return func(): Impact.set_strength(id, beat % 2)


func abuse_explosions():
	# At its own size, the blast covers too little of the view to count as a flash.
	gap = 16
	var huge = make("ImpactStyle", {size = 3.0})
	return func(): Impact.play("explosion", CENTER, {strength = 2.0, style = huge})


## Many recipes are mild, so each comes with a light hit, which flashes the boss.
func abuse_every_recipe():
	var target = boss()
	var names = Catalogue.recipes_that_end()
	gap = 8
	return func():
		for recipe in [names[beat % names.size()], "light_hit"]:
			Impact.play(recipe, target, BLOW)


func abuse_boss_in_3d():
	camera_3d()
	var target = quad(Vector3.ZERO, Color(0.1, 0.1, 0.2))
	target.scale *= 7.0
	return playing("ImpactFlash", BRIEF, target)


func abuse_wide_ring_in_3d():
	camera_3d()
	var ring = {color = Color.WHITE, width = 600.0, start_radius = 150.0, radius = 150.0}
	return playing("ImpactRing", ring.merged({duration = 0.15}), Vector3.ZERO)
