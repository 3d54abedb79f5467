use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::camera::focus::Focus;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactFocus, "Focus", Family::Camera, max_per_frame = 1, eased(1.2, IN_OUT, REAL);
    zoom: f64 = 0.35, range(-0.5, 3.0, 0.01);
    centering: f64 = 1.0, range(0.0, 1.0, 0.01);
    bars: f64 = 0.0, range(0.0, 0.3, 0.005);
    attack: f64 = 0.15, range(0.0, 1.0, 0.01);
    release: f64 = 0.35, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactFocus {
    fn formula(&self) -> Option<impl Effect> {
        Some(Focus {
            zoom: self.zoom as f32,
            centering: self.centering as f32,
            bars: self.bars as f32,
            attack: self.attack as f32,
            release: self.release as f32,
        })
    }
}
