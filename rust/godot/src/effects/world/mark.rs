use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::particles::marks::{Mark, MarkKind};

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};
use crate::effects::field;

effect! {
    ImpactMark, "Mark", Family::Particles, max_per_frame = 0, eased(6.0, IN_OUT, GAME);
    mark: i64 = 0, choices("Scorch", "Splat", "Crack", "Hole");
    color: Color = Color::from_rgba(0.09, 0.07, 0.1, 0.8);
    colored;
    size: f64 = 110.0, range(2.0, 600.0, 1.0).or_greater().suffix("px");
    flatten: f64 = 0.5, range(0.0, 0.95, 0.01);
    anchored;
    const MARK_SCORCH = 0;
    const MARK_SPLAT = 1;
    const MARK_CRACK = 2;
    const MARK_HOLE = 3;
}

impl Describe for ImpactMark {
    fn formula(&self) -> Option<impl Effect> {
        let kind = field::chosen(self.mark, [MarkKind::Scorch, MarkKind::Splat, MarkKind::Crack, MarkKind::Hole]);
        Some(Mark { kind, color: rgba(self.color), size: self.size as f32, flatten: self.flatten as f32 })
    }
}
