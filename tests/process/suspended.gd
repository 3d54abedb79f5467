extends Case
## The editor's Game tab, played by a second run: it suspends a game in a stop and in slow motion.


func main(arguments):
	if arguments[0] == "editor":
		await be_editor()
	else:
		await be_game()


func be_game():
	Engine.time_scale = 0.5
	for start in [Impact.hit_stop.bind(0.3), Impact.slow_motion.bind(0.3, 0.5)]:
		var id = start.call()
		await frames(5)
		var drawn = [0]
		var count = func(): drawn[0] += int(Engine.time_scale == 0.0)
		RenderingServer.frame_post_draw.connect(count)
		EngineDebugger.send_message("test:suspend_me", [])
		# Frames go on while it is suspended, but no node can process.
		while drawn[0] == 0 or not can_process():
			await frames(1)
		RenderingServer.frame_post_draw.disconnect(count)
		await Impact.wait(id)
		await frames(2)
		if Engine.time_scale != 0.5:
			push_error("The time scale is %f after the suspension." % Engine.time_scale)


func be_editor():
	var server = TCPServer.new()
	server.listen(0, "127.0.0.1")
	print("LISTENING ", server.get_local_port())
	while not server.is_connection_available():
		await rest(10)
	var game = make(PacketPeerStream, {input_buffer_max_size = 1 << 22})
	game.stream_peer = server.take_connection()
	while game.stream_peer.get_status() == StreamPeerTCP.STATUS_CONNECTED:
		while game.get_available_packet_count() > 0:
			var message = game.get_var()
			if message[0] == "test:suspend_me":
				for is_suspended in [true, false]:
					game.put_var(["scene:suspend_changed", message[1], [is_suspended]])
					await rest(1000)
		await rest(10)
		game.stream_peer.poll()


func rest(milliseconds):
	OS.delay_msec(milliseconds)
	await frames(1)
