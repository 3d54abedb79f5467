use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::Flash;

use crate::convert::rgba;
use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactFlash, "Flash", max_per_frame = 0, eased(0.15, OUT, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 1.0), NONE "";
    hold: f64 = 0.3, RANGE "0,1,0.01";
}

impl Describe for ImpactFlash {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Flash { color: rgba(self.color), hold: self.hold as f32 })
    }
}
