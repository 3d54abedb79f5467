use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::Knockback;

use crate::convert::vec2;
use crate::effects::Describe;
use crate::effects::define::effect;

effect! {
    ImpactKnockback, "Knockback", max_per_frame = 0, eased(0.3, OUT, GAME);
    distance: f64 = 24.0, RANGE "0,300,1,or_greater,suffix:px";
    move_body: bool = false, NONE "";
    direction: Vector2 = Vector2::UP, NONE "";
    reverse: bool = false, NONE "";
}

impl Describe for ImpactKnockback {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Knockback {
            distance: self.distance as f32,
            move_body: self.move_body,
            direction: vec2(self.direction),
            reverse: self.reverse,
        })
    }
}
