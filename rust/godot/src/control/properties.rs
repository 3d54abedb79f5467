//! Applies `ImpactProperty` effects, which change the game's properties only while a frame is drawn.
//!
//! Transforms and tints are passed to the drawing code, and never written. Other properties are written after the
//! frame's last tween, and restored when the frame has been drawn. So the game's processing, timers and tweens never
//! read them. A write in `frame_pre_draw` would be too late for a node that redraws itself.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{ClassDb, Control, Material};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use impact_core::ids::NodeId;
use impact_core::totals::PropertyChange;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::{id_of, node_of, object_in};
use crate::effects::game::drawn::Drawn;
use crate::effects::game::property::Change;
use crate::effects::game::property_rules::{self, CHANGES_LAYOUT};
use crate::handles;
use crate::request::Request;

/// A property that is changed for this draw: `own` is the game's value, and `changed` is Impact's.
struct Written {
    object: NodeId,
    path: NodePath,
    own: Variant,
    changed: Variant,
    /// The other properties that the setter has changed, with their original values.
    side_effects: Vec<(StringName, Variant)>,
}

/// One node's copy of a material, so that a change doesn't show on other nodes that share the original.
#[derive(Clone)]
struct PrivateMaterial {
    original: NodeId,
    copy: Gd<Material>,
    properties: Rc<[StringName]>,
    is_in_use: bool,
}

/// The property changes of one server. A setter may run the game's code, so nothing is borrowed during one.
#[derive(Default)]
pub struct Properties {
    wanted: RefCell<Vec<PropertyChange>>,
    written: RefCell<Vec<Written>>,
    is_written: Cell<bool>,
    /// Caches `stored_in`, by class.
    stored: RefCell<FxHashMap<GString, Rc<[StringName]>>>,
    /// By node and property.
    materials: RefCell<FxHashMap<(NodeId, StringName), PrivateMaterial>>,
}

impl Properties {
    /// Sets this frame's changes, and returns whether there are any.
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
        self.each_change(false, |change, target, amount| self.write_one(change, target, amount));
    }

    /// The transforms and tints for this frame's picture, from the nodes' present values.
    pub fn drawn(&self) -> Vec<Drawn> {
        let (mut all, mut places) = (Vec::new(), FxHashMap::default());
        self.each_change(true, |change, target, amount| {
            let Some((node, ..)) = change.find(target, amount)?.filter(|(node, ..)| node.is_inside_tree()) else {
                return Ok(());
            };
            let place = *places.entry(id_of(&node)).or_insert_with(|| {
                all.push(Drawn::new(node));
                all.len() - 1
            });
            all[place].change(&change.property, |own| change.applied_to(own, amount))
        });
        all
    }

    /// Calls `apply` with each change, its target and its amount, and reports any error. `is_drawn` selects the
    /// transforms and tints if true, and the written properties if false.
    fn each_change(
        &self,
        is_drawn: bool,
        mut apply: impl FnMut(&Change, Option<&Gd<Node>>, f64) -> Result<(), String>,
    ) {
        let all = strongest(self.wanted.borrow().clone());
        for wanted in &all {
            let (change, target) = (handles::open(&wanted.property), wanted.target.and_then(node_of));
            let node = change.node(target.as_ref());
            if node.is_some_and(|node| property_rules::is_drawn(&node, &change.property)) == is_drawn
                && let Err(fault) = apply(change, target.as_ref(), wanted.amount.into())
            {
                Request::report(&wanted.request, "ImpactProperty", &fault);
            }
        }
    }

    /// Writes one change, to the node or to its private material. A change that affects layout is undone and refused.
    fn write_one(&self, change: &Change, target: Option<&Gd<Node>>, amount: f64) -> Result<(), String> {
        let Some((node, found, changed)) = change.find(target, amount)? else { return Ok(()) };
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
            None => {
                let (control, changed) =
                    (node.clone().try_cast::<Control>().ok(), within_sheet(&node, &change.property, changed));
                let room =
                    || control.as_ref().filter(|control| control.is_instance_valid()).map(|one| one.get_minimum_size());
                let before = room();
                self.set(node.clone(), found.path, found.value, &changed);
                // The engine lays out Controls later in the frame, so undoing the change here leaves no trace.
                if room().is_some_and(|now| Some(now) != before) {
                    { self.written.borrow_mut().pop() }.into_iter().for_each(Written::restore);
                    return Err(property_rules::refuse(
                        &node.get_class().to_string(),
                        &change.property,
                        CHANGES_LAYOUT,
                    ));
                }
            }
        }
        Ok(())
    }

    /// Writes `changed`, and records what `restore` needs: the value `own`, and what else the setter has changed.
    fn set(&self, node: Gd<Node>, path: NodePath, own: Variant, changed: &Variant) {
        let (object, name) = (id_of(&node), path.to_string());
        let is_paint = [VariantType::COLOR, VariantType::OBJECT].contains(&own.get_type());
        let others = if is_paint { Rc::default() } else { self.stored_in(node.get_class()) };
        let others = others.iter().filter(|&other| *other != property_rules::first_name(&name));
        let mut side_effects: Vec<_> = others.map(|other| (other.clone(), node.get(other))).collect();
        set_quietly(node, &path, changed);
        // The setter may have clamped it, or freed the node.
        let Some(node) = node_of::<Node>(object) else { return };
        side_effects.retain(|(other, own)| node.get(other) != *own);
        self.written.borrow_mut().push(Written { object, changed: node.get_indexed(&path), path, own, side_effects });
    }

    /// The names of the saved number and vector properties of `class`. A setter may change these as a side effect.
    fn stored_in(&self, class: GString) -> Rc<[StringName]> {
        let is_amount = |info: &VarDictionary| {
            let kind = info.get("type").and_then(|kind| kind.try_to::<VariantType>().ok());
            kind.is_some_and(|kind| {
                [VariantType::INT, VariantType::FLOAT, VariantType::VECTOR2, VariantType::VECTOR3].contains(&kind)
            })
        };
        let list = |class: &GString| {
            let all = ClassDb::singleton().class_get_property_list(&StringName::from(class));
            all.iter_shared().filter(is_amount).filter_map(stored_name).collect()
        };
        self.stored.borrow_mut().entry(class).or_insert_with_key(list).clone()
    }

    /// Returns the node's private copy of `material`, updated to the original's present values. The flag is true if the
    /// copy still has to be assigned to the node.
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

    /// Restores the game's values. A property that the game has written in the meantime keeps that new value.
    pub fn restore(&self) {
        if !self.is_written.replace(false) {
            return;
        }
        self.written.take().into_iter().rev().for_each(Written::restore);
    }
}

