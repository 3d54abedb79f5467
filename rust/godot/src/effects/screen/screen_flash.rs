use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::screen::ScreenFlash;

use crate::convert::rgba;
use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactScreenFlash, "Screen flash", max_per_frame = 0, eased(0.15, OUT, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.3), NONE "";
}

impl Describe for ImpactScreenFlash {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(ScreenFlash { color: rgba(self.color) })
    }
}
