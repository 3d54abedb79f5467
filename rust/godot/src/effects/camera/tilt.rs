use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::camera::tilt::Tilt;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactTilt, "Tilt", Family::Camera, max_per_frame = 0, eased(0.45, OUT, REAL);
    angle: f64 = 2.0_f64.to_radians(), range(-45.0, 45.0, 0.1).degrees();
    bounces: i64 = 1, range(0.0, 8.0, 1.0);
}

impl Describe for ImpactTilt {
    fn formula(&self) -> Option<impl Effect> {
        Some(Tilt { angle: self.angle as f32, bounces: self.bounces as u32 })
    }
}
