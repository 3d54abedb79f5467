use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::camera::Tilt;

use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactTilt, "Tilt", max_per_frame = 0, eased(0.45, OUT, REAL);
    angle: f64 = 2.0_f64.to_radians(), RANGE "-45,45,0.1,radians_as_degrees";
    bounces: i64 = 1, RANGE "0,8,1";
}

impl Describe for ImpactTilt {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Tilt { angle: self.angle as f32, bounces: self.bounces as u32 })
    }
}
