//! The totals of one target node: its motion, flash and transparency.

use glam::Vec3;

use super::pose::PoseTotals;
use super::stretch::{PILE_UP, Stretch};
use super::view::Tint;
use crate::Rgba;
use crate::hit::{Hit, RECIPE_HEIGHT};
use crate::ids::{NodeId, PlayId};
use crate::node_map::NodeMap;

/// Asks for a fading copy of the node as it is drawn now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Afterimage {
    pub target: NodeId,
    pub is_3d: bool,
    /// As in [`NodeTotals`].
    pub grid: f32,
    pub play: PlayId,
    pub color: Rgba,
    pub solid: f32,
    pub lifetime: f32,
    pub clock: crate::time::Clock,
    /// The fraction of the view that the copy covers, times its opacity. The flash guard fills this in.
    pub cover: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeTotals {
    pub is_3d: bool,
    /// For the pixel drawing, the side of one of the game's pixels in canvas units. Otherwise 0.
    pub grid: f32,
    offset: Vec3,
    /// The length of the longest single offset. The sum is limited to `PILE_UP` times this.
    furthest: f32,
    turn: Vec3,
    /// The angle of the widest single turn. The sum is limited to `PILE_UP` times this.
    widest: f32,
    /// Along the node's own axes.
    pub own_stretch: Stretch,
    /// Along the world's axes.
    pub world_stretch: Stretch,
    /// Whether the node scales about its feet, not its centre.
    pub on_feet: bool,
    pub pose: Option<PoseTotals>,
    /// The flash. Once the totals are settled, it includes `tint`.
    pub flash: Tint,
    /// The tint of poses, which `merge_tints` puts under the flash.
    pub(crate) tint: Tint,
    /// How transparent the node is now, from 0 to 1.
    pub hidden: f32,
    /// A transparency with no flicker. The flash guard uses it in place of `hidden` when blinking is unsafe.
    pub hidden_steadily: f32,
    /// Whether to hide the node on this frame, in a renderer that can't draw it transparent.
    pub blinks_off: bool,
    /// Whether `Totals::burns` and `Totals::outlines` have an entry for the node.
    pub is_burning: bool,
    pub is_outlined: bool,
}

impl NodeTotals {
    /// Moves the picture along the world's axes, in a recipe's pixels.
    pub fn shift(&mut self, offset: Vec3) {
        self.offset += offset;
        self.furthest = self.furthest.max(offset.length());
    }

    pub fn offset(&self) -> Vec3 {
        self.offset.clamp_length_max(self.furthest * PILE_UP)
    }

    /// Turns the picture about the direction of `turn`, by its length in radians. In 2D that direction is z.
    pub fn rotate(&mut self, turn: Vec3) {
        self.turn += turn;
        self.widest = self.widest.max(turn.length());
    }

    pub fn rotation(&self) -> Vec3 {
        self.turn.clamp_length_max(self.widest * PILE_UP)
    }

    pub fn moves(&self) -> bool {
        !self.own_stretch.is_none() || self.moves_in_world() || self.pose.is_some()
    }

    /// Whether the node is scaled or turned, and not only moved.
    pub fn is_bent(&self) -> bool {
        let is_posed = self.pose.is_some_and(|pose| pose.scale != Vec3::ONE || pose.turn != Vec3::ZERO);
        is_posed || self.widest > 0.0 || !self.own_stretch.is_none() || !self.world_stretch.is_none()
    }

    /// Whether the node has an offset, a turn or a stretch along the world's axes. A pose doesn't count.
    pub fn moves_in_world(&self) -> bool {
        self.furthest > 0.0 || self.widest > 0.0 || !self.world_stretch.is_none()
    }

    /// Estimates the fraction of the view that the node's motion changes, if the node covers the fraction `area`.
    ///
    /// Small things that move in a crowd leave the view as bright as it was, so only their growth counts.
    #[inline]
    pub(crate) fn swept_area(&self, area: f32, is_large: bool) -> f32 {
        if !is_large && self.own_stretch.keeps_size() && self.pose.is_none() {
            return 0.0;
        }
        let ((growth, own), (_, world)) = (self.own_stretch.change(), self.world_stretch.change());
        let posed = self.pose.map_or(0.0, |pose| (pose.scale.x * pose.scale.y - 1.0).abs());
        let moved = || {
            let pose = self.pose.unwrap_or_default();
            let (turned, shifted) = (self.widest + pose.turn.length(), self.furthest + pose.offset.length());
            (area * (own + world + turned / 2.0 + pose.toward.1.abs()) + area.sqrt() * shifted / RECIPE_HEIGHT).min(4.0)
        };
        area * (growth + posed) + if is_large { moved() } else { 0.0 }
    }

    /// Scales the node's motion down to `fraction` of its size.
    pub(crate) fn lessen_motion(&mut self, fraction: f32) {
        (self.offset, self.furthest) = (self.offset * fraction, self.furthest * fraction);
        (self.turn, self.widest) = (self.turn * fraction, self.widest * fraction);
        self.own_stretch.lessen(fraction);
        self.world_stretch.lessen(fraction);
        self.pose.iter_mut().for_each(|pose| pose.lessen(fraction));
    }

    /// Whether these totals change how the node is drawn.
    pub fn is_visible(&self) -> bool {
        self.moves() || self.flash.amount() > 0.0 || self.hidden > 0.0 || self.is_burning || self.is_outlined
    }

    pub fn hide(&mut self, now: f32, steadily: f32) {
        self.hidden = self.hidden.max(now.min(1.0));
        self.hidden_steadily = self.hidden_steadily.max(steadily.min(1.0));
    }
}

/// The totals of every node that has any, in the order in which effects first added to them.
#[derive(Default)]
pub struct NodeTable(NodeMap<NodeTotals>);

impl NodeTable {
    #[inline(always)]
    pub(crate) fn of_target(&mut self, hit: &Hit) -> &mut NodeTotals {
        let totals = self.0.get_or_insert_with(hit.target.unwrap_or(NodeId(0)), NodeTotals::default);
        (totals.is_3d, totals.grid) = (hit.is_3d(), hit.styled.brush.grid);
        totals
    }

    pub fn get(&self, node: NodeId) -> Option<&NodeTotals> {
        self.0.get(node)
    }

    pub fn rows(&self) -> &[(NodeId, NodeTotals)] {
        self.0.entries()
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [(NodeId, NodeTotals)] {
        self.0.entries_mut()
    }

    /// Lays each node's flash over its tint.
    pub(crate) fn merge_tints(&mut self) {
        for (_, node) in self.rows_mut().iter_mut().filter(|(_, node)| node.tint.amount() > 0.0) {
            let (over, under) = (node.flash.color(), std::mem::take(&mut node.tint).color());
            let amount = over.w + under.w * (1.0 - over.w);
            node.flash.set(under.lerp(over, over.w / amount).with_w(amount));
        }
    }

    pub(crate) fn clear_row(&mut self, node: NodeId) {
        if let Some(totals) = self.0.get_mut(node) {
            *totals = NodeTotals { is_3d: totals.is_3d, grid: totals.grid, ..NodeTotals::default() };
        }
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thousand_overlaps_stay_near_the_strongest() {
        let mut totals = NodeTotals::default();
        for _ in 0..1000 {
            totals.own_stretch.squash(Vec3::Y, 0.3);
            totals.shift(Vec3::X * 8.0);
        }
        assert!(totals.own_stretch.matrix().x_axis.x < 1.46);
        assert_eq!(totals.offset(), Vec3::X * 10.0);
    }
}
