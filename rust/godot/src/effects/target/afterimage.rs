use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::afterimage::Afterimage;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactAfterimage, "Afterimage", Family::Target, max_per_frame = 0, eased(0.25, IN, GAME);
    color: Color = Color::from_rgba(0.45, 0.8, 1.0, 0.6);
    colored;
    solid: f64 = 0.8, range(0.0, 1.0, 0.01);
    interval: f64 = 0.03, range(0.005, 0.5, 0.005).or_greater().suffix("s");
    lifetime: f64 = 0.25, range(0.01, 2.0, 0.01).or_greater().suffix("s");
}

impl Describe for ImpactAfterimage {
    fn formula(&self) -> Option<impl Effect> {
        Some(Afterimage {
            color: rgba(self.color),
            solid: self.solid as f32,
            interval: self.interval as f32,
            lifetime: self.lifetime as f32,
        })
    }
}
