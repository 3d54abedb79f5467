//! A container places its children after the game's `_process`. A play on one of them follows it there.

use godot::prelude::*;
use impact_core::glam::Vec3;
use impact_core::ids::{NodeId, PlayId};
use rustc_hash::FxHashMap;

use super::anchor::Anchor;
use crate::convert::{id_of, vec3};
use crate::scene::known::Known;
use crate::scene::parts::ancestry;

/// The plays of this frame, each with its target, that one's parent, and where it was.
#[derive(Default)]
pub struct PlacedLater(Vec<(PlayId, Known, Option<NodeId>, Vector3)>);

impl PlacedLater {
    pub fn note(&mut self, play: PlayId, target: &Anchor) {
        if let Some((node, item)) =
            target.node.as_ref().zip(target.item()).filter(|(_, item)| item.item.is_instance_valid())
            && ancestry(&item.item).skip(1).any(|above| above.is_class("Container"))
        {
            self.0.push((play, node.clone(), parent_of(node), target.point.in_3d()));
        }
    }

    /// How far each play's target has been moved since its call, for those that have.
    pub fn take_moves(&mut self) -> FxHashMap<PlayId, Vec3> {
        let moved = |(play, node, parent, then): (PlayId, Known, _, Vector3)| {
            let now = Anchor::of_node(&node)?.point.in_3d();
            (now != then && now.is_finite() && parent_of(&node) == parent).then_some((play, vec3(now - then)))
        };
        self.0.drain(..).filter_map(moved).collect()
    }
}

fn parent_of(node: &Known) -> Option<NodeId> {
    node.node().get_parent().map(|parent| id_of(&parent))
}
