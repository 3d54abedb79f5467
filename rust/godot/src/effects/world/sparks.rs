use godot::classes::Texture2D;
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::handle::kind;
use impact_core::particles::sparks::{SparkShape, Sparks};

use crate::convert::{rgba, vec2};
use crate::effects::define::{Describe, effect};
use crate::effects::field;
use crate::handles::{self, Kind};

type TextureSlot = Option<Gd<Texture2D>>;

effect! {
    ImpactSparks, "Sparks", Family::Particles, max_per_frame = 0, eased(0.4, IN, GAME);
    count: i64 = 12, range(0.0, 1000.0, 1.0);
    shape: i64 = 0, choices("Streak", "Square", "Dust", "Chip", "Glint", "Plus", "Splinter", "Drop", "Shard");
    color: Color = Color::from_rgba(1.0, 0.85, 0.35, 1.0);
    colored;
    end_color: Color = Color::from_rgba(1.0, 0.35, 0.08, 1.0);
    size: f64 = 5.0, range(0.5, 64.0, 0.5).or_greater().suffix("px");
    speed: f64 = 800.0, range(0.0, 2500.0, 10.0).or_greater().suffix("px/s");
    spread: f64 = 100.0_f64.to_radians(), range(0.0, 360.0, 1.0).degrees();
    direction: Vector2 = Vector2::ZERO;
    reverse: bool = false;
    drag: f64 = 6.0, range(0.0, 20.0, 0.1).or_greater();
    gravity: f64 = 500.0, range(-2000.0, 2000.0, 10.0).or_greater().suffix("px/s²");
    bounce: f64 = 0.4, range(0.0, 0.9, 0.01);
    texture: TextureSlot = None, hint(RESOURCE_TYPE, "Texture2D");
    texture_frames: i64 = 1, range(1.0, 64.0, 1.0);
    anchored;
    const SHAPE_STREAK = 0;
    const SHAPE_SQUARE = 1;
    const SHAPE_DUST = 2;
    const SHAPE_CHIP = 3;
    const SHAPE_GLINT = 4;
    const SHAPE_PLUS = 5;
    const SHAPE_SPLINTER = 6;
    const SHAPE_DROP = 7;
    const SHAPE_SHARD = 8;
}

impl Kind for kind::Texture {
    type Content = Gd<Texture2D>;
}

impl ImpactSparks {
    fn spark_shape(&self) -> SparkShape {
        use SparkShape::*;
        field::chosen(self.shape, [Streak, Square, Dust, Chip, Glint, Plus, Splinter, Drop, Shard])
    }
}

impl Describe for ImpactSparks {
    fn formula(&self) -> Option<impl Effect> {
        Some(Sparks {
            count: self.count as u32,
            shape: self.spark_shape(),
            color: rgba(self.color),
            end_color: rgba(self.end_color),
            size: self.size as f32,
            speed: self.speed as f32,
            spread: self.spread as f32,
            direction: vec2(self.direction),
            reverse: self.reverse,
            drag: self.drag as f32,
            gravity: self.gravity as f32,
            bounce: self.bounce as f32,
            texture: self.texture.clone().map(handles::wrap),
            frames: self.texture_frames as u32,
        })
    }

    fn hides(&self, property: &str) -> bool {
        (property == "texture_frames" && self.texture.is_none())
            || (property == "bounce" && !self.spark_shape().is_debris())
    }
}
