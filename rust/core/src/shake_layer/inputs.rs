//! The shake layer's inputs (config, state and events), and their validation.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::issue::{Checks, Code, Issue};
use super::wave::{Pattern, Wave};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub amplitude_scale: f64,
    pub frequency_scale: f64,
    pub max_location_offset: f64,
    pub max_rotation_offset: f64,
    pub default_falloff_distance: f64,
    pub min_duration: f64,
    pub max_duration: f64,
    pub perlin_enabled: bool,
    pub spring_enabled: bool,
    pub directional_enabled: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            amplitude_scale: 1.0,
            frequency_scale: 1.0,
            max_location_offset: 0.25,
            max_rotation_offset: 0.1,
            default_falloff_distance: 10.0,
            min_duration: 0.01,
            max_duration: 60.0,
            perlin_enabled: true,
            spring_enabled: true,
            directional_enabled: true,
        }
    }
}

impl Config {
    pub fn allows(&self, pattern: Pattern) -> bool {
        match pattern {
            Pattern::Perlin => self.perlin_enabled,
            Pattern::Spring => self.spring_enabled,
            Pattern::Directional => self.directional_enabled,
        }
    }

    /// The event's `own` falloff distance if it is above 0, or else the config's default.
    pub fn falloff_distance(&self, own: f64) -> f64 {
        if own > 0.0 { own } else { self.default_falloff_distance }
    }

    /// `amplitude` times the config's scale. Any finite amplitude is valid, so the result is capped to keep later sums
    /// and squares finite.
    pub(super) fn scaled(&self, amplitude: f64) -> f64 {
        (amplitude * self.amplitude_scale).min(1e30)
    }

    pub fn faults(&self) -> Vec<Issue> {
        let mut checks = Checks::new(Code::InvalidConfig, "");
        checks.zero_or_more("amplitude_scale", self.amplitude_scale);
        checks.above_zero("frequency_scale", self.frequency_scale);
        checks.zero_or_more("max_location_offset", self.max_location_offset);
        checks.zero_or_more("max_rotation_offset", self.max_rotation_offset);
        checks.above_zero("default_falloff_distance", self.default_falloff_distance);
        checks.above_zero("min_duration", self.min_duration);
        checks.above_zero("max_duration", self.max_duration);
        let (min, max) = (self.min_duration, self.max_duration);
        if checks.issues.is_empty() {
            checks.require(min <= max, format_args!("max_duration is {max}: make it at least min_duration, {min}"));
        }
        checks.issues
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    /// The three axes, then the origin.
    pub base_transform: [DVec3; 4],
    pub delta: f64,
    pub time: f64,
}

impl Default for State {
    fn default() -> Self {
        Self { base_transform: [DVec3::X, DVec3::Y, DVec3::Z, DVec3::ZERO], delta: 0.0, time: 0.0 }
    }
}

impl State {
    pub(super) fn origin(&self) -> DVec3 {
        self.base_transform[3]
    }

    pub(super) fn faults(&self) -> Vec<Issue> {
        let mut checks = Checks::new(Code::InvalidState, "");
        let finite = self.base_transform.iter().all(|column| column.is_finite());
        checks.require(finite, format_args!("base_transform holds NaN or infinity: make it finite"));
        checks.zero_or_more("delta", self.delta);
        checks.zero_or_more("time", self.time);
        checks.issues
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Event {
    pub id: String,
    /// The index of a [`Pattern`]. A script can write any number here, so it is checked like the rest.
    pub pattern: i64,
    pub positional: bool,
    pub source_position: DVec3,
    pub direction: DVec3,
    pub amplitude: f64,
    pub frequency: f64,
    pub duration: f64,
    pub elapsed: f64,
    pub falloff_distance: f64,
    pub spring_damping: f64,
    pub looping: bool,
    pub active: bool,
}

impl Default for Event {
    fn default() -> Self {
        Self {
            id: "shake".into(),
            pattern: 0,
            positional: false,
            source_position: DVec3::ZERO,
            direction: DVec3::Y,
            amplitude: 0.05,
            frequency: 12.0,
            duration: 0.5,
            elapsed: 0.0,
            falloff_distance: 0.0,
            spring_damping: 6.0,
            looping: false,
            active: true,
        }
    }
}

impl Event {
    pub(super) fn wave(&self, pattern: Pattern) -> Wave {
        Wave {
            // FNV-1a. The standard hasher may change between Rust releases, and replays must not.
            seed: self
                .id
                .bytes()
                .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)),
            pattern,
            direction: self.direction,
            frequency: self.frequency,
            spring_damping: self.spring_damping,
            elapsed: self.elapsed,
            period: self.looping.then_some(self.duration),
        }
    }

    /// Validates the event. The duration is checked only if `bounds` gives a valid config.
    pub(super) fn faults(&self, bounds: Option<&Config>) -> Vec<Issue> {
        let mut checks = Checks::new(Code::InvalidEvent, &self.id);
        let pattern = Pattern::from_index(self.pattern);
        checks
            .require(pattern.is_some(), format_args!("pattern is {}: use one of the PATTERN_ constants", self.pattern));
        checks.require(
            self.source_position.is_finite(),
            format_args!("source_position holds NaN or infinity: make it finite"),
        );
        checks.require(self.direction.is_finite(), format_args!("direction holds NaN or infinity: make it finite"));
        let aimless = pattern == Some(Pattern::Directional) && self.direction == DVec3::ZERO;
        checks.require(!aimless, format_args!("direction is zero: a directional event needs one"));
        checks.zero_or_more("amplitude", self.amplitude);
        checks.zero_or_more("frequency", self.frequency);
        checks.zero_or_more("elapsed", self.elapsed);
        checks.zero_or_more("falloff_distance", self.falloff_distance);
        checks.zero_or_more("spring_damping", self.spring_damping);
        if let Some(&Config { min_duration: min, max_duration: max, .. }) = bounds {
            let duration = self.duration;
            checks.require(
                (min..=max).contains(&duration),
                format_args!("duration is {duration}: keep it from {min} to {max}, the config's bounds"),
            );
        }
        checks.issues
    }
}
