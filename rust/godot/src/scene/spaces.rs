//! The canvases and 3D worlds that hits land on, each with the views that show it.

use std::rc::Rc;

use godot::classes::{CanvasItem, CanvasLayer, Viewport, World2D, World3D};
use godot::prelude::*;
use impact_core::hit::Place;
use impact_core::ids::{NodeId, SpaceId, ViewId};
use impact_core::particles::Landing;
use rustc_hash::FxHashMap;

use super::projection::{CanvasView, Units};
use super::views::{Views, is_ignored, size_of};
use super::worlds::World;
use crate::convert::{id_of, inverse, node_of};
use crate::direct;
use crate::project::Scales;

/// A canvas and the views that show it. `units` are those of the first viewport.
pub struct Canvas {
    pub id: SpaceId,
    pub canvas: Rid,
    pub views: Vec<CanvasView>,
    pub units: Units,
    /// How many of the canvas's units the first viewport is high.
    pub rows: f32,
    /// The CanvasLayer, or the first viewport.
    owner: NodeId,
}

impl Canvas {
    /// The node that the canvas's items are under.
    pub fn root(&self) -> Option<Gd<Node>> {
        node_of(self.owner)
    }
}

/// A cache of canvases and worlds. A crowd's hits land on the same few, so each is worked out about once a frame.
#[derive(Default)]
pub struct Spaces {
    pub views: Views,
    pub scales: Scales,
    /// The frame and the tree's node count for which the caches below are valid.
    stamp: (u64, i64),
    by_id: FxHashMap<SpaceId, Rc<Canvas>>,
    by_canvas: FxHashMap<Rid, Rc<Canvas>>,
    worlds: FxHashMap<SpaceId, Rc<World>>,
    worlds_by_viewport: FxHashMap<u64, Rc<World>>,
    /// The world for a 3D point that comes with no node and no viewport.
    main_world: Option<Rc<World>>,
}

impl Spaces {
    /// Empties the caches if the frame or the tree's node count has changed, and returns whether it has.
    pub fn refresh(&mut self, frame: u64, node_count: i64) -> bool {
        let is_stale = std::mem::replace(&mut self.stamp, (frame, node_count)) != self.stamp;
        if is_stale {
            self.forget();
        }
        is_stale
    }

    pub fn forget(&mut self) {
        self.views.forget_list();
        self.by_id.clear();
        self.by_canvas.clear();
        self.worlds.clear();
        self.worlds_by_viewport.clear();
        self.main_world = None;
    }

    /// Frees the slots of the viewports that have left the tree, or `all` slots. Calls `lost` for each.
    pub fn release_views(&mut self, all: bool, lost: impl FnMut(ViewId)) {
        self.views.release(all, lost);
        self.forget();
    }

    pub fn canvas_view(&mut self, viewport: &Gd<Viewport>) -> Option<CanvasView> {
        Some(CanvasView::new(self.views.slot(viewport)?, viewport))
    }

    pub fn canvas_of_item(&mut self, item: &Gd<CanvasItem>, canvas: Rid) -> Option<Rc<Canvas>> {
        if let Some(space) = self.by_canvas.get(&canvas) {
            return Some(space.clone());
        }
        let layer = item.get_canvas_layer_node().map(|layer| id_of(&layer));
        self.canvas(SpaceId(layer.or_else(|| Some(id_of(&item.get_world_2d()?)))?.0 as u64))
    }

    pub fn canvas_of_viewport(&mut self, viewport: &Gd<Viewport>) -> Option<Rc<Canvas>> {
        self.canvas(SpaceId(id_of(&viewport.find_world_2d()?).0 as u64))
    }

    /// The canvas whose World2D or CanvasLayer has the instance id `id`. `None` if it is gone or in no viewport.
    pub fn canvas(&mut self, id: SpaceId) -> Option<Rc<Canvas>> {
        if let Some(space) = self.by_id.get(&id) {
            return Some(space.clone());
        }
        let (canvas, viewports, placement) = match_class! { node_of::<Object>(NodeId(id.0 as i64))?,
            world @ World2D => (world.get_canvas(), self.views.showing_2d(world), None),
            // `get_custom_viewport` gives a dangling pointer once that viewport has been freed.
            layer @ CanvasLayer => (layer.get_canvas(), vec![layer.get_viewport()?], Some(layer.get_final_transform())),
            _ => return None,
        };
        let mut views: Vec<CanvasView> = viewports
            .iter()
            .filter(|viewport| !is_ignored(viewport))
            .filter_map(|viewport| self.canvas_view(viewport))
            .collect();
        views.iter_mut().for_each(|view| view.to_view = placement.unwrap_or(view.to_view));
        let first = viewports.first()?;
        let to_canvas = inverse(placement.unwrap_or(first.get_canvas_transform())).unwrap_or(Transform2D::IDENTITY);
        let mut units = Units::of(first, to_canvas.b.length());
        if self.scales.world_scale > 0.0 {
            units.recipe_pixel = self.scales.world_scale;
        }
        views.iter_mut().for_each(|view| view.set_recipe_pixel(units.recipe_pixel));
        let owner = if placement.is_some() { NodeId(id.0 as i64) } else { id_of(first) };
        let space = Rc::new(Canvas { id, canvas, views, units, rows: size_of(first).y * to_canvas.b.length(), owner });
        self.by_id.insert(id, space.clone());
        self.by_canvas.insert(canvas, space.clone());
        Some(space)
    }

    /// The canvas or the scenario of `place`, and the scale there. `None` if that space is gone. A caller that knows the
    /// scenario saves a look-up by giving it.
    #[inline]
    pub fn landing(&mut self, place: &Place, scenario: Option<Rid>) -> Option<(Rid, Landing)> {
        let Some(world) = place.in_world else {
            return self.canvas(place.space).map(|space| (space.canvas, space.units.landing(place.position)));
        };
        let scenario = scenario.or_else(|| Some(self.world(place.space)?.scenario))?;
        Some((scenario, Landing { position: place.position, scale: world.recipe_pixel, pixel: 0.0 }))
    }

    pub fn world_of(&mut self, node: &Gd<Node3D>) -> Option<Rc<World>> {
        let viewport = direct::viewport_of(node)?;
        if let Some(world) = self.worlds_by_viewport.get(&viewport) {
            return Some(world.clone());
        }
        let world = self.world(SpaceId(id_of(&node.get_world_3d()?).0 as u64))?;
        self.worlds_by_viewport.insert(viewport, world.clone());
        Some(world)
    }

    /// The 3D world that `viewport` shows. With no viewport, the world of the game's main view.
    pub fn world_shown_by(&mut self, viewport: Option<&Gd<Viewport>>) -> Option<Rc<World>> {
        if let Some(viewport) = viewport {
            return self.world(SpaceId(id_of(&viewport.find_world_3d()?).0 as u64));
        }
        if self.main_world.is_none() {
            let main = self.views.main_3d().or(self.views.root())?;
            self.main_world = self.world_shown_by(Some(&main));
        }
        self.main_world.clone()
    }

    /// The world whose World3D has the instance id `id`. `None` if that is gone.
    pub fn world(&mut self, id: SpaceId) -> Option<Rc<World>> {
        if let Some(world) = self.worlds.get(&id) {
            return Some(world.clone());
        }
        let world = Rc::new(World::new(&node_of::<World3D>(NodeId(id.0 as i64))?, &mut self.views));
        self.worlds.insert(id, world.clone());
        Some(world)
    }
}
