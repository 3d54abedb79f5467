extends AudioEffect
## Keeps a duck out of a bus layout that is saved during it: the saved effect changes no sound.


func _init() -> void:
	set(&"cutoff_hz", minf(20_000.0, AudioServer.get_mix_rate() * 0.45))


func _validate_property(property: Dictionary) -> void:
	if property.name in ["volume_db", "cutoff_hz"]:
		property.usage &= ~PROPERTY_USAGE_STORAGE
