use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::Grade;

use crate::convert::rgba;
use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactGrade, "Grade", max_per_frame = 0, eased(0.4, IN, REAL);
    saturation: f64 = 0.3, RANGE "0,3,0.01";
    contrast: f64 = 1.15, RANGE "0,4,0.01";
    tint: Color = Color::from_rgba(1.0, 1.0, 1.0, 1.0), NONE "";
    two_tone: f64 = 0.0, RANGE "0,1,0.01";
    attack: f64 = 0.0, RANGE "0,1,0.01";
}

impl Describe for ImpactGrade {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Grade {
            saturation: self.saturation as f32,
            contrast: self.contrast as f32,
            tint: rgba(self.tint),
            two_tone: self.two_tone as f32,
            attack: self.attack as f32,
        })
    }
}
