use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::vignette::Vignette;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactVignette, "Vignette", Family::Screen, max_per_frame = 0, eased(0.5, OUT, REAL);
    color: Color = Color::from_rgba(0.75, 0.02, 0.08, 0.7);
    colored;
    reach: f64 = 0.5, range(0.0, 1.0, 0.01);
    attack: f64 = 0.0, range(0.0, 1.0, 0.01);
    toward_source: bool = false;
}

impl Describe for ImpactVignette {
    fn formula(&self) -> Option<impl Effect> {
        Some(Vignette {
            color: rgba(self.color),
            reach: self.reach as f32,
            attack: self.attack as f32,
            toward_source: self.toward_source,
        })
    }
}
