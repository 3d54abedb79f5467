//! The nodes in the group `impact_protect`, which particles keep clear of.

use std::rc::Rc;

use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashSet;

use super::known::{Known, KnownItem, KnownNodes, KnownSpatial};
use super::textures::OpaqueRegions;
use super::{parts, parts_3d};
use crate::convert::id_of;
use crate::report::warn;

const GROUP: &str = "impact_protect";

/// How many nodes can be protected at once. `particle.gdshaderinc` has the same number.
pub const MAX_PROTECTED: usize = 8;

/// The visible protected nodes, each with its visible bounds in its own space.
#[derive(Default)]
pub struct Protected {
    pub items: Vec<(Rc<KnownItem>, Rect2)>,
    pub spatials: Vec<(Rc<KnownSpatial>, Aabb)>,
}

impl Protected {
    /// Reads the group, and fills `targets` with the nodes on which a hit counts as a hit on a protected node: the
    /// members, their parts and their parents. A game may protect a body and hit its sprite, or the reverse.
    pub fn read(
        &mut self,
        tree: &Gd<SceneTree>,
        known: &mut KnownNodes,
        visible: &mut OpaqueRegions,
        targets: &mut FxHashSet<NodeId>,
    ) {
        self.items.clear();
        self.spatials.clear();
        targets.clear();
        for node in tree.get_nodes_in_group(GROUP).iter_shared() {
            let Some(member) = known.get(id_of(&node)).cloned() else {
                warn!("a {} can't be protected. Put a CanvasItem or a Node3D in the group {GROUP}.", node.get_class());
                continue;
            };
            targets.extend(node.get_parent().iter().chain([&node]).map(id_of));
            if !member.is_visible() {
                continue;
            }
            if self.items.len() + self.spatials.len() == MAX_PROTECTED {
                warn!(
                    "only the first {MAX_PROTECTED} nodes in the group {GROUP} are kept clear. Put only heroes in it."
                );
            } else if !self.add(member, known, visible, targets) {
                let name = node.get_name();
                warn!(
                    "{name} is in the group {GROUP}, but has no size. Give it a sprite, a mesh or a collision shape."
                );
            }
        }
    }

    /// Stores `member` with its bounds, and adds its parts to `targets`.
    /// Returns false for a member with no size, which is not stored.
    fn add(
        &mut self,
        member: Known,
        known: &mut KnownNodes,
        visible: &mut OpaqueRegions,
        targets: &mut FxHashSet<NodeId>,
    ) -> bool {
        match member {
            Known::Item(member) => {
                let mut parts = Vec::new();
                parts::collect(&member.item, &mut parts);
                targets.extend(parts.iter().map(|part| id_of(&part.item)));
                let bounds = parts::visible_bounds(&member.item, &parts, visible);
                self.items.extend(bounds.has_area().then_some((member, bounds)));
                bounds.has_area()
            }
            Known::Spatial(member) => {
                let mut parts = Vec::new();
                parts_3d::collect(&member, false, known, &mut parts);
                targets.extend(parts.iter().map(|part| part.known.id));
                let bounds = parts_3d::visible_bounds(member.spatial.get_global_transform(), &parts, visible);
                self.spatials.extend(bounds.has_surface().then_some((member, bounds)));
                bounds.has_surface()
            }
            Known::Window(_) => false,
        }
    }
}
