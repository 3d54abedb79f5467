use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::screen_flash::ScreenFlash;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactScreenFlash, "Screen flash", Family::Screen, max_per_frame = 0, eased(0.15, OUT, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.3);
    colored;
}

impl Describe for ImpactScreenFlash {
    fn formula(&self) -> Option<impl Effect> {
        Some(ScreenFlash { color: rgba(self.color) })
    }
}
