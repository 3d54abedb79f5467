use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::{Squash, SquashAxis};

use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactSquash, "Squash", max_per_frame = 0, eased(0.35, OUT, GAME);
    amount: f64 = 0.3, RANGE "-2,2,0.01";
    axis: i64 = 0, ENUM "Along the Hit,Vertical,Horizontal,Even";
    pivot: i64 = 0, ENUM "Center,Feet";
    bounces: i64 = 2, RANGE "0,8,1";
    const AXIS_HIT = 0;
    const AXIS_VERTICAL = 1;
    const AXIS_HORIZONTAL = 2;
    const AXIS_EVEN = 3;
    const PIVOT_CENTER = 0;
    const PIVOT_FEET = 1;
}

impl Describe for ImpactSquash {
    fn formula(&self) -> Option<impl Effect + 'static> {
        let axis = match self.axis {
            Self::AXIS_VERTICAL => SquashAxis::Vertical,
            Self::AXIS_HORIZONTAL => SquashAxis::Horizontal,
            Self::AXIS_EVEN => SquashAxis::Even,
            _ => SquashAxis::Hit,
        };
        Some(Squash::new(self.amount as f32, axis, self.pivot == Self::PIVOT_FEET, self.bounces as u32))
    }
}
