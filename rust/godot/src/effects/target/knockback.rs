use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::knockback::Knockback;

use crate::convert::vec2;
use crate::effects::define::{Describe, effect};

effect! {
    ImpactKnockback, "Knockback", Family::Target, max_per_frame = 0, eased(0.3, OUT, GAME);
    distance: f64 = 24.0, range(0.0, 300.0, 1.0).or_greater().suffix("px");
    move_body: bool = false;
    direction: Vector2 = Vector2::UP;
    reverse: bool = false;
}

impl Describe for ImpactKnockback {
    fn formula(&self) -> Option<impl Effect> {
        Some(Knockback {
            distance: self.distance as f32,
            move_body: self.move_body,
            direction: vec2(self.direction),
            reverse: self.reverse,
        })
    }
}
