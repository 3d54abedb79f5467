//! A container places its children after the game's `_process`. A play on such a child moves to the child's new place.

use godot::prelude::*;
use impact_core::glam::Vec3;
use impact_core::ids::{NodeId, PlayId};
use rustc_hash::FxHashMap;

use super::endpoint::Endpoint;
use crate::convert::{id_of, vec3};
use crate::scene::known::Known;
use crate::scene::parts::ancestry;

/// This frame's plays on Controls in containers. Each has its target, and the target's parent and old position.
#[derive(Default)]
pub struct PlacedLater(Vec<(PlayId, Known, Option<NodeId>, Vector3)>);

impl PlacedLater {
    pub fn note(&mut self, play: PlayId, target: &Endpoint) {
        if let Some((node, item)) =
            target.node.as_ref().zip(target.item()).filter(|(_, item)| item.item.is_instance_valid())
            && ancestry(&item.item).skip(1).any(|above| above.is_class("Container"))
        {
            self.0.push((play, node.clone(), parent_of(node), target.point.in_3d()));
        }
    }

    /// How far each play's target has moved since the call. Leaves out targets that haven't moved or have a new parent.
    pub fn take_moves(&mut self) -> FxHashMap<PlayId, Vec3> {
        let moved = |(play, node, parent, then): (PlayId, Known, _, Vector3)| {
            let now = Endpoint::of_node(&node)?.point.in_3d();
            (now != then && now.is_finite() && parent_of(&node) == parent).then_some((play, vec3(now - then)))
        };
        self.0.drain(..).filter_map(moved).collect()
    }
}

fn parent_of(node: &Known) -> Option<NodeId> {
    node.node().get_parent().map(|parent| id_of(&parent))
}
