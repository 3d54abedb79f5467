//! What never changes about a node: its class, and its RID in the RenderingServer.
//!
//! Each cast is a search by name in the engine, and a crowd's nodes are hit again and again. So this is kept for as
//! long as the server is awake. A known node may have been freed since.

use std::rc::Rc;

use godot::classes::{CanvasItem, GeometryInstance3D, MeshInstance3D, Sprite2D, VisualInstance3D};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::item_kind::ItemKind;
use super::spatial_kind::SpatialKind;
use crate::convert::node_of;
use crate::direct::is_alive;

/// How many nodes are added between two sweeps for freed ones, at the least.
const SWEEP_AFTER: usize = 1024;

pub struct KnownItem {
    pub id: NodeId,
    pub node: Gd<Node>,
    pub item: Gd<CanvasItem>,
    pub sprite: Option<Gd<Sprite2D>>,
    pub kind: ItemKind,
    pub rid: Rid,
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
}

/// A node that has a place.
#[derive(Clone)]
pub enum Known {
    Item(Rc<KnownItem>),
    Spatial(Rc<KnownSpatial>),
}

impl Known {
    fn new(id: NodeId, node: Gd<Node>) -> Option<Self> {
        match_class! { node.clone(),
            item @ CanvasItem => {
                let (sprite, kind, rid) = (item.clone().try_cast().ok(), ItemKind::of(&item), item.get_canvas_item());
                Some(Self::Item(Rc::new(KnownItem { id, node, item, sprite, kind, rid })))
            },
            spatial @ Node3D => {
                let visual = spatial.clone().try_cast::<VisualInstance3D>();
                let instance = visual.map_or(Rid::Invalid, |visual| visual.get_instance());
                let (geometry, kind) = (spatial.clone().try_cast().ok(), SpatialKind::of(&spatial));
                let mesh = (kind == SpatialKind::Mesh).then(|| spatial.clone().cast());
                Some(Self::Spatial(Rc::new(KnownSpatial { id, node, spatial, geometry, mesh, kind, instance })))
            },
            _ => None,
        }
    }

    pub fn id(&self) -> NodeId {
        match self {
            Self::Item(known) => known.id,
            Self::Spatial(known) => known.id,
        }
    }

    pub fn is_visible(&self) -> bool {
        match self {
            Self::Item(known) => known.item.is_instance_valid() && known.item.is_visible_in_tree(),
            Self::Spatial(known) => known.spatial.is_instance_valid() && known.spatial.is_visible_in_tree(),
        }
    }

    pub fn node(&self) -> &Gd<Node> {
        match self {
            Self::Item(known) => &known.node,
            Self::Spatial(known) => &known.node,
        }
    }
}

#[derive(Default)]
pub struct KnownNodes {
    by_id: FxHashMap<NodeId, Option<Known>>,
    sweep_at: usize,
}

impl KnownNodes {
    /// `None` for what is no CanvasItem or Node3D, or was freed before it was known.
    pub fn get(&mut self, id: NodeId) -> Option<&Known> {
        if self.by_id.len() >= self.sweep_at {
            self.by_id.retain(|&id, _| is_alive(id));
            self.sweep_at = self.by_id.len() * 2 + SWEEP_AFTER;
        }
        self.by_id.entry(id).or_insert_with(|| Known::new(id, node_of(id)?)).as_ref()
    }

    pub fn item(&mut self, id: NodeId) -> Option<Rc<KnownItem>> {
        match self.get(id)? {
            Known::Item(item) => Some(item.clone()),
            Known::Spatial(_) => None,
        }
    }

    pub fn spatial(&mut self, id: NodeId) -> Option<Rc<KnownSpatial>> {
        match self.get(id)? {
            Known::Spatial(spatial) => Some(spatial.clone()),
            Known::Item(_) => None,
        }
    }
}
