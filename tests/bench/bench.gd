extends Node
## The crowd benchmark. docs/performance.md has the method.

const Baseline := preload("baseline.gd")
const Horde := preload("horde.gd")
const Memory := preload("../support/memory.gd")
const SIZE := Vector2(1152, 648)

var _headless := DisplayServer.get_name() == "headless"
var _hits := 50
var _targets: Array[Node] = []
var _camera: Camera2D
var _recipe := ImpactRecipe.new()
var _baseline: Node


func _ready() -> void:
	_build()
	await _set_mixer(false)
	var idle := await _measure(_hit_with_impact.bind(0))
	var renderer := "headless" if _headless else RenderingServer.get_video_adapter_name()
	print("\n%d of %s, %s" % [_targets.size(), _targets[0].get_class(), renderer])
	print("idle frame: %.3f ms" % idle)
	for title: String in ["first", "second"]:
		Impact.play("heavy_hit", _targets[0], {amount = 123})
		print("%s heavy_hit, its first frame: %.2f ms" % [title, await _frame(_nothing) - idle])
		await _measure(_nothing, 0)
	if _headless:
		await _alone(idle)
		await _compare(idle, 9)
		await _scale(idle, 9)
		await _compare_styles(idle, 9)
		await _measure_calls()
	else:
		await _measure(_hit_with_impact.bind(_hits))
		var own: float = Performance.get_custom_monitor("Impact/Frame time (ms)")
		print("Impact's pass and writes in the crowd: %.2f ms" % own)
		await _compare(idle, 3)
		await _compare_hordes()
		await _switch_styles()
		await _measure_glyphs()
	print("BENCH DONE")
	get_tree().quit()


func _build() -> void:
	seed(1)
	get_window().size = SIZE
	ProjectSettings.set_setting("impact/style", "")
	ProjectSettings.set_setting("rendering/textures/canvas_textures/default_texture_filter", 1)
	Impact.clock = ImpactServer.CLOCK_FRAME
	_add_crowd()
	var durations := {Flash = 0.15, Squash = 0.25, DamageNumber = 0.8, Ring = 0.3, Sparks = 0.4}
	for type: String in ["Shake"] + durations.keys():
		var effect: Resource = ClassDB.instantiate("Impact" + type)
		effect.max_per_frame = 0
		if type in durations:
			effect.duration = durations[type]
		_recipe.effects.append(effect)
	Impact.register_recipe("crowd", _recipe)


func _add_crowd() -> void:
	var image := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	image.fill(Color.CRIMSON)
	var texture := ImageTexture.create_from_image(image)
	for index in 1000:
		var sprite := Sprite2D.new()
		sprite.texture = texture
		sprite.position = Vector2(randf() - 0.5, randf() - 0.5) * SIZE
		add_child(sprite)
		_targets.append(sprite)
	_camera = Camera2D.new()
	add_child(_camera)


func _make_baseline() -> Node:
	var baseline := Baseline.new()
	baseline.camera = _camera
	return baseline


func _reset(target: Node) -> void:
	target.scale = Vector2.ONE
	target.modulate = Color.WHITE


func _measure_calls() -> void:
	await _stops()
	await _edits()
	await _holds()


# The two take turns of about the same length, so that a slow spell of the machine hits both.
func _compare(idle: float, rounds: int) -> void:
	var ratios: Array[float] = []
	var mixer_costs: Array[float] = []
	var count := 3000 if _headless else 15
	for turn in rounds:
		await _set_mixer(true)
		var mixed := await _measure(_hit_with_impact.bind(_hits), count) - idle
		await _set_mixer(false)
		var ours := await _measure(_hit_with_impact.bind(_hits), count) - idle
		var alive := Impact.get_stats()
		Impact.stop_all()
		_baseline = _make_baseline()
		add_child(_baseline)
		var theirs := await _measure(_hit_with_script) - idle
		print("Impact %.3f ms, mixed %.3f ms, GDScript %.2f ms" % [ours, mixed, theirs])
		if turn == 0:
			print("  alive: %s and %s" % [alive, _baseline.get_stats()])
		_baseline.free()
		for target in _targets:
			_reset(target)
		ratios.append(theirs / ours)
		mixer_costs.append(mixed / ours)
	print("median ratio: %.2f" % _median(ratios))
	print("with the mixer: %.2f times the cost" % _median(mixer_costs))


