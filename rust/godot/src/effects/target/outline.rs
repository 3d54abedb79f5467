use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::outline::Outline;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactOutline, "Outline", Family::Target, max_per_frame = 0, eased(0.5, IN, REAL);
    color: Color = Color::from_rgba(1.0, 0.86, 0.25, 1.0);
    colored;
    width: f64 = 3.0, range(0.0, 16.0, 0.5).suffix("px");
    tint: f64 = 0.0, range(0.0, 1.0, 0.01);
    attack: f64 = 0.0, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactOutline {
    fn formula(&self) -> Option<impl Effect> {
        Some(Outline {
            color: rgba(self.color),
            width: self.width as f32,
            tint: self.tint as f32,
            attack: self.attack as f32,
        })
    }
}
