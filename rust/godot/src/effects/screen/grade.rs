use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::grade::Grade;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactGrade, "Grade", Family::Screen, max_per_frame = 0, eased(0.4, IN, REAL);
    saturation: f64 = 0.3, range(0.0, 3.0, 0.01);
    contrast: f64 = 1.15, range(0.0, 4.0, 0.01);
    tint: Color = Color::from_rgba(1.0, 1.0, 1.0, 1.0);
    two_tone: f64 = 0.0, range(0.0, 1.0, 0.01);
    attack: f64 = 0.0, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactGrade {
    fn formula(&self) -> Option<impl Effect> {
        Some(Grade {
            saturation: self.saturation as f32,
            contrast: self.contrast as f32,
            tint: rgba(self.tint),
            two_tone: self.two_tone as f32,
            attack: self.attack as f32,
        })
    }
}
