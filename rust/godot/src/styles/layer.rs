//! One style as plain data.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{AudioStream, ImageTexture};
use godot::prelude::*;
use impact_core::brush::Drawing;
use impact_core::effect::Spec;
use impact_core::kinds::{MarkKind, ShapeKind, SparkShape};
use impact_core::style::Style;
use impact_core::takes::Takes;

use super::palettes::Palettes;
use super::style::ImpactStyle;
use crate::convert::{object_in, rgba};
use crate::effects::output::takes::{takes_in, takes_of};
use crate::handles;
use crate::recipes::{Compiled, CompiledEffect, compile_list};
use crate::report::{describe, warn};

/// A style's effects at one strength, each with the effect that it is made from.
pub type Scaled = Rc<[(Rc<CompiledEffect>, Rc<Spec>)]>;

/// How many strengths a style keeps its effects at.
const KEPT_STRENGTHS: usize = 16;

pub struct Layer {
    /// The name of the style's file, or "unsaved".
    pub name: String,
    pub(super) values: Style,
    pub effects: Compiled,
    pub(super) has_bad_palette: bool,
    scaled: RefCell<Vec<(f32, Scaled)>>,
    _palette_texture: Option<Gd<ImageTexture>>,
}

impl Layer {
    pub(super) fn of(resource: &Gd<ImpactStyle>, palettes: &mut Palettes) -> Self {
        let path = resource.get_path();
        let name = if path.is_empty() || resource.is_built_in() {
            "unsaved".into()
        } else {
            path.get_file().get_basename().to_string()
        };
        // Reading the palette and the effects may run scripts, so the style isn't bound meanwhile.
        let (palette, sounds, effects, revision) = {
            let own = resource.bind();
            (own.palette.clone(), own.sounds.clone(), own.effects.0.clone(), own.revision.clone())
        };
        let palette = (!crate::convert::is_null(&palette)).then(|| palettes.read(&palette)).transpose();
        let palette = palette.inspect_err(|fault| warn!("the palette of the style \"{name}\" {fault}."));
        let (has_bad_palette, palette) = (palette.is_err(), palette.ok().flatten());
        let sounds = sounds
            .iter_shared()
            .filter_map(|(sound, value)| Some((sound.to_string().into(), takes(&name, &sound, &value)?)));
        let values = Style {
            palette: palette.as_ref().map(|(palette, table)| (palette.clone(), table.get_rid().to_u64())),
            sounds: sounds.collect(),
            ..plain_values(resource)
        };
        let effects = compile_list(&resource.clone().upcast(), effects, revision);
        Self {
            name,
            values,
            effects,
            has_bad_palette,
            scaled: RefCell::default(),
            _palette_texture: palette.map(|(_, table)| table),
        }
    }

    /// The effects that the style adds to a hit, for a recipe with this `style_strength`.
    pub fn effects_at(&self, strength: f32) -> Scaled {
        let mut known = self.scaled.borrow_mut();
        if let Some((_, effects)) = known.iter().find(|(own, _)| *own == strength) {
            return effects.clone();
        }
        let scaled = |effect: &Rc<CompiledEffect>| Some((effect.clone(), effect.spec.as_ref()?.scaled(strength)));
        let effects: Scaled = self.effects.effects.iter().filter_map(scaled).collect();
        known.truncate(KEPT_STRENGTHS);
        known.insert(0, (strength, effects.clone()));
        effects
    }
}

/// The values that need no checking.
fn plain_values(resource: &Gd<ImpactStyle>) -> Style {
    let own = resource.bind();
    let colors = [
        Color::TRANSPARENT_BLACK,
        own.main_color,
        own.accent_color,
        own.smoke_color,
        own.debris_color,
        own.mark_color,
        own.hurt_color,
        own.heal_color,
        own.highlight_color,
        own.number_color,
    ];
    Style {
        drawing: chosen(own.drawing, &[Drawing::Clean, Drawing::Pixel, Drawing::Ink, Drawing::Neon, Drawing::Soft]),
        size: (own.size > 0.0).then_some(own.size as f32),
        pixel_size: (own.pixel_size > 0.0).then_some(own.pixel_size.max(1e-3) as f32),
        font: own.font.clone().map(handles::wrap),
        // A colour that is picked in the inspector keeps the alpha of 0 that it had, and must count all the same.
        colors: colors.map(|color| {
            (color != Color::TRANSPARENT_BLACK).then(|| rgba(color).with_w(if color.a > 0.0 { color.a } else { 1.0 }))
        }),
        debris: chosen(own.debris, &[SparkShape::Chip, SparkShape::Splinter, SparkShape::Drop, SparkShape::Shard]),
        mark: chosen(own.mark, &[MarkKind::Scorch, MarkKind::Splat, MarkKind::Crack, MarkKind::Hole]),
        status: chosen(own.status, &[ShapeKind::Flame, ShapeKind::Bubbles, ShapeKind::Crystals, ShapeKind::Arcs]),
        ..Style::default()
    }
}

/// The variant for a property whose first choice is "Unset".
fn chosen<T: Copy>(value: i64, variants: &[T]) -> Option<T> {
    variants.get(usize::try_from(value - 1).ok()?).copied()
}

/// Reads one value of the `sounds` of `style`: a stream, or an array of them.
fn takes(style: &str, sound: &Variant, value: &Variant) -> Option<Rc<Takes>> {
    let takes = match value.try_to::<AnyArray>() {
        Ok(list) => {
            let streams: Option<Vec<_>> =
                list.iter_shared().map(|item| Some((object_in::<AudioStream>(&item)?, 1.0))).collect();
            streams.and_then(takes_in).map(Rc::new)
        }
        Err(_) => object_in(value).as_ref().and_then(takes_of),
    };
    if takes.is_none() {
        warn!(
            "the sound \"{sound}\" of the style \"{style}\" is {}. Give it an AudioStream, or an array of them.",
            describe(value)
        );
    }
    takes
}
