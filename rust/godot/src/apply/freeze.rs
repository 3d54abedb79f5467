//! Stops single nodes, and keeps their bodies solid meanwhile.

use godot::classes::collision_object_2d::DisableMode;
use godot::classes::node::ProcessMode;
use godot::classes::{CanvasItem, CanvasLayer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::{id_of, node_of};
use crate::scene::parts::IGNORE_GROUP;
use crate::scene::running_mode;

type Key = (NodeId, &'static str);

/// A property that one or more freezes hold.
struct Hold {
    saved: Variant,
    /// What the node holds meanwhile. Anything else is the game's doing, and stays.
    held: Option<Variant>,
    freezes: u32,
}

#[derive(Default)]
pub struct Freezer {
    frozen: FxHashMap<NodeId, Vec<Key>>,
    /// What was wanted last. Instance ids differ between runs, and the order of thaws reaches the physics.
    order: Vec<NodeId>,
    holds: FxHashMap<Key, Hold>,
}

impl Freezer {
    pub fn is_idle(&self) -> bool {
        self.frozen.is_empty()
    }

    pub fn apply(&mut self, wanted: &[NodeId]) {
        if wanted.is_empty() && self.frozen.is_empty() {
            return;
        }
        let staying: FxHashSet<NodeId> = wanted.iter().copied().collect();
        let thawed: Vec<_> =
            self.order.iter().filter(|id| !staying.contains(id)).filter_map(|id| self.frozen.remove(id)).collect();
        wanted.clone_into(&mut self.order);
        // Backward, so that the process mode is back before a body's disable mode is.
        thawed.iter().flat_map(|keys| keys.iter().rev()).for_each(|&key| self.release(key));
        for &id in wanted {
            if !self.frozen.contains_key(&id)
                && let Some(node) = node_of::<Node>(id)
            {
                let mut keys = Vec::new();
                self.prepare(&node, &mut keys);
                keys.push(self.hold(id, "process_mode", Some(ProcessMode::DISABLED.ord())));
                self.frozen.insert(id, keys);
            }
        }
    }

    fn prepare(&mut self, node: &Gd<Node>, keys: &mut Vec<Key>) {
        let id = id_of(node);
        if node.is_class("RigidBody2D") || node.is_class("RigidBody3D") {
            keys.extend(["linear_velocity", "angular_velocity"].map(|name| self.hold(id, name, None)));
            keys.push(self.hold(id, "disable_mode", Some(DisableMode::MAKE_STATIC.ord())));
        } else if node.is_class("CollisionObject2D") || node.is_class("CollisionObject3D") {
            keys.push(self.hold(id, "disable_mode", Some(DisableMode::KEEP_ACTIVE.ord())));
        }
        // A script's `_set` may free any of them.
        let children = node_of::<Node>(id).map(|node| node.get_children()).unwrap_or_default();
        let children: Vec<NodeId> = children.iter_shared().map(|child| id_of(&child)).collect();
        for child in children.into_iter().filter_map(node_of::<Node>) {
            // A child that is frozen itself may thaw first, and then inherits this freeze.
            if child.get_process_mode() != ProcessMode::INHERIT && !self.frozen.contains_key(&id_of(&child)) {
                continue;
            }
            if !is_skipped(&child) {
                self.prepare(&child, keys);
            } else if node.is_inside_tree() && node.can_process() {
                keys.push(self.hold(id_of(&child), "process_mode", Some(running_mode(Some(node.clone())).ord())));
            }
        }
    }

    fn hold(&mut self, id: NodeId, property: &'static str, value: Option<i32>) -> Key {
        if let Some(mut node) = node_of::<Node>(id) {
            let fresh = || Hold { saved: node.get(property), held: None, freezes: 0 };
            let hold = self.holds.entry((id, property)).or_insert_with(fresh);
            hold.freezes += 1;
            hold.held = value.map(|value| value.to_variant());
            hold.held.iter().for_each(|value| node.set(property, value));
        }
        (id, property)
    }

    fn release(&mut self, key: Key) {
        let Some(hold) = self.holds.get_mut(&key) else { return };
        hold.freezes -= 1;
        if hold.freezes == 0
            && let Some(Hold { saved, held, .. }) = self.holds.remove(&key)
            && let Some(mut node) = node_of::<Node>(key.0)
        {
            let present = node.get(key.1);
            // A velocity is zeroed by the freeze, or else the game has set it.
            let untouched = held.map_or(!present.booleanize(), |held| held == present);
            node.set(key.1, if untouched { &saved } else { &present });
        }
    }
}

fn is_skipped(node: &Gd<Node>) -> bool {
    node.is_in_group(IGNORE_GROUP)
        || match_class! { node.clone(),
            item @ CanvasItem => item.is_set_as_top_level(),
            _ @ CanvasLayer => true,
            _ => false,
        }
}
