//! What is laid over one node.

use glam::{Mat2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::Tint;
use crate::Rgba;
use crate::ids::{NodeId, PlayId};

/// Overlapping effects add up to at most this many times the strongest of them.
const PILE_UP: f32 = 1.25;

/// The logarithm of the furthest that anything is scaled.
const MAX_LOG_SCALE: f32 = 1.6;

/// A sum of squashes, as logarithms so that they add: two terms that keep the area, and an even one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stretch {
    sum: Vec3,
    strongest: f32,
}

impl Stretch {
    /// Shortens by the factor e^`amount` along the unit vector `axis`, and widens across it.
    pub fn squash(&mut self, axis: Vec2, amount: f32) {
        let doubled_angle = Vec2::new(axis.x * axis.x - axis.y * axis.y, 2.0 * axis.x * axis.y);
        self.add((doubled_angle * -amount).extend(0.0), amount);
    }

    /// Grows evenly by the factor e^`amount`.
    pub fn grow(&mut self, amount: f32) {
        self.add(Vec3::Z * amount, amount);
    }

    /// Scales each axis by a factor above 0.
    pub fn scale(&mut self, factor: Vec2) {
        let log = factor.max(Vec2::splat(1e-3)).map(libm::logf);
        let term = Vec3::new(log.x - log.y, 0.0, log.x + log.y) / 2.0;
        self.add(term, term.length());
    }

    fn add(&mut self, term: Vec3, amount: f32) {
        self.sum += term;
        self.strongest = self.strongest.max(amount.abs());
    }

    pub fn is_none(&self) -> bool {
        self.sum == Vec3::ZERO
    }

    pub fn matrix(&self) -> Mat2 {
        if self.is_none() {
            return Mat2::IDENTITY;
        }
        let sum = self.sum.clamp_length_max((self.strongest * PILE_UP).min(MAX_LOG_SCALE));
        let size = sum.truncate().length();
        let way = sum.truncate().normalize_or_zero();
        let (up, even) = (libm::expf(size), libm::expf(sum.z));
        let (cosh, sinh) = ((up + 1.0 / up) / 2.0, (up - 1.0 / up) / 2.0);
        let (along, shear) = (sinh * way.x, sinh * way.y);
        Mat2::from_cols_array(&[cosh + along, shear, shear, cosh - along]) * even
    }
}

/// Asks for a fading copy of the node as it is drawn now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Afterimage {
    pub play: PlayId,
    pub color: Rgba,
    pub solid: f32,
    pub lifetime: f32,
    pub clock: crate::time::Clock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeTotals {
    offset: Vec2,
    furthest: f32,
    turn: f32,
    widest: f32,
    /// Along the node's own axes.
    pub own_stretch: Stretch,
    /// Along the world's axes.
    pub world_stretch: Stretch,
    /// Whether it scales about its feet, not its centre.
    pub on_feet: bool,
    pub flash: Tint,
    /// How transparent it is now, from 0 to 1.
    pub hidden: f32,
    /// What stands in for `hidden` where flicker is unsafe.
    pub hidden_steadily: f32,
    pub afterimage: Option<Afterimage>,
}

impl NodeTotals {
    /// Moves the picture, in pixels before the world scale.
    pub fn shift(&mut self, offset: Vec2) {
        self.offset += offset;
        self.furthest = self.furthest.max(offset.length());
    }

    pub fn offset(&self) -> Vec2 {
        self.offset.clamp_length_max(self.furthest * PILE_UP)
    }

    pub fn rotate(&mut self, radians: f32) {
        self.turn += radians;
        self.widest = self.widest.max(radians.abs());
    }

    pub fn rotation(&self) -> f32 {
        self.turn.min(self.widest * PILE_UP).max(-self.widest * PILE_UP)
    }

    pub fn moves(&self) -> bool {
        self.offset != Vec2::ZERO || self.turn != 0.0 || !self.own_stretch.is_none() || !self.world_stretch.is_none()
    }

    pub fn is_visible(&self) -> bool {
        self.moves() || self.flash.amount() > 0.0 || self.hidden > 0.0
    }

    pub fn hide(&mut self, now: f32, steadily: f32) {
        self.hidden = self.hidden.max(now.min(1.0));
        self.hidden_steadily = self.hidden_steadily.max(steadily.min(1.0));
    }
}

/// The totals of every node that has any, in the order of first mention.
#[derive(Default)]
pub struct NodeTable {
    index: FxHashMap<NodeId, usize>,
    rows: Vec<(NodeId, NodeTotals)>,
}

impl NodeTable {
    pub fn entry(&mut self, node: NodeId) -> &mut NodeTotals {
        let index = *self.index.entry(node).or_insert_with(|| {
            self.rows.push((node, NodeTotals::default()));
            self.rows.len() - 1
        });
        &mut self.rows[index].1
    }

    pub fn get(&self, node: NodeId) -> Option<&NodeTotals> {
        self.index.get(&node).map(|&index| &self.rows[index].1)
    }

    pub fn rows(&self) -> &[(NodeId, NodeTotals)] {
        &self.rows
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [(NodeId, NodeTotals)] {
        &mut self.rows
    }

    pub(super) fn clear(&mut self) {
        self.index.clear();
        self.rows.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_squash_shortens_its_axis_and_keeps_the_area() {
        let (mut stretch, axis) = (Stretch::default(), Vec2::new(0.6, 0.8));
        stretch.squash(axis, 2.0_f32.ln());
        assert!((stretch.matrix() * axis).abs_diff_eq(axis / 2.0, 1e-5));
        assert!((stretch.matrix().determinant() - 1.0).abs() < 1e-5);
    }

    #[test]
    fn one_scale_comes_back_as_given() {
        let mut stretch = Stretch::default();
        stretch.scale(Vec2::new(2.0, 0.75));
        assert!(stretch.matrix().abs_diff_eq(Mat2::from_diagonal(Vec2::new(2.0, 0.75)), 1e-5));
    }

    #[test]
    fn a_thousand_overlaps_stay_near_the_strongest() {
        let mut totals = NodeTotals::default();
        for _ in 0..1000 {
            totals.own_stretch.squash(Vec2::Y, 0.3);
            totals.shift(Vec2::X * 8.0);
        }
        assert!(totals.own_stretch.matrix().x_axis.x < 1.46);
        assert_eq!(totals.offset(), Vec2::X * 10.0);
    }
}
