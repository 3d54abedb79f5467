//! The canvases that hits land on, each with the views that show it.

use std::rc::Rc;

use godot::classes::{CanvasItem, CanvasLayer, Viewport, World2D};
use godot::prelude::*;
use impact_core::ids::{NodeId, SpaceId, ViewId};
use rustc_hash::FxHashMap;

use super::projection::{CanvasView, Units};
use super::views::{Views, size_of};
use crate::convert::{id_of, inverse, node_of};

/// The space of every 3D hit. It is projected in each view.
pub const SPACE_3D: SpaceId = SpaceId(0);

/// A canvas. Its units and its visible part are those of the first view.
pub struct Space {
    pub id: SpaceId,
    pub canvas: Rid,
    pub views: Vec<CanvasView>,
    pub units: Units,
    pub visible: Rect2,
}

/// A crowd's hits land on the same few canvases, so each is worked out once a frame.
#[derive(Default)]
pub struct Spaces {
    pub views: Views,
    /// The project's length for a recipe's pixel; 0 takes it from the view.
    pub world_scale: f32,
    /// The frame and the count of nodes for which the rest holds.
    stamp: (u64, i32),
    by_id: FxHashMap<SpaceId, Rc<Space>>,
    by_canvas: FxHashMap<Rid, Rc<Space>>,
}

impl Spaces {
    pub fn refresh(&mut self, frame: u64, node_count: i32) {
        if std::mem::replace(&mut self.stamp, (frame, node_count)) != self.stamp {
            self.forget();
        }
    }

    pub fn forget(&mut self) {
        self.views.forget_list();
        self.by_id.clear();
        self.by_canvas.clear();
    }

    /// Frees the slots of the viewports that have left the tree, or of `all`, and tells `lost` of each.
    pub fn release_views(&mut self, all: bool, lost: impl FnMut(ViewId)) {
        self.views.release(all, lost);
        self.forget();
    }

    pub fn view_of_world(&mut self, viewport: &Gd<Viewport>) -> Option<CanvasView> {
        Some(CanvasView::new(self.views.slot(viewport)?, viewport))
    }

    pub fn of_item(&mut self, item: &Gd<CanvasItem>) -> Option<Rc<Space>> {
        if let Some(space) = self.by_canvas.get(&item.get_canvas()) {
            return Some(space.clone());
        }
        let layer = item.get_canvas_layer_node().map(|layer| id_of(&layer));
        self.get(SpaceId(layer.or_else(|| Some(id_of(&item.get_world_2d()?)))?.0 as u64))
    }

    pub fn of_world(&mut self, viewport: &Gd<Viewport>) -> Option<Rc<Space>> {
        self.get(SpaceId(id_of(&viewport.find_world_2d()?).0 as u64))
    }

    /// A space is named by its World2D or CanvasLayer, so one that is gone gives `None`.
    pub fn get(&mut self, id: SpaceId) -> Option<Rc<Space>> {
        if let Some(space) = self.by_id.get(&id) {
            return Some(space.clone());
        }
        let (canvas, viewports, placement) = match_class! { node_of::<Object>(NodeId(id.0 as i64))?,
            world @ World2D => (world.get_canvas(), self.views.showing_2d(world), None),
            // `get_custom_viewport` gives a dangling pointer once that viewport has been freed.
            layer @ CanvasLayer => (layer.get_canvas(), vec![layer.get_viewport()?], Some(layer.get_final_transform())),
            _ => return None,
        };
        let mut views: Vec<CanvasView> = viewports.iter().filter_map(|viewport| self.view_of_world(viewport)).collect();
        views.iter_mut().for_each(|view| view.to_view = placement.unwrap_or(view.to_view));
        let first = viewports.first()?;
        let to_canvas = inverse(placement.unwrap_or(first.get_canvas_transform())).unwrap_or(Transform2D::IDENTITY);
        let mut units = Units::of(first, to_canvas.b.length());
        if self.world_scale > 0.0 {
            units.recipe_pixel = self.world_scale;
        }
        let visible = to_canvas * Rect2::new(Vector2::ZERO, size_of(first));
        let space = Rc::new(Space { id, canvas, views, units, visible });
        self.by_id.insert(id, space.clone());
        self.by_canvas.insert(canvas, space.clone());
        Some(space)
    }
}
