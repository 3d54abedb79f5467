use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::camera::zoom::Zoom;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactZoom, "Zoom", Family::Camera, max_per_frame = 0, eased(0.3, OUT, REAL);
    amount: f64 = 0.05, range(-0.5, 0.5, 0.005).or_greater();
    attack: f64 = 0.1, range(0.0, 1.0, 0.01);
    toward_target: f64 = 0.0, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactZoom {
    fn formula(&self) -> Option<impl Effect> {
        Some(Zoom { amount: self.amount as f32, attack: self.attack as f32, toward_target: self.toward_target as f32 })
    }
}
