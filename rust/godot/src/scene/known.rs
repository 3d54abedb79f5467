//! What never changes about a node: its class, and its RID in the RenderingServer.
//!
//! Each cast is a search by name in the engine, and a crowd's nodes are hit again and again. So the results are kept as
//! long as the server is awake. A known node may have been freed since.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{CanvasItem, GeometryInstance3D, MeshInstance3D, Sprite2D, VisualInstance3D, Window};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::node_map::NodeMap;

use super::item_kind::ItemKind;
use super::spatial_kind::SpatialKind;
use crate::convert::{id_of, node_of};
use crate::direct::{self, CHUNK, Chunk, NodeKey, is_alive};

/// The fewest nodes that are added between two sweeps for freed nodes.
const SWEEP_AFTER: usize = 1024;

pub struct KnownItem {
    pub id: NodeId,
    pub node: Gd<Node>,
    pub item: Gd<CanvasItem>,
    pub sprite: Option<Gd<Sprite2D>>,
    pub kind: ItemKind,
    pub rid: Rid,
    pub body: LastBody<Rect2>,
}

pub struct KnownSpatial {
    pub id: NodeId,
    pub node: Gd<Node>,
    pub spatial: Gd<Node3D>,
    pub geometry: Option<Gd<GeometryInstance3D>>,
    pub mesh: Option<Gd<MeshInstance3D>>,
    pub kind: SpatialKind,
    /// Invalid for a node that is no VisualInstance3D.
    pub instance: Rid,
    pub body: LastBody<Aabb>,
}

/// The box around what a node showed when it was last measured, in its own space, and the frame until which that
/// will do for a crowd. See `bodies.rs`.
pub type LastBody<Bounds> = Cell<Option<(Bounds, u64)>>;

/// A node of a class that can be a target.
#[derive(Clone)]
pub enum Known {
    Item(Rc<KnownItem>),
    Spatial(Rc<KnownSpatial>),
    /// Only an embedded window can show effects.
    Window(Rc<Gd<Window>>),
}

impl Known {
    fn new(id: NodeId, node: Gd<Node>) -> Option<Self> {
        match_class! { node.clone(),
            item @ CanvasItem => {
                let (sprite, kind, rid) = (item.clone().try_cast().ok(), ItemKind::of(&item), item.get_canvas_item());
                Some(Self::Item(Rc::new(KnownItem { id, node, item, sprite, kind, rid, body: Cell::default() })))
            },
            spatial @ Node3D => {
                let visual = spatial.clone().try_cast::<VisualInstance3D>();
                let instance = visual.map_or(Rid::Invalid, |visual| visual.get_instance());
                let (geometry, kind) = (spatial.clone().try_cast().ok(), SpatialKind::of(&spatial));
                let mesh = (kind == SpatialKind::Mesh).then(|| spatial.clone().cast());
                Some(Self::Spatial(Rc::new(KnownSpatial { id, node, spatial, geometry, mesh, kind, instance, body: Cell::default() })))
            },
            window @ Window => Some(Self::Window(Rc::new(window))),
            _ => None,
        }
    }

    pub fn id(&self) -> NodeId {
        match self {
            Self::Item(known) => known.id,
            Self::Spatial(known) => known.id,
            Self::Window(window) => id_of(window),
        }
    }

    pub fn is_visible(&self) -> bool {
        match self {
            Self::Item(known) => known.item.is_instance_valid() && known.item.is_visible_in_tree(),
            Self::Spatial(known) => known.spatial.is_instance_valid() && known.spatial.is_visible_in_tree(),
            Self::Window(window) => self.is_in_tree() && window.is_visible() && window.is_embedded(),
        }
    }

    pub fn is_in_tree(&self) -> bool {
        match self {
            Self::Item(known) => direct::is_in_tree(&known.node),
            Self::Spatial(known) => direct::is_in_tree(&known.node),
            Self::Window(window) => window.is_instance_valid() && window.is_inside_tree(),
        }
    }

    pub fn node(&self) -> Cow<'_, Gd<Node>> {
        match self {
            Self::Item(known) => Cow::Borrowed(&known.node),
            Self::Spatial(known) => Cow::Borrowed(&known.node),
            Self::Window(window) => Cow::Owned(Gd::clone(window).upcast()),
        }
    }
}

#[derive(Default)]
pub struct KnownNodes {
    by_id: NodeMap<Option<(Known, NodeKey)>>,
    windows: Vec<Rc<Gd<Window>>>,
    sweep_at: usize,
}

impl KnownNodes {
    /// Finds the node, and caches it on first use. `None` if it is no CanvasItem, Node3D or Window, or was freed before
    /// it was cached.
    pub fn get(&mut self, id: NodeId) -> Option<&Known> {
        self.with_key(id).map(|(known, _)| known)
    }

    /// The `ids` whose nodes are freed, outside the tree, or of no class that can be a target.
    pub fn outside_tree(&mut self, ids: &[NodeId]) -> Vec<NodeId> {
        let mut outside = Vec::new();
        for ids in ids.chunks(CHUNK) {
            let keys: Chunk<_> = ids.iter().map(|&id| self.with_key(id).map(|(_, key)| *key)).collect();
            let inside = direct::are_in_tree(&keys);
            outside.extend(ids.iter().zip(inside).filter(|(_, is_inside)| !is_inside).map(|(&id, _)| id));
        }
        outside
    }

    /// Like [`Self::get`], with the node's key for `direct`. Now and then it also sweeps freed nodes from the cache.
    fn with_key(&mut self, id: NodeId) -> Option<&(Known, NodeKey)> {
        if self.by_id.entries().len() >= self.sweep_at {
            self.by_id.retain(|id, _| is_alive(id));
            self.windows.retain(|window| window.is_instance_valid());
            self.sweep_at = self.by_id.entries().len() * 2 + SWEEP_AFTER;
        }
        let new = || {
            let known = Known::new(id, node_of(id)?)?;
            if let Known::Window(window) = &known {
                self.windows.push(window.clone());
            }
            let key = NodeKey::of(&known.node());
            Some((known, key))
        };
        self.by_id.get_or_insert_with(id, new).as_ref()
    }

    pub fn item(&mut self, id: NodeId) -> Option<Rc<KnownItem>> {
        match self.get(id)? {
            Known::Item(item) => Some(item.clone()),
            _ => None,
        }
    }

    pub fn spatial(&mut self, id: NodeId) -> Option<Rc<KnownSpatial>> {
        match self.get(id)? {
            Known::Spatial(spatial) => Some(spatial.clone()),
            _ => None,
        }
    }

    /// The live windows among the known nodes.
    pub fn windows(&self) -> Vec<Rc<Gd<Window>>> {
        self.windows.iter().filter(|window| window.is_instance_valid()).cloned().collect()
    }
}
