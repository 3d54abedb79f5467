use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::chromatic::Chromatic;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactChromatic, "Chromatic", Family::Screen, max_per_frame = 0, eased(0.25, OUT, REAL);
    amount: f64 = 0.008, range(0.0, 0.05, 0.0005).or_greater().suffix("views");
}

impl Describe for ImpactChromatic {
    fn formula(&self) -> Option<impl Effect> {
        Some(Chromatic { amount: self.amount as f32 })
    }
}
