use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::camera::shake::Shake;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactShake, "Shake", Family::Camera, max_per_frame = 1, instant;
    trauma: f64 = 0.5, range(0.0, 1.0, 0.01);
    max_trauma: f64 = 1.0, range(0.0, 1.0, 0.01);
    falloff_distance: f64 = 0.0, range(0.0, 5.0, 0.05).or_greater().suffix("views");
}

impl Describe for ImpactShake {
    fn formula(&self) -> Option<impl Effect> {
        Some(Shake {
            trauma: self.trauma as f32,
            max_trauma: self.max_trauma as f32,
            falloff_distance: self.falloff_distance as f32,
        })
    }
}
