use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::jitter::Jitter;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactJitter, "Jitter", Family::Target, max_per_frame = 0, eased(0.25, LINEAR, REAL);
    distance: f64 = 5.0, range(0.0, 40.0, 0.5).or_greater().suffix("px");
    angle: f64 = 0.0, range(0.0, 90.0, 0.5).degrees();
    frequency: f64 = 24.0, range(0.0, 60.0, 0.5).suffix("Hz");
}

impl Describe for ImpactJitter {
    fn formula(&self) -> Option<impl Effect> {
        Some(Jitter { distance: self.distance as f32, angle: self.angle as f32, frequency: self.frequency as f32 })
    }
}