# An explosion costs much on a few frames, so this compares the mean frames, and not the medians.
func _compare_hordes() -> void:
	var ratios: Array[float] = []
	_targets[0].add_to_group("impact_protect")
	for turn in 9:
		var times: Array[float] = []
		for is_old: bool in [true, false]:
			await _set_mixer(true)
			seed(turn)
			var horde := Horde.new(_targets, is_old)
			times.append(0.0)
			for frame in 120:
				times[-1] += await _frame(horde.play_frame) * float(frame >= 60) / 60.0
		print("the horde's whole frame: 0.2's recipes %.1f ms, today's %.1f ms" % times)
		ratios.append(times[1] / times[0])
	_targets[0].remove_from_group("impact_protect")
	print("the horde, median ratio: %.2f" % _median(ratios))


func _compare_styles(idle: float, rounds: int) -> void:
	var painted := ImpactStyle.new()
	painted.drawing = ImpactStyle.DRAWING_PIXEL
	painted.palette = range(32).map(
		func(index: int) -> Color: return Color.from_hsv(index / 32.0, 0.7, 1.0 - index % 4 * 0.25)
	)
	var styles := {
		"ink": ["ink", ""],
		"ink, with fire on the targets": ["ink", "fire"],
		"pixel, with a palette": [painted, ""]
	}
	for title: String in styles:
		var ratios: Array[float] = []
		for turn in rounds:
			var times: Array[float] = []
			for pair: Array in [["", ""], styles[title]]:
				Impact.style = pair[0]
				set_meta("impact_style", pair[1] if pair[1] else null)
				times.append(await _measure(_hit_with_impact.bind(_hits), 900) - idle)
			ratios.append(times[1] / times[0])
		print("%s: %.2f times the cost of no style" % [title, _median(ratios)])
	Impact.style = null
	remove_meta("impact_style")


# The first frame of a hit in each style, against the same hit in the style before.
func _switch_styles() -> void:
	for style: String in ["clean", "clean", "pixel", "ink", "neon", "soft"]:
		await _set_mixer(true)
		Impact.style = style
		var play := Impact.play.bind("heavy_hit", _targets[0], {amount = 123})
		print("the first frame of a hit in %s: %.1f ms" % [style, await _frame(play)])
	Impact.style = null


func _set_mixer(is_enabled: bool) -> void:
	Impact.stop_all()
	ProjectSettings.set_setting("impact/mix/enabled", is_enabled)
	await _frame(_nothing)


func _scale(idle: float, rounds: int) -> void:
	var ratios: Array[float] = []
	for turn in rounds:
		var once := await _measure(_hit_with_impact.bind(_hits), 1800) - idle
		var tenfold := await _measure(_hit_with_impact.bind(_hits * 10)) - idle
		ratios.append(tenfold / once)
	print("ten times the hits: %.1f times the cost %s" % [_median(ratios), Impact.get_stats()])


func _measure_glyphs() -> void:
	await _set_mixer(true)
	var digits := func(frame: int) -> Dictionary:
		return {amount = 1234567890 if frame < 5 else randi_range(1, 999)}
	print("at 3840x2160, the first digits: %.1f ms at the most" % await _slowest(null, digits, 60))
	var paths := OS.get_system_font_path_for_text("sans-serif", "一")
	var font := FontFile.new()
	if paths.is_empty() or font.load_dynamic_font(paths[0]) != OK or not font.has_char(0x4E00):
		print("Chinese texts are left out, because this system has no font for them")
		return
	var words := func(frame: int) -> Dictionary:
		return {text = char(0x4E00 + frame * 2) + char(0x4E01 + frame * 2)}
	print("at 3840x2160, 600 Chinese texts: %.1f ms at the most" % await _slowest(font, words, 600))


# Impact's own time on its slowest frame, in a 4K view with a new number on each.
func _slowest(font: Font, options: Callable, frames: int) -> float:
	var view := SubViewport.new()
	view.size = Vector2i(3840, 2160)
	var target := Node2D.new()
	var layer := DamageNumberLayer.new()
	layer.font = font
	view.add_child(target)
	view.add_child(layer)
	add_child(view)
	var recipes: Array[String] = ["light_hit", "heavy_hit", "critical_hit", "player_hurt", "heal"]
	var slowest := 0.0
	for frame in frames:
		target.position = Vector2(randf(), randf()) * Vector2(view.size)
		await _frame(Impact.play.bind(recipes[frame % 5], target, options.call(frame)))
		slowest = maxf(slowest, Performance.get_custom_monitor("Impact/Frame time (ms)"))
	Impact.stop_all()
	view.free()
	return slowest


