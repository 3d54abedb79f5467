use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::squash::{Squash, SquashAxis};

use crate::effects::define::{Describe, effect};

effect! {
    ImpactSquash, "Squash", Family::Target, max_per_frame = 0, eased(0.35, OUT, GAME);
    amount: f64 = 0.3, range(-2.0, 2.0, 0.01);
    axis: i64 = 0, choices("Along the Hit", "Vertical", "Horizontal", "Even");
    pivot: i64 = 0, choices("Center", "Feet");
    bounces: i64 = 2, range(0.0, 8.0, 1.0);
    const AXIS_HIT = 0;
    const AXIS_VERTICAL = 1;
    const AXIS_HORIZONTAL = 2;
    const AXIS_EVEN = 3;
    const PIVOT_CENTER = 0;
    const PIVOT_FEET = 1;
}

impl Describe for ImpactSquash {
    fn formula(&self) -> Option<impl Effect> {
        let axis = match self.axis {
            Self::AXIS_VERTICAL => SquashAxis::Vertical,
            Self::AXIS_HORIZONTAL => SquashAxis::Horizontal,
            Self::AXIS_EVEN => SquashAxis::Even,
            _ => SquashAxis::Hit,
        };
        Some(Squash::new(self.amount as f32, axis, self.pivot == Self::PIVOT_FEET, self.bounces as u32))
    }
}
