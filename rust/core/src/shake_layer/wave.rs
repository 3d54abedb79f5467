//! The three patterns, falloff and the limits.

use std::f64::consts::TAU;
use std::ops::AddAssign;

use glam::DVec3;

use super::Config;
use crate::wobble::wobble;

/// The rotation of Perlin shake, in radians for each unit of its amplitude.
const TURN_PER_UNIT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Perlin,
    Spring,
    Directional,
}

impl Pattern {
    pub fn from_index(index: i64) -> Option<Self> {
        [Self::Perlin, Self::Spring, Self::Directional].get(usize::try_from(index).ok()?).copied()
    }

    pub(super) fn name(self) -> &'static str {
        ["perlin", "spring", "directional"][self as usize]
    }
}

/// Linear falloff: 1 at the source, and 0 from the distance `reach` on.
pub fn falloff(distance: f64, reach: f64) -> f64 {
    (1.0 - distance / reach).max(0.0)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offsets {
    pub location: DVec3,
    /// Pitch, yaw and roll.
    pub rotation: DVec3,
}

impl AddAssign for Offsets {
    fn add_assign(&mut self, other: Self) {
        self.location += other.location;
        self.rotation += other.rotation;
    }
}

impl Offsets {
    pub fn clamped(self, config: &Config) -> Self {
        let within = |offset: DVec3, limit: f64| {
            let length = libm::hypot(libm::hypot(offset.x, offset.y), offset.z);
            if length > limit { offset / length * limit } else { offset }
        };
        Self {
            location: within(self.location, config.max_location_offset),
            rotation: within(self.rotation, config.max_rotation_offset),
        }
    }
}

/// An event's waveform, without its amplitude.
pub struct Wave {
    pub seed: u64,
    pub pattern: Pattern,
    pub direction: DVec3,
    pub frequency: f64,
    pub spring_damping: f64,
    pub elapsed: f64,
    /// The duration of a looping event. A spring restarts after each period.
    pub period: Option<f64>,
}

impl Wave {
    pub fn offsets(&self, config: &Config, amplitude: f64) -> Offsets {
        let amplitude = config.scaled(amplitude);
        let turns = |seconds: f64| {
            Some(seconds * self.frequency * config.frequency_scale).filter(|turns| turns.is_finite()).unwrap_or(0.0)
        };
        // Dividing first keeps the length finite and above zero for every finite direction.
        let way = (self.direction / self.direction.abs().max_element()).normalize_or(DVec3::Y);
        match self.pattern {
            Pattern::Perlin => {
                let noise = |axes: [u32; 3]| {
                    DVec3::from_array(axes.map(|axis| wobble(self.seed, axis, turns(self.elapsed)).into()))
                };
                Offsets {
                    location: noise([0, 1, 2]) * amplitude,
                    rotation: noise([3, 4, 5]) * amplitude * TURN_PER_UNIT,
                }
            }
            Pattern::Spring => {
                let seconds = self.period.map_or(self.elapsed, |period| self.elapsed % period);
                let swing = libm::exp(-self.spring_damping * seconds) * libm::sin(TAU * turns(seconds).fract());
                Offsets { location: way * amplitude * swing, rotation: DVec3::ZERO }
            }
            Pattern::Directional => Offsets { location: way * amplitude, rotation: DVec3::ZERO },
        }
    }
}
