extends RefCounted
## In a running game, sends the plays to the editor's Impact tab while that tab is open.

const PREFIX := "impact"
const MILLISECONDS_BETWEEN_REPORTS := 100
## At high frame rates, frames are merged into samples of this length.
const MILLISECONDS_A_SAMPLE := 16

var _server: ImpactServer
var _send: Callable
var _plays: Array[Dictionary] = []
var _outcomes: Array = []
# Each play whose key was repeated, with the count of the repeats.
var _repeats: Array = []
var _samples := PackedFloat32Array()
# How many plays were left out of the report, because there were too many.
var _untold := 0
var _reported_at := 0
var _sampled_at := 0


## [param send] takes a message's name and its data.
func _init(server: ImpactServer, send: Callable) -> void:
	_server = server
	_send = send


## Handles the editor's messages. "style" sets the game's style, and "watch" starts or ends reports.
func capture(message: String, data: Array) -> bool:
	if message == "style":
		_server.style = data[0]
		return true
	if message != "watch":
		return false
	var each_frame := _server.get_tree().process_frame
	if each_frame.is_connected(_collect):
		each_frame.disconnect(_collect)
	if data[0]:
		each_frame.connect(_collect)
		_send.call(PREFIX + ":styles", [_server.get_style_names(), str(_server.style)])
	_server._watch(_note_play if data[0] else Callable())
	return true


func _note_play(id: int, recipe: Variant, target: Variant, effects: Array, style: String) -> void:
	var resource: Resource = recipe if recipe is Resource else null
	if id != 0 and (recipe is String or recipe is StringName):
		resource = _server.get_recipe(recipe)
	var path := resource.resource_path if resource else ""
	var title: String = effects[0][1] if effects and resource is not ImpactRecipe else "Unsaved"
	if path or (resource and recipe is not Resource):
		title = path.get_file().get_basename() if recipe is Resource else str(recipe)
	if id == 0:
		title = str(recipe)
	var play := {id = id, time = Time.get_ticks_msec() / 1000.0, recipe = title, path = path}
	play.merge({target = _describe(target), effects = effects, style = style})
	for caller: Dictionary in get_stack():
		if not str(caller.source).begins_with("res://addons/impact/"):
			play.merge({source = caller.source, line = caller.line})
			break
	_plays.append(play)


func _describe(target: Variant) -> String:
	if typeof(target) == TYPE_OBJECT:
		return str(target.get("name")) if is_instance_valid(target) else ""
	return "" if target == null else str(target)


## Gathers the server's data on each frame, and sends a report when one is due.
func _collect() -> void:
	var report := _server._take_report()
	if report.is_empty():
		return
	var now := Time.get_ticks_msec()
	_outcomes.append_array(report.outcomes)
	_repeats.append_array(report.repeats)
	_untold += report.untold
	if now - _sampled_at >= MILLISECONDS_A_SAMPLE:
		_sampled_at = now
		_samples.append(now / 1000.0)
		_samples.append_array(report.gauges)
	if now - _reported_at >= MILLISECONDS_BETWEEN_REPORTS:
		_reported_at = now
		_send.call(
			PREFIX + ":report", [_plays, _outcomes, _samples, _untold, _repeats, report.spared]
		)
		_plays = []
		_outcomes = []
		_repeats = []
		_samples = PackedFloat32Array()
		_untold = 0
