extends Node
## Runs each test_ method in one folder: godot --fixed-fps 60 -- <folder> [part of a name].
## Given a script instead of a folder, it runs that script's main().

# Godot 4.4 has no Logger. There, the warnings that tests expect go unchecked.
var logger = load("res://support/log.gd").new() if ClassDB.class_exists("Logger") else null
var logged = logger.entries if logger else []
var failures = 0


func _ready():
	process_mode = PROCESS_MODE_ALWAYS
	var arguments = Array(OS.get_cmdline_user_args())
	if DisplayServer.get_name() == "headless":
		get_tree().process_frame.connect(RenderingServer.force_draw.bind(false))
		get_window().size = Case.CENTER * 2.0
	await get_tree().process_frame
	if arguments[0].ends_with(".gd"):
		var game = enter("res://" + arguments[0])
		await game.main(arguments.slice(1))
		await leave(game)
		print("RUN DONE")
	else:
		if logger:
			OS.call("add_logger", logger)
		Impact.clock = ImpactServer.CLOCK_FRAME
		for file in ResourceLoader.list_directory("res://" + arguments[0]):
			await run_file("res://%s/%s" % [arguments[0], file], "".join(arguments.slice(1)))
		if logger:
			OS.call("remove_logger", logger)
		print("%d TESTS FAILED" % failures if failures else "TESTS PASSED")
	get_tree().quit(mini(failures, 1))


func run_file(path, only):
	for method in load(path).get_script_method_list():
		var title = "%s %s" % [path.get_file(), method.name]
		if not method.name.begins_with("test_") or (only and only not in title):
			continue
		var test = enter(path)
		await test.frames(1)
		await test.call(method.name)
		var faults = test.faults if test.checks else ["it checks nothing"]
		await leave(test)
		faults += logged
		logged.clear()
		failures += 1 if faults else 0
		print("FAIL %s: %s" % [title, faults.slice(0, 4)] if faults else "ok " + title)


func enter(path):
	var test = load(path).new()
	test.logged = logged
	test.process_mode = PROCESS_MODE_ALWAYS
	test.world = Node2D.new()
	add_child(test)
	get_tree().root.add_child(test.world)
	get_tree().current_scene = test.world
	Impact.settings.reset()
	Impact.set_seed(1)
	return test


func leave(test):
	get_tree().paused = false
	Impact.stop_all()
	get_tree().unload_current_scene()
	for setting in test.configured:
		ProjectSettings.set_setting(setting, ProjectSettings.property_get_revert(setting))
	await test.frames(2)
	test.free()
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	Engine.time_scale = 1.0
	Impact.clock = ImpactServer.CLOCK_FRAME
	# Cooldowns and the flash guard recover.
	RenderingServer.render_loop_enabled = false
	for frame in 150:
		await get_tree().process_frame
	RenderingServer.render_loop_enabled = true
