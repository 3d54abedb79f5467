use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::particles::rings::Ring;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactRing, "Ring", Family::Particles, max_per_frame = 0, eased(0.3, OUT_SHARP, REAL);
    color: Color = Color::from_rgba(1.0, 0.85, 0.5, 1.0);
    colored;
    radius: f64 = 80.0, range(0.0, 500.0, 1.0).or_greater().suffix("px");
    start_radius: f64 = 24.0, range(0.0, 500.0, 1.0).or_greater().suffix("px");
    width: f64 = 10.0, range(0.0, 100.0, 0.5).or_greater().suffix("px");
    flatten: f64 = 0.0, range(0.0, 0.95, 0.01);
    anchored;
}

impl Describe for ImpactRing {
    fn formula(&self) -> Option<impl Effect> {
        Some(Ring {
            color: rgba(self.color),
            radius: self.radius as f32,
            start_radius: self.start_radius as f32,
            width: self.width as f32,
            flatten: self.flatten as f32,
        })
    }
}
