//! A sum of poses on one node.

use glam::Vec3;

/// The scale is kept this far from 0, because a transform with a scale of 0 has no inverse.
const SMALLEST_SCALE: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoseTotals {
    /// Along the world's axes, in a recipe's pixels.
    pub offset: Vec3,
    /// A rotation vector: its direction is the axis, and its length is the angle in radians.
    pub turn: Vec3,
    /// Along the node's own axes.
    pub scale: Vec3,
    /// A point on the canvas or in the world, and the fraction of the way to that point at which the node is drawn.
    pub toward: (Vec3, f32),
    /// How far the node is drawn in front of its neighbours, from 0 (its own z-index) to 1.
    pub in_front: f32,
}

impl Default for PoseTotals {
    fn default() -> Self {
        Self { offset: Vec3::ZERO, turn: Vec3::ZERO, scale: Vec3::ONE, toward: (Vec3::ZERO, 0.0), in_front: 0.0 }
    }
}

impl PoseTotals {
    pub fn safe_scale(&self) -> Vec3 {
        self.scale.abs().clamp(Vec3::splat(SMALLEST_SCALE), Vec3::splat(1e3)).copysign(self.scale)
    }

    /// How far the picture of a node whose middle is at `center` moves.
    pub fn shift(&self, center: Vec3, recipe_pixel: f32) -> Vec3 {
        self.offset * recipe_pixel + (self.toward.0 - center) * self.toward.1
    }

    /// Scales the effect down to `fraction` of its size.
    pub(super) fn lessen(&mut self, fraction: f32) {
        (self.offset, self.turn, self.scale) =
            (self.offset * fraction, self.turn * fraction, Vec3::ONE.lerp(self.scale, fraction));
        self.toward.1 *= fraction;
    }
}
