use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::shockwave::Shockwave;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactShockwave, "Shockwave", Family::Screen, max_per_frame = 0, eased(0.5, OUT, REAL);
    radius: f64 = 0.6, range(0.0, 2.0, 0.01).or_greater().suffix("views");
    width: f64 = 0.14, range(0.01, 0.5, 0.005).or_greater().suffix("views");
    amount: f64 = 0.025, range(0.0, 0.1, 0.001).or_greater().suffix("views");
}

impl Describe for ImpactShockwave {
    fn formula(&self) -> Option<impl Effect> {
        Some(Shockwave { radius: self.radius as f32, width: self.width as f32, amount: self.amount as f32 })
    }
}