func _stops() -> void:
	for way: String in ["stop", "stop_on", "freed ImpactPlayers"]:
		var ratios: Array[float] = []
		for turn in 5:
			ratios.append(await _time_stops(way, 5000) / await _time_stops(way, 500))
		print("%s, ten times as many: %.1f times the cost" % [way, _median(ratios)])


func _time_stops(way: String, count: int) -> float:
	var ids: Array[int] = []
	var players: Array[ImpactPlayer] = []
	for index in count:
		var target := Node2D.new()
		add_child(target)
		players.append(ImpactPlayer.new())
		players[-1].recipe_name = &"crowd"
		target.add_child(players[-1])
		ids.append(players[-1].play_with({amount = 1}))
	await _frame(_nothing)
	var targets := players.map(func(player: Node) -> Node: return player.get_parent())
	var started := Time.get_ticks_usec()
	for index in count:
		if way == "stop":
			Impact.stop(ids[index])
		elif way == "stop_on":
			Impact.stop_on(targets[index])
		else:
			players[index].free()
	var spent := float(Time.get_ticks_usec() - started)
	Impact.stop_all()
	for target: Node in targets:
		target.free()
	return spent


# A game that sets a property of one effect before each play of another recipe.
func _edits() -> void:
	var edited := ImpactShake.new()
	var ratios: Array[float] = []
	for turn in 9:
		var times: Array[float] = []
		for is_edited: bool in [false, true]:
			var started := Time.get_ticks_usec()
			for index in 2000:
				if is_edited:
					edited.trauma = index / 2000.0
				Impact.play("heavy_hit", _targets[0])
			times.append(Time.get_ticks_usec() - started)
			Impact.stop_all()
			await _frame(_nothing)
		ratios.append(times[1] / times[0])
	print("a play after an edit of another effect: %.1f times the cost" % _median(ratios))


func _holds() -> void:
	var ratios: Array[float] = []
	var times: Array[float] = []
	for turn in 5:
		times.append(await _time_holds(10_000))
		ratios.append(times[-1] / await _time_holds(1000))
	var figures := [_median(times), _median(ratios)]
	print("10,000 held states: %.2f ms, and %.1f times the cost of 1,000" % figures)


func _time_holds(count: int) -> float:
	var parent := Node2D.new()
	add_child(parent)
	for index in count:
		parent.add_child(_targets[index % _targets.size()].duplicate())
	var idle := await _measure(_nothing, 60)
	for target in parent.get_children():
		Impact.hold("hover", target, {skip = [ImpactSound]})
	var spent := await _measure(_nothing, 60) - idle
	Impact.stop_all()
	parent.free()
	return spent


func _alone(idle: float) -> void:
	print("one heavy_hit, median frame: %.3f ms" % (await _measure(_keep_one_heavy_hit) - idle))
	var memory := Memory.resident_megabytes()
	await _measure(_hit_with_impact.bind(_hits))
	print("memory added by the crowd: %.1f MB" % (Memory.resident_megabytes() - memory))
	for part in 5 if "soak" in OS.get_cmdline_user_args() else 0:
		for frame in 20_000:
			await _frame(_hit_with_impact.bind(_hits))
		print(
			"resident after %d frames: %.1f MB" % [(part + 1) * 20_000, Memory.resident_megabytes()]
		)


# The median frame in milliseconds, after a second to fill up.
func _measure(work: Callable, count: int = 180 if _headless else 15) -> float:
	var times: Array[float] = []
	for frame in 60 + count:
		times.append(await _frame(work))
	return _median(times.slice(59))


func _median(values: Array[float]) -> float:
	values.sort()
	return values[values.size() >> 1]


func _frame(work: Callable) -> float:
	var started := Time.get_ticks_usec()
	work.call()
	await get_tree().process_frame
	if _headless:
		RenderingServer.force_draw(false)
	return (Time.get_ticks_usec() - started) / 1000.0


func _nothing() -> void:
	pass


func _keep_one_heavy_hit() -> void:
	if Impact.get_stats().plays == 0:
		Impact.play("heavy_hit", _targets[0], {amount = 123})


func _hit_with_impact(hits: int) -> void:
	for hit in hits:
		Impact.play("crowd", _targets[randi() % _targets.size()], {amount = randi_range(100, 999)})


func _hit_with_script() -> void:
	for hit in _hits:
		_baseline.hit(_targets[randi() % _targets.size()], randi_range(100, 999))
