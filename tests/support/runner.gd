extends Node
## Runs each test_ method in one folder:
## godot --fixed-fps 60 -- <folder> [--order=<seed>] [a piece of a name]
## A seed above 0 shuffles the tests. Given a script instead of a folder, this runs its main().

# The web's test engine is built without optimization.
var time_out_seconds = 600 if OS.has_feature("web") else 180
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
		for test in find_tests("res://" + arguments[0], arguments.slice(1)):
			await run_test(test.path, test.method, test.title)
		if logger:
			OS.call("remove_logger", logger)
		print("%d TESTS FAILED" % failures if failures else "TESTS PASSED")
	# The audio thread lets go of a stopped sound only at its next mix.
	OS.delay_msec(100)
	await get_tree().process_frame
	get_tree().quit(mini(failures, 1))


func find_tests(folder, arguments):
	var order = 0
	if arguments and arguments[0].begins_with("--order="):
		order = int(arguments.pop_front().get_slice("=", 1))
	var only = "".join(arguments)
	var tests = []
	for file in ResourceLoader.list_directory(folder):
		var path = folder.path_join(file)
		for method in load(path).get_script_method_list():
			var title = "%s %s" % [file, method.name]
			if method.name.begins_with("test_") and (not only or only in title):
				tests.append({path = path, method = method.name, title = title})
	if order:
		seed(order)
		tests.shuffle()
	return tests


func run_test(path, method, title):
	print("testing ", title)
	var started = Time.get_ticks_msec()
	var test = enter(path)
	var ended = []
	var run = func():
		await test.frames(1)
		await test.call(method)
		ended.append(true)
	run.call()
	while not ended and Time.get_ticks_msec() < started + time_out_seconds * 1000:
		await get_tree().process_frame
	var faults = test.faults if test.checks or test.skip_reason else ["it checks nothing"]
	if not ended:
		faults = ["it did not end within %d s" % time_out_seconds]
	var skip_reason = test.skip_reason
	await leave(test)
	faults += logged
	logged.clear()
	if faults:
		failures += 1
		print("FAIL %s: %s" % [title, faults.slice(0, 4)])
	elif skip_reason:
		print("skipped %s: %s" % [title, skip_reason])
	else:
		print("ok %s (%.2f s)" % [title, (Time.get_ticks_msec() - started) / 1000.0])


func enter(path):
	Impact.settings.reset()
	var test = load(path).new()
	test.logged = logged
	test.process_mode = PROCESS_MODE_ALWAYS
	test.world = Node2D.new()
	add_child(test)
	get_tree().root.add_child(test.world)
	get_tree().current_scene = test.world
	Impact.set_seed(1)
	seed(1)
	return test


## Leaves nothing behind that another test could notice.
func leave(test):
	get_tree().paused = false
	Impact.stop_all()
	get_tree().unload_current_scene()
	for setting in test.configured:
		ProjectSettings.set_setting(setting, ProjectSettings.property_get_revert(setting))
	await test.frames(2)
	test.free()
	get_tree().physics_interpolation = false
	# The engine's jitter fix remembers a dozen frames, and may owe half a tick to the next test.
	var jitter_fix = Engine.physics_jitter_fix
	Engine.physics_jitter_fix = 0.0
	var is_headless = DisplayServer.get_name() == "headless"
	var frames_to_settle = 14 if is_headless or Engine.physics_ticks_per_second != 60 else 4
	Engine.physics_ticks_per_second = 60
	Engine.time_scale = 1.0
	Impact.style = null
	Impact.clock = ImpactServer.CLOCK_FRAME
	# Cooldowns and the flash guard recover, and each warning can be given again.
	Impact._rewind(false)
	Impact._forget_warnings()
	for frame in frames_to_settle:
		await get_tree().process_frame
	Engine.physics_jitter_fix = jitter_fix