impl Written {
    fn restore(self) {
        let Some(node) = node_of::<Node>(self.object).filter(|node| node.get_indexed(&self.path) == self.changed)
        else {
            return;
        };
        set_quietly(node, &self.path, &self.own);
        for (name, own) in &self.side_effects {
            if let Some(node) = node_of::<Node>(self.object).filter(|node| node.get(name) != *own) {
                set_quietly(node, &NodePath::from(&GString::from(name)), own);
            }
        }
    }
}

impl PrivateMaterial {
    fn of(material: &Gd<Material>) -> Self {
        let properties = material.get_property_list().iter_shared().filter_map(stored_name).collect();
        Self { original: id_of(material), copy: material.duplicate_resource(), properties, is_in_use: true }
    }
}

/// Keeps only the strongest change for each effect and node. Many targets may lead to one node, such as a level's
/// light.
fn strongest(mut changes: Vec<PropertyChange>) -> Vec<PropertyChange> {
    changes.sort_by(|a, b| a.key.cmp(&b.key).then(b.amount.abs().total_cmp(&a.amount.abs())));
    let mut seen = FxHashSet::default();
    changes.retain(|one| {
        let target = one.target.and_then(node_of::<Node>);
        let node = handles::open(&one.property).node(target.as_ref());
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

/// The name in a property's info, if the property is saved or is a shader parameter.
fn stored_name(info: VarDictionary) -> Option<StringName> {
    let usage = info.get("usage")?.try_to::<i64>().ok()? as u64;
    let name = info.get("name")?.try_to_relaxed::<StringName>().ok()?;
    (usage & PropertyUsageFlags::STORAGE.ord() != 0 || name.begins_with("shader_parameter/")).then_some(name)
}

/// Clamps a sprite's `frame` to its sheet, because the engine reports an error for a frame beyond it.
fn within_sheet(node: &Gd<Node>, property: &str, value: Variant) -> Variant {
    let frames = |name: &str| node.get(name).try_to::<i64>().ok();
    let has_sheet = property == "frame" && (node.is_class("Sprite2D") || node.is_class("Sprite3D"));
    let limited =
        || Some(value.try_to::<i64>().ok()?.clamp(0, frames("hframes")? * frames("vframes")? - 1).to_variant());
    has_sheet.then(limited).flatten().unwrap_or(value)
}

/// Sets a property with the node's signals blocked, so that the game's listeners don't react to the change.
fn set_quietly(mut node: Gd<Node>, path: &NodePath, value: &Variant) {
    let was_blocking = node.is_blocking_signals();
    node.set_block_signals(true);
    node.set_indexed(path, value);
    if node.is_instance_valid() {
        node.set_block_signals(was_blocking);
    }
    // Without this, a light or a bone would get its new transform only after the draw.
    if node.is_instance_valid()
        && node.is_inside_tree()
        && property_rules::is_placement(property_rules::first_name(&path.to_string()))
    {
        node.propagate_call("force_update_transform");
    }
}
