use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::time::freeze::Freeze;

use crate::effects::define::{Describe, effect};

effect! {
    ImpactFreeze, "Freeze", Family::Time, max_per_frame = 0, timed(0.1);
    include_source: bool = false;
    gameplay: bool = false;
}

impl Describe for ImpactFreeze {
    fn formula(&self) -> Option<impl Effect> {
        Some(Freeze { include_source: self.include_source, gameplay: self.gameplay })
    }
}
