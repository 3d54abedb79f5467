//! Changes the game's properties for the draw alone.
//!
//! They are written after the frame's last tween, and put back when the frame has been drawn. So the game's processing,
//! timers and tweens never read them. A write in `frame_pre_draw` would be too late for a node that redraws itself.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Material;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use impact_core::effects::game::PropertyChange;
use impact_core::ids::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::{id_of, node_of, object_in};
use crate::effects::game::property::Change;
use crate::request::Request;

/// Those of a Node3D that reach the picture only after its transform has been handed on.
const OF_TRANSFORM: [&str; 6] = ["position", "rotation", "scale", "transform", "basis", "quaternion"];

struct Written {
    object: NodeId,
    path: NodePath,
    own: Variant,
    changed: Variant,
}

/// A copy of a material that others may share.
#[derive(Clone)]
struct PrivateMaterial {
    original: NodeId,
    copy: Gd<Material>,
    properties: Rc<[StringName]>,
    is_in_use: bool,
}

/// A setter may run the game's code, so nothing is borrowed during one.
#[derive(Default)]
pub struct Properties {
    wanted: RefCell<Vec<PropertyChange>>,
    written: RefCell<Vec<Written>>,
    is_written: Cell<bool>,
    /// By node and property.
    materials: RefCell<FxHashMap<(NodeId, StringName), PrivateMaterial>>,
}

impl Properties {
    /// Returns whether there is anything to write on this frame.
    pub fn ask(&self, wanted: Vec<PropertyChange>) -> bool {
        self.restore();
        if wanted.is_empty() {
            self.materials.take();
        }
        self.wanted.replace(wanted);
        !self.wanted.borrow().is_empty()
    }

    pub fn write(&self) {
        if self.wanted.borrow().is_empty() || self.is_written.replace(true) {
            return;
        }
        self.materials.borrow_mut().retain(|_, material| std::mem::take(&mut material.is_in_use));
        let wanted = strongest(self.wanted.borrow().clone());
        for change in &wanted {
            if let Err(fault) = self.write_one(change) {
                Request::report(&change.request, "ImpactProperty", &fault);
            }
        }
    }

    fn write_one(&self, wanted: &PropertyChange) -> Result<(), String> {
        let (Some(change), target) =
            (wanted.property.downcast_ref::<Change>(), wanted.target.and_then(node_of::<Node>))
        else {
            return Ok(());
        };
        let Some((node, found, changed)) = change.find(target.as_ref(), wanted.amount.into())? else { return Ok(()) };
        match found.material {
            Some((slot, material)) => {
                let (mut private, is_new) = self.private(id_of(&node), &slot, material);
                unshare_along(private.clone().upcast(), &found.path);
                private.set_indexed(&found.path, &changed);
                if is_new {
                    let own = node.get(&slot);
                    self.set(node, NodePath::from(&GString::from(&slot)), own, &private.to_variant());
                }
            }
            None => self.set(node, found.path, found.value, &changed),
        }
        Ok(())
    }

    fn set(&self, node: Gd<Node>, path: NodePath, own: Variant, changed: &Variant) {
        let object = id_of(&node);
        set(node, &path, changed);
        // The setter may have clamped it, or freed the node.
        let changed = node_of::<Node>(object).map(|node| node.get_indexed(&path)).unwrap_or_default();
        self.written.borrow_mut().push(Written { object, path, own, changed });
    }

    /// The node's copy of `material`, with the values that that has now. Also whether the node doesn't have it yet.
    fn private(&self, node: NodeId, slot: &StringName, material: Gd<Material>) -> (Gd<Material>, bool) {
        let (key, original) = ((node, slot.clone()), id_of(&material));
        let kept = self.materials.borrow().get(&key).cloned();
        if kept.as_ref().is_some_and(|kept| kept.copy == material) {
            return (material, false);
        }
        let mut private =
            kept.filter(|kept| kept.original == original).unwrap_or_else(|| PrivateMaterial::of(&material));
        for name in private.properties.iter() {
            let value = material.get(name);
            if private.copy.get(name) != value {
                private.copy.set(name, &value);
            }
        }
        self.materials.borrow_mut().insert(key, PrivateMaterial { is_in_use: true, ..private.clone() });
        (private.copy, true)
    }

    /// What the game has written meanwhile stands.
    pub fn restore(&self) {
        if !self.is_written.replace(false) {
            return;
        }
        for Written { object, path, own, changed } in self.written.take().into_iter().rev() {
            if let Some(node) = node_of::<Node>(object).filter(|node| node.get_indexed(&path) == changed) {
                set(node, &path, &own);
            }
        }
    }
}

impl PrivateMaterial {
    fn of(material: &Gd<Material>) -> Self {
        let stored = |info: VarDictionary| {
            let usage = info.get("usage")?.try_to::<i64>().ok()? as u64;
            let name = info.get("name")?.try_to_relaxed::<StringName>().ok()?;
            (usage & PropertyUsageFlags::STORAGE.ord() != 0 || name.begins_with("shader_parameter/")).then_some(name)
        };
        let properties = material.get_property_list().iter_shared().filter_map(stored).collect();
        Self { original: id_of(material), copy: material.duplicate_resource(), properties, is_in_use: true }
    }
}

/// Many targets may name one node, such as the level's light. An effect changes that once, by its strongest play.
fn strongest(mut changes: Vec<PropertyChange>) -> Vec<PropertyChange> {
    changes.sort_by(|a, b| a.key.cmp(&b.key).then(b.amount.abs().total_cmp(&a.amount.abs())));
    let mut seen = FxHashSet::default();
    changes.retain(|one| {
        let target = one.target.and_then(node_of::<Node>);
        let node = one.property.downcast_ref::<Change>().and_then(|change| change.node(target.as_ref()));
        node.is_none_or(|node| seen.insert((one.key, id_of(&node))))
    });
    changes
}

/// Gives `owner` its own copy of each resource that `path` leads through, such as a `next_pass`.
fn unshare_along(mut owner: Gd<Resource>, path: &NodePath) {
    for name in path.to_string().split(':') {
        let Some(shared) = object_in::<Resource>(&owner.get(name)) else { return };
        let copy = shared.duplicate_resource();
        owner.set(name, &copy.to_variant());
        owner = copy;
    }
}

fn set(mut node: Gd<Node>, path: &NodePath, value: &Variant) {
    let is_transform = node.is_class("Node3D")
        && OF_TRANSFORM.iter().any(|name| path.to_string().trim_start_matches("global_").starts_with(name));
    node.set_indexed(path, value);
    if is_transform && node.is_instance_valid() && node.is_inside_tree() {
        node.propagate_call("force_update_transform");
    }
}
