use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::time::Freeze;

use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactFreeze, "Freeze", max_per_frame = 0, timed(0.1);
    include_source: bool = false, NONE "";
    gameplay: bool = false, NONE "";
}

impl Describe for ImpactFreeze {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Freeze { include_source: self.include_source, gameplay: self.gameplay })
    }
}
