//! The lens, the colour grade, the speed lines and the hurt arcs of one view.

use glam::{Vec2, Vec3};

use crate::Rgba;

/// How many arcs a view shows at once.
pub const MAX_ARCS: usize = 4;

/// An arc at the view's edge that points to an attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HurtArc {
    /// A unit vector on the screen.
    pub direction: Vec2,
    pub color: Rgba,
    /// The arc's thickness, where 1 is the usual one.
    pub size: f32,
}

/// Speed lines. They point at `center`, or run along `direction` if that isn't zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinesTotals {
    pub color: Rgba,
    /// How far the lines reach in from the edges, from 0 to 1.
    pub reach: f32,
    pub count: f32,
    pub center: Vec2,
    pub direction: Vec2,
    /// The seconds for which the lines have moved.
    pub time: f32,
}

/// A bulge and a blur around one point of the view. Lengths are in view heights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LensTotals {
    pub center: Vec2,
    pub radius: f32,
    pub bulge: f32,
    pub blur: f32,
}

impl LensTotals {
    pub fn size(&self) -> f32 {
        self.bulge.abs() + self.blur
    }
}

/// A colour grade. Each field is a difference from the unchanged picture, so 0 does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GradeTotals {
    pub saturation: f32,
    pub contrast: f32,
    pub tint: Vec3,
    pub two_tone: f32,
}

impl GradeTotals {
    /// Combines two grades. For each field, the stronger value wins.
    pub fn add(&mut self, other: Self) {
        let stronger = |own: f32, other: f32| if other.abs() > own.abs() { other } else { own };
        *self = Self {
            saturation: stronger(self.saturation, other.saturation),
            contrast: stronger(self.contrast, other.contrast),
            tint: Vec3::select(other.tint.abs().cmpgt(self.tint.abs()), other.tint, self.tint),
            two_tone: self.two_tone.max(other.two_tone),
        };
    }

    /// Scales the effect down to `fraction` of its size.
    pub fn lessen(&mut self, fraction: f32) {
        let Self { saturation, contrast, tint, two_tone } = *self;
        *self = Self {
            saturation: saturation * fraction,
            contrast: contrast * fraction,
            tint: tint * fraction,
            two_tone: two_tone * fraction,
        };
    }
}
