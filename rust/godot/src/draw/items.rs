//! The back end of [`Overrides`] for canvas items: their transform, material, modulate and z-index.

use godot::classes::{CanvasItem, Control, Engine, RenderingServer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::mask::Mask;
use super::overrides::{Entry, Overrides};
use super::owned::TOP;
use crate::convert::{id_of, inverse};
use crate::direct::{self, Chunk, ItemQuery, ItemState};
use crate::scene::item_kind::{ItemKind, control_transform};
use crate::scene::known::KnownNodes;
use crate::scene::parts::ancestry;

/// What is wanted of one item on this frame.
#[derive(Default)]
pub struct Changes {
    /// A transform to apply in the item's own space.
    pub inner: Option<Transform2D>,
    pub material: Option<Rid>,
    rare: Option<Box<RareChanges>>,
    /// Factors for the alpha of the item with its children, and of the item alone.
    pub alpha: Option<f32>,
    pub self_alpha: Option<f32>,
    z_index: Option<i32>,
    /// The node's transform, if it has just been read. This saves a second read.
    own_transform: Option<Transform2D>,
    /// Whether the node is known not to use its parent's material.
    has_own_material: bool,
}

/// The changes that no crowd asks for. They are kept apart, so that a crowd reads less memory.
#[derive(Default)]
pub struct RareChanges {
    /// A transform to apply in the parent's space.
    pub outer: Option<Transform2D>,
    /// A transform whose axes replace the item's own. Its origin is added to the item's origin.
    pub instead: Option<Transform2D>,
    /// Colours that replace the node's own.
    pub modulate: Option<Color>,
    pub self_modulate: Option<Color>,
    /// What a burn cuts away of the item, whichever target flashes it.
    pub mask: Option<Mask>,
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

pub type Item = Entry<CanvasItemBackend, Changes>;

pub struct CanvasItemBackend {
    pub node: Gd<CanvasItem>,
    pub kind: ItemKind,
    pub rid: Rid,
    changed: Changed,
    /// Under physics interpolation: the node's position before the last tick.
    previous: Option<Vector2>,
}

#[derive(Default)]
pub struct Items {
    items: Overrides<CanvasItemBackend, Changes>,
    /// Changes to interpolated items, which must be taken back after each draw.
    to_undo: Vec<(NodeId, Transform2D)>,
}

impl Items {
    pub fn begin_frame(&mut self) {
        self.undo();
        self.items.begin_frame();
    }

    /// Finds or adds the item of a target, and returns its index. `None` if the node was freed before it had an item.
    pub fn index_of(&mut self, id: NodeId, known: &mut KnownNodes) -> Option<usize> {
        self.items.find(id).or_else(|| {
            let known = known.item(id).filter(|_| direct::is_alive(id))?;
            Some(self.items.add(id, CanvasItemBackend::new(known.item.clone(), known.rid, known.kind)))
        })
    }

    /// The present state of the nodes at these indexes. `None` for a freed node.
    pub fn read(&self, targets: impl Iterator<Item = (usize, ItemQuery)>) -> Chunk<Option<ItemState>> {
        direct::read_items(targets.map(|(index, query)| (&self.items.get(index).backend.node, query)))
    }

    /// Keeps the item at `index` overridden on this frame, and stores the `state` that was just read from its node.
    #[inline]
    pub fn at(&mut self, index: usize, state: &ItemState) -> &mut Item {
        let item = self.items.want(index);
        item.wanted.own_transform = (item.backend.kind != ItemKind::Control).then_some(state.transform);
        item.wanted.has_own_material = state.is_plain;
        item
    }

    /// Finds or adds the item of `node`, and keeps it overridden on this frame.
    pub fn of(&mut self, node: &Gd<CanvasItem>) -> &mut Item {
        let new = || CanvasItemBackend::new(node.clone(), node.get_canvas_item(), ItemKind::of(node));
        let index = self.items.find(id_of(node)).unwrap_or_else(|| self.items.add(id_of(node), new()));
        self.items.want(index)
    }

    /// The global transform that `node` will be drawn with, given the changes wanted of it and of its ancestors.
    pub fn wanted_global_transform(&self, node: &Gd<CanvasItem>) -> Transform2D {
        let local = |one: Gd<CanvasItem>| {
            let (index, own) = (self.items.find(id_of(&one)), one.get_transform());
            index.map_or(own, |index| self.items.get(index).wanted.over(own))
        };
        ancestry(node).map(local).fold(Transform2D::IDENTITY, |below, above| above * below)
    }

    /// For each item that is wanted elsewhere than its node is, the transform that it will be drawn with.
    pub fn wanted_transforms(&self) -> FxHashMap<NodeId, Transform2D> {
        let moved = self.items.entries().iter().filter(|(id, item)| item.wanted.moves() && direct::is_alive(*id));
        moved.map(|(id, item)| (*id, item.wanted.over(item.backend.own_transform()))).collect()
    }

    pub fn note_physics_tick(&mut self) {
        for item in self.items.backends().filter(|item| item.changed.transform && item.node.is_instance_valid()) {
            item.previous = Some(item.node.get_transform().origin);
        }
    }

    pub fn commit(&mut self, is_interpolating: bool) {
        let mut singleton = RenderingServer::singleton();
        let server = &mut *singleton;
        self.items.commit(
            |id, _, is_wanted| is_wanted || direct::is_alive(id),
            |id, item, wanted| {
                self.to_undo.extend(item.transform(wanted, is_interpolating, server).map(|undo| (id, undo)));
                item.paint(wanted, server);
            },
        );
    }

    /// Takes back the moves of interpolated items, which are only for one draw.
    pub fn undo(&mut self) {
        for (id, undo) in self.to_undo.drain(..) {
            let item = self.items.find(id).map(|index| &self.items.get(index).backend);
            let Some(item) = item.filter(|item| item.node.is_instance_valid()) else { continue };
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
    /// Draws the item over its neighbours, and over items with a lower `amount`, which goes up to 1.
    pub fn bring_to_front(&mut self, own_z_index: i32, amount: f32) {
        self.z_index = Some((own_z_index + 256 + (amount * 256.0) as i32).min(TOP));
    }

    pub fn rare(&mut self) -> &mut RareChanges {
        self.rare.get_or_insert_default()
    }

    #[inline]
    pub fn mask(&self) -> Option<&Mask> {
        self.rare.as_ref()?.mask.as_ref()
    }

    fn moves(&self) -> bool {
        self.inner.is_some() || self.rare.as_ref().is_some_and(|rare| rare.outer.is_some() || rare.instead.is_some())
    }

    /// The item's transform with these changes, where the node's own is `plain`.
    #[inline(always)]
    fn over(&self, plain: Transform2D) -> Transform2D {
        let with_inner = |transform: Transform2D| self.inner.map_or(transform, |inner| transform * inner);
        let Some(rare) = &self.rare else { return with_inner(plain) };
        let changed = with_inner(rare.instead.map_or(plain, |instead| instead.translated(plain.origin)));
        rare.outer.map_or(changed, |outer| outer * changed)
    }
}

impl CanvasItemBackend {
    fn new(node: Gd<CanvasItem>, rid: Rid, kind: ItemKind) -> Self {
        Self { node, kind, rid, changed: Changed::default(), previous: None }
    }

    /// The transform that the node itself gives to the RenderingServer.
    fn own_transform(&self) -> Transform2D {
        match self.kind {
            ItemKind::Control => control_transform(&self.node.clone().cast::<Control>()),
            _ => direct::item_transform(&self.node).unwrap_or(Transform2D::IDENTITY),
        }
    }

    /// Writes the wanted transform, or restores the node's own. For an interpolated item, returns the transform that
    /// undoes the change.
    fn transform(
        &mut self,
        wanted: &Changes,
        is_interpolating: bool,
        server: &mut RenderingServer,
    ) -> Option<Transform2D> {
        if !std::mem::replace(&mut self.changed.transform, wanted.moves()) && !wanted.moves() {
            return None;
        }
        if is_interpolating && self.node.is_physics_interpolated() {
            return self.move_interpolated(wanted, server);
        }
        direct::set_item_transform(self.rid, wanted.over(wanted.own_transform.unwrap_or_else(|| self.own_transform())));
        None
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

    /// Writes the wanted material, colours and z-index, and restores those that are no longer wanted.
    fn paint(&mut self, wanted: &Changes, server: &mut RenderingServer) {
        let (node, changed) = (&self.node, &mut self.changed);
        if wanted.material.is_some() || changed.material {
            let own = || Some(direct::item_has_material(node).then(|| node.get_material())??.get_rid());
            direct::set_item_material(self.rid, wanted.material.or_else(own).unwrap_or(Rid::Invalid));
            if wanted.material.is_some() != changed.material
                && !wanted.has_own_material
                && direct::item_uses_parent_material(node)
            {
                server.canvas_item_set_use_parent_material(self.rid, wanted.material.is_none());
            }
            changed.material = wanted.material.is_some();
        }
        let (modulate, self_modulate) =
            wanted.rare.as_ref().map_or((None, None), |rare| (rare.modulate, rare.self_modulate));
        let faded = |color: Color, alpha: Option<f32>| color.with_alpha(color.a * alpha.unwrap_or(1.0));
        if std::mem::replace(&mut changed.alpha, wanted.alpha.is_some() || modulate.is_some()) || changed.alpha {
            let color = modulate.unwrap_or_else(|| node.get_modulate());
            server.canvas_item_set_modulate(self.rid, faded(color, wanted.alpha));
        }
        let changes_itself = wanted.self_alpha.is_some() || self_modulate.is_some();
        if std::mem::replace(&mut changed.self_alpha, changes_itself) || changes_itself {
            let color = self_modulate.unwrap_or_else(|| node.get_self_modulate());
            server.canvas_item_set_self_modulate(self.rid, faded(color, wanted.self_alpha));
        }
        if std::mem::replace(&mut changed.z_index, wanted.z_index.is_some()) || changed.z_index {
            direct::set_item_z_index(self.rid, wanted.z_index.unwrap_or_else(|| node.get_z_index()).into());
        }
    }
}

/// Where physics interpolation draws a node that has moved from `previous` to `present` in the last
/// tick.
pub fn interpolated(previous: Option<Vector2>, present: Vector2) -> Vector2 {
    previous.unwrap_or(present).lerp(present, Engine::singleton().get_physics_interpolation_fraction() as f32)
}
