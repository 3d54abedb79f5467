extends PictureCase
## Runs in a process of its own, in Forward+, which counts the pipelines that it compiles.


func compiled():
	var counter = RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_CANVAS
	return RenderingServer.get_rendering_info(counter)


func test_no_first_play_compiles_a_pipeline():
	var target = sprite()
	await frames(3)
	var before = compiled()
	check(before >= 7)
	# What a spawned scene draws is the game's own.
	for type in Catalogue.all_except(["ImpactSpawn"]):
		Impact.play(Catalogue.effect(type), target, BLOW)
		await frames(3)
		same(compiled(), before, type)
		before = compiled()
		Impact.stop_all()
