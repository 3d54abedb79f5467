//! Lays changes over canvas items in the RenderingServer, and puts the nodes' own values back.
//!
//! Callers say anew on each frame what they want. Whatever isn't wanted any more is restored.

use std::collections::hash_map::Entry;

use godot::classes::{CanvasItem, Control, Engine, RenderingServer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::owned::TOP;
use crate::convert::{id_of, inverse};
use crate::direct::{self, ItemState};
use crate::scene::item_kind::{ItemKind, control_transform};
use crate::scene::known::KnownNodes;
use crate::scene::parts::ancestry;

/// What is wanted of one item on this frame.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// Applied in the parent's space, and in the item's own.
    pub outer: Option<Transform2D>,
    pub inner: Option<Transform2D>,
    pub material: Option<Rid>,
    /// Factors for the alpha of the item with its children, and of the item alone.
    pub alpha: Option<f32>,
    pub self_alpha: Option<f32>,
    /// Above 0 it is drawn over its neighbours, and over those with less.
    pub in_front: f32,
    /// What has just been read of the node: its transform, and that it doesn't use its parent's material.
    own_transform: Option<Transform2D>,
    has_own_material: bool,
}

/// Which of an item's values in the server differ from its node's.
#[derive(Clone, Copy, Default)]
struct Changed {
    transform: bool,
    material: bool,
    alpha: bool,
    self_alpha: bool,
    z_index: bool,
}

pub struct Item {
    pub node: Gd<CanvasItem>,
    pub kind: ItemKind,
    pub wanted: Changes,
    pub rid: Rid,
    /// Whether a caller has asked for it on this frame.
    is_in_use: bool,
    changed: Changed,
    /// Under physics interpolation: its position before the last tick.
    previous: Option<Vector2>,
}

#[derive(Default)]
pub struct Items {
    items: FxHashMap<NodeId, Item>,
    /// Changes to interpolated items, which must be taken back after each draw.
    to_undo: Vec<(NodeId, Transform2D)>,
    /// Whether a frame was begun and not committed, as after a panic.
    is_open: bool,
}

impl Items {
    pub fn begin_frame(&mut self) {
        self.undo();
        if std::mem::replace(&mut self.is_open, true) {
            self.items.values_mut().for_each(|item| (item.wanted, item.is_in_use) = Default::default());
        }
    }

    /// A target's item, and its node's present state. `None` for a node that has been freed.
    pub fn read(&mut self, id: NodeId, is_flashing: bool, known: &mut KnownNodes) -> Option<(&mut Item, ItemState)> {
        let item = match self.items.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let known = known.item(id).filter(|known| known.item.is_instance_valid())?;
                entry.insert(Item::new(known.item.clone(), known.rid, known.kind))
            }
        };
        let state = direct::read_item(&item.node, is_flashing)?;
        item.is_in_use = true;
        item.wanted.own_transform = (item.kind != ItemKind::Control).then_some(state.transform);
        item.wanted.has_own_material = state.is_plain;
        Some((item, state))
    }

    pub fn of(&mut self, node: &Gd<CanvasItem>) -> &mut Item {
        let item = self
            .items
            .entry(id_of(node))
            .or_insert_with(|| Item::new(node.clone(), node.get_canvas_item(), ItemKind::of(node)));
        item.is_in_use = true;
        item
    }

    /// The global transform that `node` gets by what is wanted of it and of those above it.
    pub fn wanted_global_transform(&self, node: &Gd<CanvasItem>) -> Transform2D {
        let local = |one: Gd<CanvasItem>| {
            let wanted = self.items.get(&id_of(&one)).map(|item| item.wanted).unwrap_or_default();
            wanted.over(one.get_transform())
        };
        ancestry(node).map(local).fold(Transform2D::IDENTITY, |below, above| above * below)
    }

    pub fn note_physics_tick(&mut self) {
        for item in self.items.values_mut().filter(|item| item.changed.transform && item.node.is_instance_valid()) {
            item.previous = Some(item.node.get_transform().origin);
        }
    }

    pub fn commit(&mut self, is_interpolating: bool) {
        let mut singleton = RenderingServer::singleton();
        let server = &mut *singleton;
        self.items.retain(|&id, item| {
            let (wanted, is_in_use) = (std::mem::take(&mut item.wanted), std::mem::take(&mut item.is_in_use));
            if !is_in_use && !item.node.is_instance_valid() {
                return false;
            }
            if wanted.moves() || item.changed.transform {
                if is_interpolating && item.node.is_physics_interpolated() {
                    self.to_undo.extend(item.move_interpolated(&wanted, server).map(|undo| (id, undo)));
                } else {
                    direct::set_item_transform(
                        item.rid,
                        wanted.over(wanted.own_transform.unwrap_or_else(|| item.own_transform())),
                    );
                }
                item.changed.transform = wanted.moves();
            }
            item.paint(&wanted, server);
            is_in_use
        });
        self.is_open = false;
    }

    pub fn undo(&mut self) {
        for (id, undo) in self.to_undo.drain(..) {
            let Some(item) = self.items.get(&id).filter(|item| item.node.is_instance_valid()) else { continue };
            let mut server = RenderingServer::singleton();
            server.canvas_item_transform_physics_interpolation(item.rid, undo);
            // The inverse isn't exact. This writes the present transform without starting an interpolation.
            server.canvas_item_set_interpolated(item.rid, false);
            server.canvas_item_set_transform(item.rid, item.own_transform());
            server.canvas_item_set_interpolated(item.rid, item.node.is_physics_interpolated());
        }
    }
}

