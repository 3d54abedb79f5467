extends Node
## Switches between the demo's scenes, and holds what they share: the top bar and the pause menu.

const SCENES: Dictionary[String, GDScript] = {
	"Arena": preload("arena/arena.gd"),
	"Gallery": preload("gallery/gallery.gd"),
	"3D": preload("space/space.gd"),
	"Cards": preload("cards/table.gd"),
	"Crowd": preload("crowd/crowd.gd"),
}
const STYLES: Array[String] = ["clean", "pixel", "ink", "neon", "soft"]

var scene: Node
var pause_menu := PauseMenu.new()

var _tabs := TabBar.new()
var _styles := OptionButton.new()
var _switch := CheckButton.new()
var _hint := Ui.label("", 14)


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	Controls.register()
	var layer := CanvasLayer.new()
	layer.layer = 2
	_hint.set_anchors_and_offsets_preset(Control.PRESET_BOTTOM_WIDE, Control.PRESET_MODE_MINSIZE, 6)
	_hint.grow_vertical = Control.GROW_DIRECTION_BEGIN
	_hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	for part: Node in [_top_bar(), _hint, pause_menu]:
		layer.add_child(part)
	add_child(layer)
	_show(0)
	if not OS.get_cmdline_user_args().is_empty():
		add_child(preload("tools/tour.gd").new())


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("pause"):
		pause_menu.toggle()
	elif get_tree().paused:
		return
	elif event.is_action_pressed("toggle_impact"):
		_switch.button_pressed = not Feel.enabled
	elif event.is_action_pressed("next_style"):
		_styles.select((_styles.selected + 1) % STYLES.size())
		_set_style(_styles.selected)
	elif event.is_action_pressed("next_scene") or event.is_action_pressed("previous_scene"):
		var step := 1 if event.is_action("next_scene") else -1
		_tabs.current_tab = posmod(_tabs.current_tab + step, SCENES.size())
	else:
		return
	get_viewport().set_input_as_handled()


func _top_bar() -> Control:
	var bar := PanelContainer.new()
	var row := HBoxContainer.new()
	for title in SCENES:
		_tabs.add_tab(title)
	_tabs.clip_tabs = false
	_tabs.focus_mode = Control.FOCUS_NONE
	_tabs.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_tabs.tab_changed.connect(_show)
	_switch.text = "Impact"
	_switch.button_pressed = true
	_switch.focus_mode = Control.FOCUS_NONE
	_switch.toggled.connect(Feel.set_enabled)
	for style in STYLES:
		_styles.add_item("T: " + style)
	_styles.focus_mode = Control.FOCUS_NONE
	_styles.item_selected.connect(_set_style)
	var keys := Ui.label("  Q / E or LB / RB: scene    Esc or Start: options    Tab or Back:", 14)
	for part: Node in [_tabs, _styles, keys, _switch]:
		row.add_child(part)
	bar.add_child(row)
	bar.set_anchors_preset(Control.PRESET_TOP_WIDE)
	return bar


func _set_style(index: int) -> void:
	Impact.style = STYLES[index]


func _show(index: int) -> void:
	Impact.stop_all()
	if scene:
		remove_child(scene)
		scene.queue_free()
	var script: GDScript = SCENES.values()[index]
	scene = script.new()
	scene.process_mode = PROCESS_MODE_PAUSABLE
	add_child(scene)
	_hint.text = script.get_script_constant_map().HINT
