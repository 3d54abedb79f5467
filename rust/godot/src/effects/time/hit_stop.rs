use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::time::hit_stop::HitStop;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactHitStop, "Hit-stop", Family::Time, max_per_frame = 1, timed(0.08);
    time_scale: f64 = 0.0, range(0.0, 1.0, 0.01);
    gameplay: bool = false;
}

impl Describe for ImpactHitStop {
    fn formula(&self) -> Option<impl Effect> {
        Some(HitStop { time_scale: self.time_scale as f32, gameplay: self.gameplay })
    }
}
