use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::Blink;

use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactBlink, "Blink", max_per_frame = 0, eased(1.0, IN, GAME);
    frequency: f64 = 8.0, RANGE "0,30,0.5,suffix:Hz";
    min_alpha: f64 = 0.25, RANGE "0,1,0.01";
}

impl Describe for ImpactBlink {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Blink { frequency: self.frequency as f32, min_alpha: self.min_alpha as f32 })
    }
}
