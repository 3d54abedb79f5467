use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::world::light::Light;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactLight, "Light", Family::Particles, max_per_frame = 4, eased(0.2, OUT, SLOWED);
    color: Color = Color::from_rgba(1.0, 0.72, 0.38, 1.0);
    colored;
    energy: f64 = 1.2, range(0.0, 8.0, 0.05).or_greater();
    radius: f64 = 260.0, range(8.0, 1000.0, 1.0).or_greater().suffix("px");
    attack: f64 = 0.0, range(0.0, 1.0, 0.01);
    anchored;
}

impl Describe for ImpactLight {
    fn formula(&self) -> Option<impl Effect> {
        Some(Light {
            color: rgba(self.color),
            energy: self.energy as f32,
            radius: self.radius as f32,
            attack: self.attack as f32,
        })
    }
}
