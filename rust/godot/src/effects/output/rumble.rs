use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::output::rumble::Rumble;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactRumble, "Rumble", Family::Output, max_per_frame = 0, eased(0.2, IN, REAL);
    weak_motor: f64 = 0.5, range(0.0, 1.0, 0.01);
    strong_motor: f64 = 0.4, range(0.0, 1.0, 0.01);
    looping: bool = false;
}

impl Describe for ImpactRumble {
    fn formula(&self) -> Option<impl Effect> {
        Some(Rumble {
            weak_motor: self.weak_motor as f32,
            strong_motor: self.strong_motor as f32,
            looping: self.looping,
        })
    }

    fn hides(&self, property: &str) -> bool {
        self.looping && matches!(property, "duration" | "easing" | "curve" | "time_mode")
    }
}
