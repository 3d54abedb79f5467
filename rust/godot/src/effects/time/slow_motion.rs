use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::time::slow_motion::{SlowMotion, Spare};

use crate::effects::define::{Describe, effect};
use crate::effects::field::chosen;

effect! {
    ImpactSlowMotion, "Slow motion", Family::Time, max_per_frame = 0, eased(0.6, IN_OUT, REAL);
    time_scale: f64 = 0.3, range(0.0, 1.0, 0.01);
    attack: f64 = 0.1, range(0.0, 1.0, 0.01);
    release: f64 = 0.4, range(0.0, 1.0, 0.01);
    gameplay: bool = false;
    spare: i64 = 0, choices("None", "Target", "Source");
    lower_pitch: f64 = 0.0, range(0.0, 1.0, 0.01);
    const SPARE_NONE = 0;
    const SPARE_TARGET = 1;
    const SPARE_SOURCE = 2;
}

impl Describe for ImpactSlowMotion {
    fn formula(&self) -> Option<impl Effect> {
        // On game time, a full stop would never end.
        Some(SlowMotion {
            time_scale: (self.time_scale as f32).max(if self.time_mode == Self::TIME_GAME { 0.02 } else { 0.0 }),
            attack: self.attack as f32,
            release: self.release as f32,
            gameplay: self.gameplay,
            spare: chosen(self.spare, [Spare::None, Spare::Target, Spare::Source]),
            lower_pitch: self.lower_pitch as f32,
        })
    }
}
