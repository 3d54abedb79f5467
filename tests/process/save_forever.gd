extends Case
## Saves the settings over and over, until it is killed.


func main(_arguments):
	Impact.settings.save()
	print("SAVING ", ProjectSettings.globalize_path("user://impact_settings.json"))
	while true:
		var level = randf()
		Impact.settings.from_dict({shake = level, motion = level})
		Impact.settings.save()
