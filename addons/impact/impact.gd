extends ImpactServer
## The [code]Impact[/code] autoload: the calls of [ImpactServer] that have default arguments.

# By play id: an object whose "ended" signal those who wait for it await.
var _waiters: Dictionary[int, RefCounted] = {}
var _reporter: RefCounted


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and EngineDebugger.is_active():
		_meet_debugger()
	elif what == NOTIFICATION_EXIT_TREE and _reporter:
		EngineDebugger.unregister_message_capture("impact")
		_reporter.call("capture", "watch", [false])
		_reporter = null
		request_ready()


## Plays a recipe, given as a name, an [ImpactRecipe] or one effect, and returns the play's id, or 0
## if it is refused. The target is a [CanvasItem], a [Node3D], an embedded [Window], a [Vector2], a
## [Vector3] or nothing. The options are strength, direction, source, position, normal, amount,
## text, color, style, device, viewport, ignore_pause, skip, delay, pitch, from and key.
func play(recipe: Variant, target: Variant = null, options: Dictionary = {}) -> int:
	return _play(self, recipe, target, options)


## Like play, but each lasting effect goes to its peak and stays there, and a repeating group keeps
## repeating, until the play is released or its target is gone.
func hold(recipe: Variant, target: Variant = null, options: Dictionary = {}) -> int:
	return _hold(recipe, target, options)


## Adds trauma, from 0 to 1, to the views that show the target, or to all. Returns a play id.
func shake(trauma: float = 0.5, target: Variant = null) -> int:
	return _shake(trauma, target)


## Freezes the game for this many real seconds. Returns a play id.
func hit_stop(seconds: float = 0.08) -> int:
	return _hit_stop(seconds)


## Eases the game down to this part of its speed and back, over this many real seconds. Returns a
## play id.
func slow_motion(scale: float, seconds: float) -> int:
	return _slow_motion(scale, seconds)


## Turns the target and its children a solid colour, which fades. Returns a play id.
func flash(target: Variant, color: Color = Color.WHITE) -> int:
	return _flash(target, color)


## Squashes the target, which springs back. A higher strength flattens it more. Returns a play id.
func squash(target: Variant, strength: float = 1.0) -> int:
	return _squash(target, strength)


## Shows the amount, rounded, over the target. Returns a play id.
func damage_number(target: Variant, amount: float) -> int:
	return _damage_number(target, amount)


## Ends a play at once, or fades it out over this many real seconds. An ended id is ignored.
func stop(id: int, fade: float = 0.0) -> void:
	_stop(id, fade)


## With await, returns when the play ends. It returns at once for 0 or an ended id.
func wait(id: int) -> void:
	if not is_playing(id):
		return
	if _waiters.is_empty():
		finished.connect(_release_waiters)
	if not _waiters.has(id):
		_waiters[id] = RefCounted.new()
		_waiters[id].add_user_signal("ended")
	await Signal(_waiters[id], "ended")


## What is laid over a viewport, or the root, on this frame. The keys are trauma, transform, offset
## in pixels, roll in radians, zoom, flash, vignette, chromatic and shockwaves. Multiply a screen
## position by the transform to keep a HUD marker on a shaken enemy.
func get_view_overlay(viewport: Viewport = null) -> Dictionary:
	return _get_view_overlay(viewport)


## Where a 3D point is drawn in a viewport, or the root, on this frame, with the shake and the zoom.
## It is Vector2.INF behind the camera.
func unproject_position(point: Vector3, viewport: Viewport = null) -> Vector2:
	return _unproject_position(point, viewport)


func _meet_debugger() -> void:
	var path := "res://addons/impact/reporter.gd"
	if not EngineDebugger.has_capture("impact") and ResourceLoader.exists(path):
		_reporter = load(path).new(self, EngineDebugger.send_message)
		EngineDebugger.register_message_capture("impact", Callable(_reporter, "capture"))
		EngineDebugger.send_message("impact:hello", [])


func _release_waiters(id: int) -> void:
	var waiter: RefCounted = _waiters.get(id)
	if waiter:
		_waiters.erase(id)
		if _waiters.is_empty():
			finished.disconnect(_release_waiters)
		waiter.emit_signal("ended")
