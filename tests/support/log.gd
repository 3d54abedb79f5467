extends Logger
## Collects warnings and errors, so that a test can claim those that it expects.

var entries = []


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	entries.append(code + rationale)
