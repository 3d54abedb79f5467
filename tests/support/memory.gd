extends RefCounted
## The process's resident size. Godot's own counter doesn't see Rust's memory.


static func resident_megabytes(without_proc: float = NAN) -> float:
	var file := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(file.get_line().split(" ")[1]) * 4096 / 1e6 if file else without_proc
