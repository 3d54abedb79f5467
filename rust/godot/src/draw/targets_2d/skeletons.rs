//! Moves a Skeleton2D's base transform along with the polygons that it skins.
//!
//! The engine skins a polygon in the space of the skeleton's global transform, which effects don't change.
//! If only the polygon moved, it would slide relative to its bones, and a bent limb would move in the wrong direction.

use godot::classes::{CanvasItem, Polygon2D, RenderingServer, Skeleton2D};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use crate::convert::{id_of, inverse, node_of};
use crate::draw::items::{Items, interpolated};

#[derive(Default)]
struct Skeleton {
    /// One of the skeleton's polygons that an effect moves on this frame.
    polygon: Option<NodeId>,
    /// Under physics interpolation: the skeleton's global position before the last tick.
    previous: Option<Vector2>,
}

#[derive(Default)]
pub struct Skeletons(FxHashMap<NodeId, Skeleton>);

impl Skeletons {
    pub fn begin_frame(&mut self) {
        self.0.values_mut().for_each(|skeleton| skeleton.polygon = None);
    }

    /// Makes the skeleton of `polygon`, if it has one, follow the polygon on this frame.
    pub fn follow(&mut self, polygon: &Gd<CanvasItem>) {
        let path = polygon.clone().cast::<Polygon2D>().get_skeleton();
        if let Some(skeleton) =
            (polygon.is_inside_tree() && !path.is_empty()).then(|| polygon.get_node_or_null(&path)).flatten()
        {
            self.0.entry(id_of(&skeleton)).or_default().polygon = Some(id_of(polygon));
        }
    }

    pub fn note_physics_tick(&mut self) {
        for (&id, skeleton) in &mut self.0 {
            skeleton.previous = in_tree(id).map(|node| node.get_global_position());
        }
    }

    /// Moves each skeleton's base transform with its polygon.
    /// A skeleton with no moved polygon is restored and forgotten.
    pub fn draw(&mut self, items: &Items, is_interpolating: bool) {
        self.0.retain(|&id, skeleton| {
            let Some(node) = in_tree(id) else { return false };
            let polygon = skeleton.polygon.and_then(node_of::<CanvasItem>);
            let overlay = polygon
                .and_then(|one| Some(items.wanted_global_transform(&one) * inverse(one.get_global_transform())?));
            let mut base = overlay.unwrap_or(Transform2D::IDENTITY) * node.get_global_transform();
            if is_interpolating && node.is_physics_interpolated() {
                base.origin += interpolated(skeleton.previous, node.get_global_position()) - node.get_global_position();
            }
            RenderingServer::singleton().skeleton_set_base_transform_2d(node.get_skeleton(), base);
            overlay.is_some()
        });
    }
}

fn in_tree(id: NodeId) -> Option<Gd<Skeleton2D>> {
    node_of::<Skeleton2D>(id).filter(|skeleton| skeleton.is_inside_tree())
}
