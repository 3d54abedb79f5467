use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::world::DamageNumber;

use crate::convert::rgba;
use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactDamageNumber, "Damage number", max_per_frame = 0, eased(0.8, OUT_SHARP, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 1.0), NONE "";
    size: f64 = 28.0, RANGE "4,128,1,or_greater,suffix:px";
    pop: f64 = 0.5, RANGE "0,2,0.01";
    rise: f64 = 40.0, RANGE "-200,200,1,or_greater,suffix:px";
    merge_time: f64 = 0.0, RANGE "0,1,0.01,or_greater,suffix:s";
}

impl Describe for ImpactDamageNumber {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(DamageNumber {
            color: rgba(self.color),
            size: self.size as f32,
            pop: self.pop as f32,
            rise: self.rise as f32,
            merge_time: self.merge_time as f32,
        })
    }
}
