use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::dissolve::Dissolve;

use crate::convert::{rgba, vec2};
use crate::effects::define::{Describe, effect};

effect! {
    ImpactDissolve, "Dissolve", Family::Target, max_per_frame = 0, eased(0.7, LINEAR, SLOWED);
    mode: i64 = 0, choices("Exit", "Entrance");
    along_blow: bool = false;
    direction: Vector2 = Vector2::ZERO;
    color: Color = Color::from_rgba(1.0, 0.55, 0.12, 1.0);
    colored;
    edge: f64 = 0.12, range(0.0, 0.5, 0.005);
    grain: f64 = 6.0, range(1.0, 24.0, 0.5);
    const MODE_EXIT = 0;
    const MODE_ENTRANCE = 1;
}

impl Describe for ImpactDissolve {
    fn formula(&self) -> Option<impl Effect> {
        Some(Dissolve {
            is_entrance: self.mode == Self::MODE_ENTRANCE,
            along_blow: self.along_blow,
            direction: vec2(self.direction),
            color: rgba(self.color),
            edge: self.edge as f32,
            grain: self.grain as f32,
        })
    }

    fn hides(&self, property: &str) -> bool {
        property == "direction" && !self.along_blow
    }
}
