//! Lays changes over canvas items in the RenderingServer, and puts the nodes' own values back.
//!
//! Callers say anew on each frame what they want. Whatever isn't wanted any more is restored.

use std::collections::hash_map::Entry;

use godot::classes::{CanvasItem, Control, Engine, RenderingServer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use crate::convert::{id_of, inverse, node_of};

/// What is wanted of one item on this frame.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// Applied in the parent's space, and in the item's own.
    pub outer: Option<Transform2D>,
    pub inner: Option<Transform2D>,
    pub material: Option<Rid>,
    /// Factors for the alpha of the item with its children, and of the item alone.
    pub alpha: Option<f32>,
    pub self_alpha: Option<f32>,
}

impl Look {
    fn moves(&self) -> bool {
        self.outer.is_some() || self.inner.is_some()
    }

    fn is_plain(&self) -> bool {
        !self.moves() && self.material.is_none() && self.alpha.is_none() && self.self_alpha.is_none()
    }
}

pub struct Item<Notes> {
    pub node: Gd<CanvasItem>,
    pub look: Look,
    /// What the caller has found out about the node. It lasts for as long as the item is changed.
    pub notes: Notes,
    pub is_control: bool,
    rid: Rid,
    shown: Look,
    /// Under physics interpolation: its transform before the last tick.
    previous: Option<Transform2D>,
}

#[derive(Default)]
pub struct Items<Notes> {
    items: FxHashMap<NodeId, Item<Notes>>,
    /// Changes to interpolated items, which must be taken back after each draw.
    to_undo: Vec<(NodeId, Transform2D)>,
}

impl<Notes: Default> Items<Notes> {
    /// `None` for a node that has been freed.
    pub fn by_id(&mut self, id: NodeId) -> Option<&mut Item<Notes>> {
        match self.items.entry(id) {
            Entry::Occupied(entry) => Some(entry.into_mut()).filter(|item| item.node.is_instance_valid()),
            Entry::Vacant(entry) => Some(entry.insert(Item::new(node_of(id)?))),
        }
    }

    pub fn of(&mut self, node: &Gd<CanvasItem>) -> &mut Item<Notes> {
        self.items.entry(id_of(node)).or_insert_with(|| Item::new(node.clone()))
    }

    pub fn note_physics_tick(&mut self) {
        for item in self.items.values_mut().filter(|item| item.shown.moves() && item.node.is_instance_valid()) {
            item.previous = Some(item.node.get_transform());
        }
    }

    pub fn commit(&mut self, interpolating: bool) {
        self.undo();
        let mut server = RenderingServer::singleton();
        let to_undo = &mut self.to_undo;
        self.items.retain(|&id, item| {
            let look = std::mem::take(&mut item.look);
            // An item of which something is wanted has just been seen alive.
            if look.is_plain() && !item.node.is_instance_valid() {
                return false;
            }
            if look.moves() || item.shown.moves() {
                if interpolating && item.node.is_physics_interpolated() {
                    to_undo.extend(item.move_interpolated(&look, &mut server).map(|undo| (id, undo)));
                } else {
                    server.canvas_item_set_transform(item.rid, moved(&look, item.plain_transform()));
                }
            }
            item.paint(&look, &mut server);
            item.shown = look;
            !look.is_plain()
        });
    }

    pub fn undo(&mut self) {
        for (id, undo) in self.to_undo.drain(..) {
            let Some(item) = self.items.get(&id).filter(|item| item.node.is_instance_valid()) else { continue };
            let mut server = RenderingServer::singleton();
            server.canvas_item_transform_physics_interpolation(item.rid, undo);
            // The inverse isn't exact. This writes the present transform without starting an interpolation.
            server.canvas_item_set_interpolated(item.rid, false);
            server.canvas_item_set_transform(item.rid, item.plain_transform());
            server.canvas_item_set_interpolated(item.rid, item.node.is_physics_interpolated());
        }
    }
}

impl<Notes: Default> Item<Notes> {
    fn new(node: Gd<CanvasItem>) -> Self {
        let (rid, is_control) = (node.get_canvas_item(), node.clone().try_cast::<Control>().is_ok());
        Self {
            node,
            look: Look::default(),
            notes: Notes::default(),
            is_control,
            rid,
            shown: Look::default(),
            previous: None,
        }
    }

    /// What the node itself gives the server.
    fn plain_transform(&self) -> Transform2D {
        let mut transform = self.node.get_transform();
        if self.is_control
            && (self.node.clone().cast::<Control>().get_rotation() * 4.0).sin().abs() < 1e-5
            && self.node.get_viewport().is_some_and(|viewport| viewport.is_snap_controls_to_pixels_enabled())
        {
            transform.origin = (transform.origin + Vector2::splat(0.5)).floor();
        }
        transform
    }

    /// The server would interpolate a new transform too, so both ends of its interpolation are moved instead.
    fn move_interpolated(&self, look: &Look, server: &mut Gd<RenderingServer>) -> Option<Transform2D> {
        let present = look.moves().then(|| self.plain_transform())?;
        let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
        let origin = self.previous.unwrap_or(present).origin.lerp(present.origin, fraction);
        let base = Transform2D { origin, ..present };
        let change = moved(look, base) * inverse(base)?;
        let undo = inverse(change)?;
        server.canvas_item_transform_physics_interpolation(self.rid, change);
        Some(undo)
    }

    fn paint(&self, look: &Look, server: &mut Gd<RenderingServer>) {
        let (node, shown) = (&self.node, &self.shown);
        if look.material.is_some() || shown.material.is_some() {
            let own = || node.get_material().map_or(Rid::Invalid, |material| material.get_rid());
            server.canvas_item_set_material(self.rid, look.material.unwrap_or_else(own));
            if look.material.is_some() != shown.material.is_some() && node.get_use_parent_material() {
                server.canvas_item_set_use_parent_material(self.rid, look.material.is_none());
            }
        }
        let faded = |color: Color, alpha: Option<f32>| color.with_alpha(color.a * alpha.unwrap_or(1.0));
        if look.alpha.is_some() || shown.alpha.is_some() {
            server.canvas_item_set_modulate(self.rid, faded(node.get_modulate(), look.alpha));
        }
        if look.self_alpha.is_some() || shown.self_alpha.is_some() {
            server.canvas_item_set_self_modulate(self.rid, faded(node.get_self_modulate(), look.self_alpha));
        }
    }
}

fn moved(look: &Look, plain: Transform2D) -> Transform2D {
    let inner = look.inner.map_or(plain, |inner| plain * inner);
    look.outer.map_or(inner, |outer| outer * inner)
}
