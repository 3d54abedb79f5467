//! Styles: how plays are drawn and heard. A style may leave any part unset, and a stack of styles merges into one.

mod paint;
mod palette;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use paint::{Paint, Styled};
pub use palette::{MAX_COLORS, Palette, colors_of_image, commonest_colors};

use crate::Rgba;
use crate::brush::{Brush, Drawing};
use crate::handle::{Handle, kind};
use crate::kinds::{MarkKind, ShapeKind, SparkShape};
use crate::roles::{ROLES, Role, pale};
use crate::takes::Takes;

#[derive(Clone, Default)]
pub struct Style {
    pub drawing: Option<Drawing>,
    /// A factor on the size of all particles and numbers.
    pub size: Option<f32>,
    /// The side of one of the game's pixels, in canvas units.
    pub pixel_size: Option<f32>,
    /// The palette, and the id of the texture that holds its [`Palette::table`].
    pub palette: Option<(Rc<Palette>, u64)>,
    pub font: Option<Handle<kind::Font>>,
    /// By [`Role`].
    pub colors: [Option<Rgba>; ROLES],
    pub debris: Option<SparkShape>,
    pub mark: Option<MarkKind>,
    /// What is drawn in place of a flame.
    pub status: Option<ShapeKind>,
    /// Replacements for sounds, by [`Takes::name`].
    pub sounds: FxHashMap<Rc<str>, Rc<Takes>>,
    /// The binding's record of the styles that were merged into this one.
    pub stack: Option<Handle<kind::Stack>>,
}

impl Style {
    /// Takes over all that `later` sets.
    pub fn cover_with(&mut self, later: &Self) {
        // An accent is chosen to go with its own style's main colour, so a new main colour drops it.
        if later.colors[Role::Main as usize].is_some() {
            self.colors[Role::Accent as usize] = None;
        }
        *self = Self {
            drawing: later.drawing.or(self.drawing),
            size: later.size.or(self.size),
            pixel_size: later.pixel_size.or(self.pixel_size),
            palette: later.palette.clone().or(self.palette.take()),
            font: later.font.clone().or(self.font.take()),
            colors: std::array::from_fn(|role| later.colors[role].or(self.colors[role])),
            debris: later.debris.or(self.debris),
            mark: later.mark.or(self.mark),
            status: later.status.or(self.status),
            sounds: self.sounds.drain().chain(later.sounds.clone()).collect(),
            stack: None,
        };
    }

    /// Takes back the debris of the target's style. Debris is made of what was hit, whatever the blow is made of.
    pub fn keep_debris_of(&mut self, target: &Self) {
        let role = Role::Debris as usize;
        if target.debris.is_some() || target.colors[role].is_some() {
            (self.debris, self.colors[role]) = (target.debris, target.colors[role]);
        }
    }

    /// The brush. Its grid is 0 where the style leaves the size of a pixel to be found.
    pub fn brush(&self) -> Brush {
        let drawing = self.drawing.unwrap_or_default();
        let grid = self.pixel_size.filter(|_| drawing == Drawing::Pixel).unwrap_or(0.0);
        Brush { drawing, grid, palette: self.palette.as_ref().map_or(0, |(_, table)| *table) }
    }

    /// The colour that the style gives `role`, if any.
    pub fn color(&self, role: Role) -> Option<Rgba> {
        let from_main = || self.colors[Role::Main as usize].filter(|_| role == Role::Accent).map(pale);
        self.colors[role as usize].or_else(from_main)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn material(debris: SparkShape, role: Role, color: Rgba) -> Style {
        let mut style = Style { debris: Some(debris), ..Style::default() };
        style.colors[role as usize] = Some(color);
        style
    }

    #[test]
    fn the_later_style_wins_where_it_is_set_apart_from_the_targets_debris() {
        let wood = material(SparkShape::Splinter, Role::Accent, Rgba::Y);
        let mut merged = Style { drawing: Some(Drawing::Ink), ..Style::default() };
        merged.cover_with(&wood);
        merged.cover_with(&material(SparkShape::Chip, Role::Main, Rgba::X));
        assert_eq!((merged.drawing, merged.debris), (Some(Drawing::Ink), Some(SparkShape::Chip)));
        assert_eq!([Role::Accent, Role::Heal].map(|role| merged.color(role)), [Some(pale(Rgba::X)), None]);
        merged.keep_debris_of(&wood);
        assert_eq!(merged.debris, Some(SparkShape::Splinter));
    }
}
