use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::lens::Lens;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactLens, "Lens", Family::Screen, max_per_frame = 0, eased(0.35, OUT, REAL);
    bulge: f64 = 0.2, range(-0.9, 0.9, 0.01);
    blur: f64 = 0.06, range(0.0, 0.5, 0.005);
    radius: f64 = 0.6, range(0.05, 2.0, 0.01).or_greater().suffix("views");
    attack: f64 = 0.0, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactLens {
    fn formula(&self) -> Option<impl Effect> {
        let [bulge, blur, radius, attack] = [self.bulge, self.blur, self.radius, self.attack].map(|value| value as f32);
        Some(Lens { bulge, blur, radius, attack })
    }
}
