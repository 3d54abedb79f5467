//! The shake layer: a pure function from a config, a state and events to an offset.
//!
//! It uses `libm` and no clock, so the same inputs give the same bits on every run.
//! `docs/shake-layer.md` has the rules, and `tests/shake_contract.json` worked cases.

mod inputs;
mod issue;
mod wave;

use glam::DVec3;

pub use inputs::{Config, Event, State};
pub use issue::{Code, Issue};
pub use wave::{Offsets, Pattern, Wave, falloff};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Evaluation {
    pub valid: bool,
    pub location_offset: DVec3,
    pub rotation_offset: DVec3,
    pub total_amplitude: f64,
    pub active_count: u32,
    pub completed_count: u32,
    pub used_perlin: bool,
    pub used_spring: bool,
    pub used_directional: bool,
    pub issues: Vec<Issue>,
}

impl Evaluation {
    pub fn blocked(issues: Vec<Issue>) -> Self {
        Self { issues, ..Self::default() }
    }
}

/// Sums the offsets of the active events, and clamps them to the config's limits. If any input is invalid, the result
/// has only the issues.
pub fn evaluate(config: &Config, state: &State, events: &[Event]) -> Evaluation {
    let mut faults = config.faults();
    // Durations aren't checked against the limits of an invalid config.
    let bounds = faults.is_empty().then_some(config);
    faults.extend(state.faults());
    faults.extend(events.iter().flat_map(|event| event.faults(bounds)));
    if !faults.is_empty() {
        return Evaluation::blocked(faults);
    }
    let mut result = Evaluation { valid: true, ..Evaluation::default() };
    let mut sum = Offsets::default();
    for event in events.iter().filter(|event| event.active) {
        let Some(pattern) = Pattern::from_index(event.pattern) else { continue };
        if !event.looping && event.elapsed >= event.duration {
            result.completed_count += 1;
            result.issues.push(Issue::new(
                Code::ShakeExpired,
                &event.id,
                "elapsed has reached duration: remove the event".into(),
            ));
            continue;
        }
        if !config.allows(pattern) {
            let message = format!("{}_enabled is off in the config", pattern.name());
            result.issues.push(Issue::new(Code::PatternDisabled, &event.id, message));
            continue;
        }
        let left = if event.looping { 1.0 } else { 1.0 - event.elapsed / event.duration };
        let distance = event.source_position.distance(state.origin());
        let near =
            if event.positional { falloff(distance, config.falloff_distance(event.falloff_distance)) } else { 1.0 };
        let amplitude = event.amplitude * left * near;
        sum += event.wave(pattern).offsets(config, amplitude);
        result.total_amplitude += config.scaled(amplitude);
        result.active_count += 1;
        *match pattern {
            Pattern::Perlin => &mut result.used_perlin,
            Pattern::Spring => &mut result.used_spring,
            Pattern::Directional => &mut result.used_directional,
        } = true;
    }
    let Offsets { location, rotation } = sum.clamped(config);
    Evaluation { location_offset: location, rotation_offset: rotation, ..result }
}