impl Changes {
    fn moves(&self) -> bool {
        self.outer.is_some() || self.inner.is_some()
    }

    fn over(&self, plain: Transform2D) -> Transform2D {
        let inner = self.inner.map_or(plain, |inner| plain * inner);
        self.outer.map_or(inner, |outer| outer * inner)
    }
}

impl Item {
    fn new(node: Gd<CanvasItem>, rid: Rid, kind: ItemKind) -> Self {
        Self {
            node,
            kind,
            wanted: Changes::default(),
            rid,
            is_in_use: false,
            changed: Changed::default(),
            previous: None,
        }
    }

    /// What the node itself gives the server.
    fn own_transform(&self) -> Transform2D {
        match self.kind {
            ItemKind::Control => control_transform(&self.node.clone().cast::<Control>()),
            _ => self.node.get_transform(),
        }
    }

    /// The server would interpolate a new transform too, so both ends of its interpolation are moved instead.
    fn move_interpolated(&self, wanted: &Changes, server: &mut RenderingServer) -> Option<Transform2D> {
        let present = wanted.moves().then(|| self.own_transform())?;
        let base = Transform2D { origin: interpolated(self.previous, present.origin), ..present };
        let change = wanted.over(base) * inverse(base)?;
        let undo = inverse(change)?;
        server.canvas_item_transform_physics_interpolation(self.rid, change);
        Some(undo)
    }

    fn paint(&mut self, wanted: &Changes, server: &mut RenderingServer) {
        let (node, changed) = (&self.node, &mut self.changed);
        if wanted.material.is_some() || changed.material {
            let own = || node.get_material().map_or(Rid::Invalid, |material| material.get_rid());
            direct::set_item_material(self.rid, wanted.material.unwrap_or_else(own));
            if wanted.material.is_some() != changed.material
                && !wanted.has_own_material
                && node.get_use_parent_material()
            {
                server.canvas_item_set_use_parent_material(self.rid, wanted.material.is_none());
            }
            changed.material = wanted.material.is_some();
        }
        let faded = |color: Color, alpha: Option<f32>| color.with_alpha(color.a * alpha.unwrap_or(1.0));
        if wanted.alpha.is_some() || changed.alpha {
            server.canvas_item_set_modulate(self.rid, faded(node.get_modulate(), wanted.alpha));
            changed.alpha = wanted.alpha.is_some();
        }
        if wanted.self_alpha.is_some() || changed.self_alpha {
            server.canvas_item_set_self_modulate(self.rid, faded(node.get_self_modulate(), wanted.self_alpha));
            changed.self_alpha = wanted.self_alpha.is_some();
        }
        if std::mem::replace(&mut changed.z_index, wanted.in_front > 0.0) || changed.z_index {
            let lift = if changed.z_index { 256 + (wanted.in_front * 256.0) as i32 } else { 0 };
            server.canvas_item_set_z_index(self.rid, (node.get_z_index() + lift).min(TOP));
        }
    }
}

/// Where physics interpolation draws what was at `previous` before the last tick.
pub fn interpolated(previous: Option<Vector2>, present: Vector2) -> Vector2 {
    previous.unwrap_or(present).lerp(present, Engine::singleton().get_physics_interpolation_fraction() as f32)
}
