use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::Jitter;

use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactJitter, "Jitter", max_per_frame = 0, eased(0.25, LINEAR, REAL);
    distance: f64 = 5.0, RANGE "0,40,0.5,or_greater,suffix:px";
    angle: f64 = 0.0, RANGE "0,90,0.5,radians_as_degrees";
    frequency: f64 = 24.0, RANGE "0,60,0.5,suffix:Hz";
}

impl Describe for ImpactJitter {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Jitter { distance: self.distance as f32, angle: self.angle as f32, frequency: self.frequency as f32 })
    }
}
