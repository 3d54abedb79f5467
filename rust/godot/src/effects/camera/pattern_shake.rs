use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::camera::pattern_shake::PatternShake;
use impact_core::shake_layer::Pattern;

use crate::convert::vec2;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactPatternShake, "Pattern shake", Family::Camera, max_per_frame = 1, eased(0.4, LINEAR, REAL);
    pattern: i64 = 1, choices("Perlin", "Spring", "Directional");
    amplitude: f64 = 0.025, range(0.0, 0.2, 0.001).or_greater().suffix("views");
    frequency: f64 = 9.0, range(0.0, 60.0, 0.5).or_greater().suffix("Hz");
    spring_damping: f64 = 6.0, range(0.0, 30.0, 0.1).or_greater();
    direction: Vector2 = Vector2::DOWN;
    reverse: bool = false;
    positional: bool = false;
    falloff_distance: f64 = 0.0, range(0.0, 5.0, 0.05).or_greater().suffix("views");
    looping: bool = false;
    const PATTERN_PERLIN = 0;
    const PATTERN_SPRING = 1;
    const PATTERN_DIRECTIONAL = 2;
}

impl Describe for ImpactPatternShake {
    fn formula(&self) -> Option<impl Effect> {
        Some(PatternShake {
            pattern: Pattern::from_index(self.pattern)?,
            amplitude: self.amplitude as f32,
            frequency: self.frequency as f32,
            spring_damping: self.spring_damping as f32,
            direction: vec2(self.direction),
            reverse: self.reverse,
            positional: self.positional,
            falloff_distance: self.falloff_distance as f32,
            looping: self.looping,
        })
    }

    fn hides(&self, property: &str) -> bool {
        match property {
            "frequency" => self.pattern == Self::PATTERN_DIRECTIONAL,
            "spring_damping" => self.pattern != Self::PATTERN_SPRING,
            "direction" | "reverse" => self.pattern == Self::PATTERN_PERLIN,
            "falloff_distance" => !self.positional,
            "easing" | "curve" => self.looping,
            _ => false,
        }
    }
}
