use godot::classes::Texture2D;
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::world::shape::DrawShape;
use impact_core::particles::shapes::{Shape, ShapeKind};

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};
use crate::effects::field;
use crate::handles;
use crate::report::warn;

type TextureSlot = Option<Gd<Texture2D>>;

effect! {
    ImpactShape, "Shape", Family::Particles, max_per_frame = 0, eased(0.25, LINEAR, SLOWED);
    shape: i64 = 0, choices("Star", "Slash", "Cut", "Cone", "Blast", "Puff", "Flame", "Tracer", "Bolt", "Shield", "Bubbles", "Crystals", "Arcs");
    color: Color = Color::from_rgba(1.0, 0.62, 0.12, 1.0);
    colored;
    smoke_color: Color = Color::from_rgba(0.72, 0.7, 0.74, 1.0);
    size: f64 = 120.0, range(4.0, 600.0, 1.0).or_greater().suffix("px");
    angle: f64 = 0.0, range(-180.0, 180.0, 1.0).degrees();
    variation: f64 = 0.5, range(0.0, 1.0, 0.01);
    turn_to_blow: bool = true;
    needs_direction: bool = false;
    texture: TextureSlot = None, hint(RESOURCE_TYPE, "Texture2D");
    texture_frames: i64 = 1, range(1.0, 64.0, 1.0);
    recolor: bool = false;
    anchored;
    const SHAPE_STAR = 0;
    const SHAPE_SLASH = 1;
    const SHAPE_CUT = 2;
    const SHAPE_CONE = 3;
    const SHAPE_BLAST = 4;
    const SHAPE_PUFF = 5;
    const SHAPE_FLAME = 6;
    const SHAPE_TRACER = 7;
    const SHAPE_BOLT = 8;
    const SHAPE_SHIELD = 9;
    const SHAPE_BUBBLES = 10;
    const SHAPE_CRYSTALS = 11;
    const SHAPE_ARCS = 12;
}

impl Describe for ImpactShape {
    fn formula(&self) -> Option<impl Effect> {
        use ShapeKind::*;
        self.check(None).inspect_err(|fault| warn!("an ImpactShape is skipped: {fault}.")).ok()?;
        let shape = Shape {
            kind: field::chosen(
                self.shape,
                [Star, Slash, Cut, Cone, Blast, Puff, Flame, Tracer, Bolt, Shield, Bubbles, Crystals, Arcs],
            ),
            color: rgba(self.color),
            smoke_color: rgba(self.smoke_color),
            size: self.size as f32,
            angle: self.angle as f32,
            variation: self.variation as f32,
            texture: self.texture.clone().map(handles::wrap),
            frames: self.texture_frames as u32,
            recolor: self.recolor,
        };
        Some(DrawShape { shape, turns: self.turn_to_blow, needs_direction: self.needs_direction })
    }

    fn check(&self, _: Option<&Gd<Node>>) -> Result<(), String> {
        match self
            .texture
            .as_ref()
            .filter(|texture| !texture.is_class("ViewportTexture"))
            .map(|texture| texture.get_width())
        {
            Some(width) if i64::from(width) < self.texture_frames => Err(format!(
                "its texture is {width} pixels wide, too few for {} frames. Give it a picture, or clear the texture",
                self.texture_frames
            )),
            _ => Ok(()),
        }
    }

    fn hides(&self, property: &str) -> bool {
        match property {
            "texture_frames" | "recolor" => self.texture.is_none(),
            "smoke_color" => !matches!(self.shape, Self::SHAPE_BLAST | Self::SHAPE_PUFF),
            _ => false,
        }
    }
}
