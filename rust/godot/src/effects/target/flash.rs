use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::flash::Flash;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactFlash, "Flash", Family::Target, max_per_frame = 0, eased(0.15, OUT, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 1.0);
    colored;
    hold: f64 = 0.3, range(0.0, 1.0, 0.01);
}

impl Describe for ImpactFlash {
    fn formula(&self) -> Option<impl Effect> {
        Some(Flash { color: rgba(self.color), hold: self.hold as f32 })
    }
}
