extends Case

const CLASSES = {
	config = "ImpactShakeConfig", state = "ImpactShakeState", event = "ImpactShakeEvent"
}

var contract = JSON.parse_string(FileAccess.get_file_as_string("res://shake_contract.json"))


func value_of(json):
	if json is not Array:
		return json
	var parts = json.map(value_of)
	if parts.size() == 4:
		return Transform3D(parts[0], parts[1], parts[2], parts[3])
	return Vector3(parts[0], parts[1], parts[2])


func build(kind, fields = {}):
	var object = make(CLASSES[kind])
	for field in fields:
		object.set(field, int(fields[field]) if field == "pattern" else value_of(fields[field]))
	return object


func test_new_objects_hold_the_contracts_defaults():
	for kind in CLASSES:
		for field in contract.defaults[kind]:
			same(build(kind).get(field), value_of(contract.defaults[kind][field]), field)


func test_a_value_out_of_bounds_blocks_and_names_its_field():
	for bound in contract.bounds:
		for value in (
			[bound.valid, bound.invalid] + ([] if bound.field == "pattern" else [NAN, INF])
		):
			var inputs = {config = build("config"), state = build("state"), event = build("event")}
			inputs[bound.of] = build(bound.of, {bound.field: value})
			var result = inputs.config.evaluate(inputs.state, [inputs.event])
			same(result.valid, value == bound.valid, bound.field)
			if not result.valid:
				same(
					[result.issues[0].code, result.location_offset],
					["invalid_" + bound.of, Vector3.ZERO]
				)
				check(bound.field in result.issues[0].message and result.issues[0].blocking)


func test_the_contracts_cases():
	for case in contract.cases:
		var events = case.events.map(func(fields): return build("event", fields))
		var state = build("state", case.get("state", {}))
		var result = build("config", case.get("config", {})).evaluate(state, events)
		for field in case.expect:
			if case.expect[field] is bool:
				same(result.get(field), case.expect[field], case.name)
			else:
				near(result.get(field), value_of(case.expect[field]), 1e-6, case.name)
		same(result.issues.map(func(issue): return issue.code), case.codes, case.name)


func test_noise_follows_the_id_and_a_result_is_never_shaken_twice():
	var config = build("config")
	var events: Array[ImpactShakeEvent] = [build("event", {id = "a", elapsed = 0.1})]
	var first = config.evaluate(
		make(ImpactShakeState, {base_transform = Transform3D.FLIP_X}), events
	)
	check(first.transform != first.base_transform and first.rotation_offset != Vector3.ZERO)
	same(config.evaluate(first.to_state(), events).transform, first.transform)
	same(events[0].elapsed, 0.1)
	events[0].id = "b"
	check(config.evaluate(first.to_state(), events).transform != first.transform)


func test_what_is_no_state_or_event_blocks():
	var result = build("config").evaluate(null, [build("event"), 5])
	same(result.issues.map(func(issue): return issue.code), ["invalid_state", "invalid_event"])
	check(not result.valid and "events[1]" in result.issues[1].message)
