@tool
extends VBoxContainer
## Lists a running game's plays, newest first, with what became of each effect.

const Graph := preload("graph.gd")
const StylePicker := preload("../style_picker.gd")
const MAX_PLAYS := 300
const COLUMNS: Array[String] = ["Recipe", "Target", "Called from", "Result", "Style"]
const CALLER := 2
const RESULT := 3
const STYLE := 4

var tree := Tree.new()
var graph := Graph.new()
var styles := StylePicker.new()
var spared := Label.new()

var _hold := CheckBox.new()
var _status := Label.new()
var _rows: Dictionary[int, TreeItem] = {}
var _untold := 0
# Refused calls have the id 0. Their rows get keys that count down from there.
var _refused_key := 0


func _init() -> void:
	name = "Impact"
	var bar := HBoxContainer.new()
	var wipe := Button.new()
	wipe.text = "Clear"
	wipe.pressed.connect(clear)
	_hold.text = "Hold"
	_hold.tooltip_text = "Keeps the list and the graph still. The game goes on."
	_status.clip_text = true
	_status.size_flags_horizontal = SIZE_EXPAND_FILL
	for part: Node in [wipe, _hold, styles, _status, spared]:
		bar.add_child(part)
	tree.columns = COLUMNS.size()
	tree.hide_root = true
	tree.column_titles_visible = true
	tree.allow_reselect = true
	for column in COLUMNS.size():
		tree.set_column_title(column, COLUMNS[column])
		tree.set_column_clip_content(column, true)
		tree.set_column_expand_ratio(column, [4, 2, 3, 8, 2][column])
	tree.cell_selected.connect(_open)
	tree.size_flags_stretch_ratio = 3.0
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	for part: Control in [tree, graph]:
		part.size_flags_horizontal = SIZE_EXPAND_FILL
		split.add_child(part)
	add_child(bar)
	add_child(split)
	clear()


func clear() -> void:
	tree.clear()
	tree.create_item()
	_rows.clear()
	_untold = 0
	graph.samples.clear()
	graph.mark(-1.0)
	spared.text = ""
	_status.text = "Run the game with this tab open. Click a recipe or a caller to open it."


func add_report(plays: Array, outcomes: Array, samples: PackedFloat32Array, untold: int) -> void:
	if not _hold.button_pressed:
		plays.map(_add_play)
		graph.add_samples(samples)
		_untold += untold
	var changed := {}
	for outcome: Array in outcomes:
		if _rows.has(outcome[0]):
			_add_outcome(_rows[outcome[0]], outcome[1], outcome[2], outcome[3])
			changed[_rows[outcome[0]]] = true
	changed.keys().map(_sum_up)
	if _untold > 0:
		_status.text = "%d more plays are not listed: at most 10 of a recipe a second." % _untold


## Each item of [param repeats] is a play's id, and how many more calls have had its key.
func add_repeats(repeats: Array) -> void:
	for repeat: Array in repeats:
		if _rows.has(repeat[0]):
			var play: Dictionary = _rows[repeat[0]].get_metadata(0)
			play.calls = play.get("calls", 1) + repeat[1]
			_rows[repeat[0]].set_text(0, "%s (%d calls with one key)" % [play.recipe, play.calls])


func show_spared(names: PackedStringArray) -> void:
	var listed := ", ".join(names.slice(0, 4)) + (" and more" if names.size() > 4 else "")
	spared.text = "Spared from slow motion: " + listed if names else ""


func _add_play(play: Dictionary) -> void:
	var row := tree.create_item(tree.get_root(), 0)
	row.collapsed = true
	row.set_metadata(0, play)
	row.set_text(0, play.recipe)
	row.set_tooltip_text(0, "%s at %.2f s" % [play.recipe, play.time])
	row.set_text(1, play.target)
	row.set_text(STYLE, play.style)
	if play.has("source"):
		row.set_text(CALLER, "%s:%d" % [play.source.get_file(), play.line])
	for effect: Array in play.effects:
		var below := row.create_child()
		below.set_metadata(0, {key = effect[0], left = 1.0, reasons = [], is_known = false})
		below.set_text(0, effect[1])
		below.set_text(RESULT, "Not started" if effect[2] else "Switched off")
	if play.id == 0:
		var fault := ImpactServer._explain_name(play.recipe, false)
		row.set_text(RESULT, "Refused. " + (fault if fault else "The Errors tab has the cause."))
		_color(row, "Skipped")
		_refused_key -= 1
	_rows[play.id if play.id != 0 else _refused_key] = row
	if _rows.size() > MAX_PLAYS:
		var oldest: int = _rows.keys()[0]
		_rows[oldest].free()
		_rows.erase(oldest)


## [param left] is the part of the effect that the reason has left, or below 0 where that varies.
func _add_outcome(row: TreeItem, key: int, left: float, reason: String) -> void:
	for below in row.get_children():
		var state: Dictionary = below.get_metadata(0)
		if state.key != key:
			continue
		state.is_known = true
		if reason and reason not in state.reasons:
			state.reasons.append(reason)
			state.left = (
				-absf(state.left * left) if minf(state.left, left) < 0.0 else state.left * left
			)
		var verdict := _verdict(state)
		var words := verdict + (" to %d%%" % roundi(state.left * 100.0) if state.left > 0.0 else "")
		words = words if verdict == "Weakened" else verdict
		below.set_text(RESULT, words + ": " + "; ".join(state.reasons) if state.reasons else words)
		_color(below, verdict)


func _verdict(state: Dictionary) -> String:
	if state.reasons.is_empty():
		return "Played"
	return "Skipped" if state.left == 0.0 else "Weakened"


func _sum_up(row: TreeItem) -> void:
	var counts := {Played = 0, Weakened = 0, Skipped = 0}
	for below in row.get_children():
		var state: Dictionary = below.get_metadata(0)
		counts[_verdict(state)] += int(state.is_known)
	var parts := PackedStringArray()
	for verdict: String in counts:
		if counts[verdict] > 0:
			parts.append("%d %s" % [counts[verdict], verdict.to_lower()])
			_color(row, verdict)
	row.set_text(RESULT, ", ".join(parts))


func _color(row: TreeItem, verdict: String) -> void:
	var color: String = {Weakened = "warning_color", Skipped = "error_color"}.get(
		verdict, "font_color"
	)
	row.set_custom_color(RESULT, get_theme_color(color, "Editor"))


func _open() -> void:
	var row := tree.get_selected()
	var play: Dictionary = (
		(row if row.get_parent() == tree.get_root() else row.get_parent()).get_metadata(0)
	)
	graph.mark(play.time)
	if tree.get_selected_column() == CALLER and ResourceLoader.exists(play.get("source", "")):
		EditorInterface.edit_script(load(play.source), play.line)
		EditorInterface.set_main_screen_editor("Script")
	elif tree.get_selected_column() == 0 and play.path:
		# One that is saved inside a scene is there once that is open.
		var file: String = play.path.get_slice("::", 0)
		if file != play.path and load(file) is PackedScene:
			EditorInterface.open_scene_from_path(file)
		if ResourceLoader.exists(play.path):
			EditorInterface.inspect_object(load(play.path), "", true)
