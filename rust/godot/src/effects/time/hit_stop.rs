use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::time::HitStop;

use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactHitStop, "Hit-stop", max_per_frame = 1, timed(0.08);
    time_scale: f64 = 0.0, RANGE "0,1,0.01";
    gameplay: bool = false, NONE "";
}

impl Describe for ImpactHitStop {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(HitStop { time_scale: self.time_scale as f32, gameplay: self.gameplay })
    }
}
