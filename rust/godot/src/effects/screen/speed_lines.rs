use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::speed_lines::SpeedLines;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactSpeedLines, "Speed lines", Family::Screen, max_per_frame = 0, eased(0.4, IN, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.85);
    colored;
    count: i64 = 56, range(8.0, 160.0, 1.0);
    reach: f64 = 0.6, range(0.0, 1.0, 0.01);
    along_direction: bool = false;
    attack: f64 = 0.0, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactSpeedLines {
    fn formula(&self) -> Option<impl Effect> {
        Some(SpeedLines {
            color: rgba(self.color),
            count: self.count as u32,
            along_direction: self.along_direction,
            reach: self.reach as f32,
            attack: self.attack as f32,
        })
    }
}
