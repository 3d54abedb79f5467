use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::shatter::Shatter;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactShatter, "Shatter", Family::Target, max_per_frame = 8, eased(1.2, IN, SLOWED);
    pieces: i64 = 10, range(2.0, 16.0, 1.0);
    speed: f64 = 340.0, range(0.0, 1500.0, 10.0).or_greater().suffix("px/s");
    gravity: f64 = 1500.0, range(0.0, 4000.0, 10.0).or_greater().suffix("px/s²");
    spin: f64 = 8.0, range(0.0, 30.0, 0.1).suffix("rad/s");
    bounce: f64 = 0.35, range(0.0, 0.9, 0.01);
    color: Color = Color::from_rgba(1.0, 0.85, 0.5, 1.0);
    colored;
}

impl Describe for ImpactShatter {
    fn formula(&self) -> Option<impl Effect> {
        Some(Shatter {
            pieces: self.pieces as u32,
            color: rgba(self.color),
            speed: self.speed as f32,
            gravity: self.gravity as f32,
            spin: self.spin as f32,
            bounce: self.bounce as f32,
        })
    }
}
