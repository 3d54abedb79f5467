//! The shake layer against `tests/shake_contract.json`, which GDScript checks too, and on any floats.

use std::collections::BTreeMap;

use impact_core::glam::DVec3;
use impact_core::shake_layer::{Code, Config, Event, State, evaluate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use serde_json::{Value, from_value, json, to_value};

#[derive(Deserialize)]
struct Contract {
    defaults: Value,
    blocking: BTreeMap<String, bool>,
    bounds: Vec<Bound>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Bound {
    of: String,
    field: String,
    valid: Value,
    invalid: Value,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    #[serde(default)]
    config: Config,
    #[serde(default)]
    state: State,
    events: Vec<Event>,
    expect: BTreeMap<String, Value>,
    codes: Vec<String>,
}

fn contract() -> Contract {
    serde_json::from_str(include_str!("../../../tests/shake_contract.json")).unwrap()
}

fn is_near(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Array(found), Value::Array(wanted)) => found.iter().zip(wanted).all(|(a, b)| is_near(a, b)),
        _ => found.as_f64().zip(wanted.as_f64()).map_or(found == wanted, |(a, b)| (a - b).abs() < 1e-8),
    }
}

#[test]
fn defaults_and_codes() {
    let defaults = json!({ "config": Config::default(), "state": State::default(), "event": Event::default() });
    assert_eq!(contract().defaults, defaults);
    assert_eq!(contract().blocking, Code::ALL.map(|code| (code.name().into(), code.blocks())).into());
}

#[test]
fn bounds() {
    for Bound { of, field, valid, invalid } in contract().bounds {
        let [valid, invalid] = [valid, invalid].map(|value| {
            let input = |kind: &str| if kind == of { json!({ &field: value }) } else { json!({}) };
            let event = from_value(input("event")).unwrap();
            evaluate(&from_value(input("config")).unwrap(), &from_value(input("state")).unwrap(), &[event])
        });
        assert!(valid.valid && !invalid.valid, "{field}");
        assert!(invalid.issues[0].code == format!("invalid_{of}") && invalid.issues[0].message.contains(&field));
    }
}

#[test]
fn cases() {
    for case in contract().cases {
        let result = evaluate(&case.config, &case.state, &case.events);
        assert!(result.issues.iter().map(|issue| issue.code).eq(&case.codes), "{}", case.name);
        let found = to_value(result).unwrap();
        for (field, wanted) in case.expect {
            assert!(is_near(&found[&field], &wanted), "{}: {field} is {}", case.name, found[&field]);
        }
    }
}

/// Mostly valid, or nearly every evaluation would only be blocked.
fn float() -> impl Strategy<Value = f64> {
    prop_oneof![40 => 0.01..2.0, 20 => prop::num::f64::POSITIVE, 2 => Just(f64::MAX), 1 => prop::num::f64::ANY]
}

prop_compose! {
    fn event()(n in prop::array::uniform9(float()), pattern in 0..3_i64, flags: [bool; 2]) -> Event {
        let (source_position, direction) = (DVec3::splat(n[0]), DVec3::new(n[1], -n[2], 0.0));
        Event {
            pattern, source_position, direction, positional: flags[0], looping: flags[1], amplitude: n[3],
            frequency: n[4], duration: n[5], elapsed: n[6], falloff_distance: n[7], spring_damping: n[8],
            ..Event::default()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_floats_give_finite_offsets_within_the_limits(
        events in prop::collection::vec(event(), 0..4),
        n in prop::array::uniform5(float()),
    ) {
        let config = Config {
            amplitude_scale: n[0], frequency_scale: n[1], max_location_offset: n[2], max_rotation_offset: n[3],
            default_falloff_distance: n[4], min_duration: f64::MIN_POSITIVE, max_duration: f64::MAX,
            ..Config::default()
        };
        let result = evaluate(&config, &State::default(), &events);
        prop_assert_eq!(result.valid, !result.issues.iter().any(|issue| issue.blocking));
        for (offset, limit) in [(result.location_offset, n[2]), (result.rotation_offset, n[3])] {
            let limit = if result.valid { limit } else { 0.0 };
            prop_assert!(offset.as_vec3().is_finite() && offset.abs().max_element() <= limit * (1.0 + 1e-9));
        }
        prop_assert!(result.total_amplitude.is_finite());
    }
}
