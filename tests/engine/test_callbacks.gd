extends Case
## The game's code where it runs inside Impact's: in textures, Loggers, effects and threads.

const ScriptedEffect = preload("../support/scripted_effect.gd")
const TEXTURE = """extends Texture2D
var on_call
func _get_width():
	if on_call:
		on_call.call()
	return 8
func _get_height():
	return 8
"""
const LOGGER = """extends Logger
var on_call
func _log_error(_function, _file, _line, _code, _rationale, _notify, _type, _backtraces):
	on_call.call()
"""


func test_a_scripted_texture_that_frees_other_targets():
	for recipe in ["heavy_hit", "enemy_death", "dash"]:
		var others = [sprite(), sprite(), sprite()]
		var texture = make(script(TEXTURE))
		var target = add(Sprite2D, {texture = texture}, others[0].get_parent())
		await frames(2)
		Impact.play(recipe, others[0])
		await frames(1)
		texture.on_call = func():
			while others:
				others.pop_back().free()
		for node in [others[1], target, others[2]]:
			if is_instance_valid(node):
				check(Impact.play(recipe, node, BLOW) > 0)
		await frames(120)
		check(others.is_empty() and is_clear(), recipe)
		target.free()


func test_a_logger_that_frees_the_target_of_a_warning():
	if not ClassDB.class_exists("Logger"):
		skip_reason = "this Godot has no Logger"
		return
	var target = sprite()
	var logger = make(script(LOGGER), {on_call = func(): target.free()})
	OS.call("add_logger", logger)
	var id = Impact.play("heavy_hit", target, {no_such_option = 1, source = target})
	OS.call("remove_logger", logger)
	warned("no_such_option")
	check(id > 0 and not is_instance_valid(target))
	await Impact.wait(id)
	check(is_clear())


func test_a_server_that_is_freed_in_its_own_callbacks():
	for callback in ["effect", "finished", "hit_stop_started"]:
		var server = add(Impact.get_script())
		var target = sprite()
		var effect = make(ScriptedEffect)
		if callback == "effect":
			effect.on_tick = func(_context): server.free()
		else:
			server.connect(callback, func(_id = 0): server.queue_free(), CONNECT_ONE_SHOT)
		server.clock = ImpactServer.CLOCK_FRAME
		check(server.play(effect) > 0 and server.play("parry", target) > 0)
		await frames(30)
		check(not is_instance_valid(server), callback)
		same([Engine.time_scale, target.process_mode], [1.0, PROCESS_MODE_INHERIT], callback)


func test_a_custom_effect_may_await_and_return_a_value():
	var code = """extends ImpactCustomEffect
var resumed = 0
func _start(context):
	await Engine.get_main_loop().process_frame
	resumed += 1
	context.add_trauma(0.5)
"""
	# Godot 4.7 refuses a value from a method that overrides a void one.
	if Engine.get_version_info().hex < 0x040700:
		code += "func _tick(_context):\n\treturn 7\n"
	var effect = make(script(code))
	Impact.play(effect)
	Impact.damage_number(sprite(), 5)
	await frames(3)
	same([effect.resumed, Impact.get_stats().numbers], [1, 1])
	check(Impact.get_view_overlay().trauma > 0.3)


func test_recipes_load_on_threads_while_the_game_plays():
	var paths = []
	for index in 300:
		paths.append("user://threaded_%d.tres" % index)
		ResourceSaver.save(make(ImpactRecipe, {effects = some_effects()}), paths[-1])
	for path in paths:
		ResourceLoader.load_threaded_request(path)
	var target = sprite()
	var is_loading = func(path):
		return (
			ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS
		)
	while paths.any(is_loading):
		for index in 100:
			check(Impact.play(make(ImpactRecipe, {effects = some_effects()}), target) > 0)
		Impact.stop_all()
		await frames(1)
	for path in paths:
		same(ResourceLoader.load_threaded_get(path).effects.size(), 3)
		DirAccess.remove_absolute(path)


func some_effects():
	return [ImpactShake.new(), ImpactSquash.new(), ImpactFlash.new()]


func test_a_class_without_new_and_a_freed_target_get_a_message():
	same([Impact.play(ImpactShake), Impact.play(ScriptedEffect)], [0, 0])
	warned("add .new()")
	Impact.register_recipe("mine", ImpactRecipe)
	warned("add .new()")
	check(Impact.play("light_hit", Sprite2D) > 0)
	warned("add .new()")
	var player = add(ImpactPlayer, {target = world})
	var gone = Node2D.new()
	gone.free()
	player.set_target(gone)
	warned("not a freed object")
	same(player.target, world)
