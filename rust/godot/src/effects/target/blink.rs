use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::blink::Blink;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactBlink, "Blink", Family::Target, max_per_frame = 0, eased(1.0, IN, GAME);
    frequency: f64 = 8.0, range(0.0, 30.0, 0.5).suffix("Hz");
    min_alpha: f64 = 0.25, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactBlink {
    fn formula(&self) -> Option<impl Effect> {
        Some(Blink { frequency: self.frequency as f32, min_alpha: self.min_alpha as f32 })
    }
}
