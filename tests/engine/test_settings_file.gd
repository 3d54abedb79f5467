extends Case
## Each test starts Impact anew, as a launch of the game does.

const FILE = "user://impact_settings.json"
const ASIDE = "user://impact_settings.broken.json"

var server


func _ready():
	get_tree().root.remove_child(Impact)
	DirAccess.remove_absolute(FILE)
	DirAccess.remove_absolute(ASIDE)


func _exit_tree():
	get_tree().root.add_child.call_deferred(Impact)


func launch(content = null):
	if server:
		server.free()
	if content != null:
		var bytes = content.to_utf8_buffer() if content is String else content
		FileAccess.open(FILE, FileAccess.WRITE).store_buffer(bytes)
	server = add(ImpactServer)
	return server.settings


func stored():
	return JSON.parse_string(FileAccess.get_file_as_string(FILE))


func test_a_change_is_saved_soon_and_at_exit_with_unknown_keys():
	var settings = launch('{"version": 1, "später": {"a": "ü"}}')
	settings.shake = 0.25
	get_tree().paused = true
	await frames(40)
	same([stored().shake, stored()["später"]], [0.25, {"a": "ü"}])
	settings.flash_guard = false
	same(launch().flash_guard, false)


func test_the_version_1_file_opens_whole():
	var wanted = {shake = 0.25, flashes = 0.5, hit_stop = 0.75, motion = 0.0, rumble = 0.1}
	wanted.merge({damage_numbers = false, flash_guard = false})
	same(launch(FileAccess.get_file_as_bytes("res://fixtures/settings_v1.json")).to_dict(), wanted)


func test_a_file_as_editors_save_it():
	var text = '\r\n{\r\n\t"shake" :0.5 ,"motion": 9, "rumble":-1\r\n}\r\n'
	var utf8 = PackedByteArray([0xEF, 0xBB, 0xBF]) + text.to_utf8_buffer()
	for bytes in [utf8, PackedByteArray([0xFF, 0xFE]) + text.to_utf16_buffer()]:
		var settings = launch(bytes)
		same([settings.shake, settings.motion, settings.rumble], [0.5, 1.0, 0.0])
	warned('"motion" is 9')
	warned('"rumble" is -1')


func test_a_bad_key_is_named_and_spares_the_others():
	var settings = launch('{"shake": "0", "flashes": 0, "motion": 10, "rumbel": 0}')
	same([settings.shake, settings.flashes, settings.motion, settings.rumble], [1.0, 0.0, 1.0, 1.0])
	for cause in ['"shake" must be a number', "for 10% write 0.1", 'Did you mean "rumble"']:
		warned(cause)
	check(not FileAccess.file_exists(ASIDE))
	launch('{"flash": 0}')
	warned('"flash" is no setting, and is ignored. Did you mean "flashes"')


func test_a_broken_file_is_set_aside_whole():
	var broken = {'{"shake": 0,': "line 1", "[0]": "an object"}
	broken["{}" + " ".repeat(1 << 20)] = "over 1 MB"
	for text in broken:
		var settings = launch(text)
		warned(broken[text])
		same([settings.shake, settings.save()], [1.0, OK])
		check(FileAccess.get_file_as_string(ASIDE) == text)
		DirAccess.remove_absolute(ASIDE)


func test_setting_aside_overwrites_nothing():
	var second = ASIDE.replace("broken", "broken-2")
	for text in ["first", "}"]:
		launch(text)
		warned("can't be used")
	same([ASIDE, second].map(FileAccess.get_file_as_string), ["first", "}"])
	DirAccess.remove_absolute(second)


func test_a_failed_write_keeps_the_old_file_and_is_tried_again():
	var draft = "%s.%d.tmp" % [FILE, OS.get_process_id()]
	for then in [frames.bind(70), launch]:
		var settings = launch('{"shake": 0.5}')
		DirAccess.make_dir_absolute(draft)
		settings.shake = 0.0
		await frames(35)
		same(stored().shake, 0.5)
		DirAccess.remove_absolute(draft)
		await then.call()
		same(stored().shake, 0.0, then.get_method())
	warned("The old file is kept")
	DirAccess.make_dir_absolute(draft)
	same(server.settings.save(), ERR_FILE_CANT_WRITE)
	DirAccess.remove_absolute(draft)


func test_saving_can_be_turned_off():
	ProjectSettings.set_setting("impact/settings/save", false)
	var settings = launch('{"shake": 0.5}')
	same(settings.shake, 1.0)
	settings.motion = 0.0
	await frames(40)
	same([settings.save(), stored()], [ERR_UNAVAILABLE, {"shake": 0.5}])
	ProjectSettings.set_setting("impact/settings/save", true)
