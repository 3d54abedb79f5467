//! Finds the place in a canvas's order of drawing that is over the ground and under the actors.
//!
//! A canvas has no floor, only items that are drawn one after another. The ground is taken to be the last large
//! picture or tile map that is drawn before the target.

use godot::classes::CanvasItem;
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::parts::{self, ancestry};
use crate::convert::{id_of, node_of, vec2};

/// A picture is ground if it is longer than this many recipe pixels: half the view's height.
const LARGE: f32 = 324.0;

/// A level's ground comes early among its siblings, and its crowd late. So only this many children are searched, and
/// only this deep.
const MOST_CHILDREN: i32 = 48;
const DEEPEST: u32 = 4;

/// A node with at least this many sprites as its first children is a floor of tiles.
const TILES: i32 = 24;

/// After this many frames the scene is searched again.
const KEPT_FOR: u32 = 60;

/// A place in the order of drawing: the first or the last child of an item, or of the canvas, at an absolute z-index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shelf {
    pub parent: Option<NodeId>,
    pub z_index: i32,
    pub is_last: bool,
}

impl Shelf {
    /// Over all that has this z-index.
    pub fn over(z_index: i32) -> Self {
        Self { parent: None, z_index, is_last: true }
    }

    pub fn is_shown(&self) -> bool {
        self.parent.is_none_or(|id| node_of::<CanvasItem>(id).is_some_and(|item| item.is_visible_in_tree()))
    }
}

#[derive(Default)]
pub struct Grounds {
    /// By the actor's parent and z-index.
    found: FxHashMap<(NodeId, i32), Shelf>,
    age: u32,
}

impl Grounds {
    pub(super) fn begin_frame(&mut self) {
        self.age += 1;
        if self.age >= KEPT_FOR {
            *self = Self::default();
        }
    }

    /// The place under `actor` on `canvas`. With no actor, the place under whatever stands in `level`.
    pub fn under(
        &mut self,
        actor: Option<&Gd<CanvasItem>>,
        level: Option<Gd<Node>>,
        canvas: Rid,
        recipe_pixel: f32,
    ) -> Shelf {
        let search = Search { canvas, z_index: actor.map_or(0, z_index_of), large: LARGE * recipe_pixel };
        let lowest = Shelf { parent: None, z_index: search.z_index, is_last: false };
        let Some(parent) = actor.map_or(level, |actor| actor.get_parent()) else { return lowest };
        let key = (id_of(&parent), search.z_index);
        let kept = self.found.get(&key).copied().filter(Shelf::is_shown);
        let shelf = kept.or_else(|| search.before(parent, actor.map(|actor| actor.get_index()))).unwrap_or(lowest);
        self.found.insert(key, shelf);
        shelf
    }
}

/// The z-index that `item` is drawn at, with those of its ancestors.
pub fn z_index_of(item: &Gd<CanvasItem>) -> i32 {
    let mut sum = 0;
    for one in ancestry(item) {
        sum += one.get_z_index();
        if !one.is_z_relative() {
            break;
        }
    }
    sum.clamp(-4096, 4096)
}

struct Search {
    canvas: Rid,
    /// Whatever has a lower z-index is under the shelf anyway, and whatever has a higher one is no ground.
    z_index: i32,
    large: f32,
}

impl Search {
    /// The last ground that is drawn before the child at `index` of `parent`, or before the end of its children.
    fn before(&self, parent: Gd<Node>, index: Option<i32>) -> Option<Shelf> {
        let item = parent.clone().try_cast::<CanvasItem>().ok();
        // Sorted children are drawn by their y, so a ground may come after the actor among them.
        let index = index.filter(|_| item.as_ref().is_none_or(|item| !item.is_y_sort_enabled()));
        let itself = || {
            item.as_ref()
                .filter(|item| self.is_ground(item) || item.is_class("Control"))
                .map(|item| self.on(item, false))
        };
        self.among(&parent, index.unwrap_or(i32::MAX), 0).or_else(itself).or_else(|| {
            let above =
                parent.get_parent().filter(|_| !parent.is_class("Viewport") && !parent.is_class("CanvasLayer"))?;
            self.before(above, Some(parent.get_index()))
        })
    }

    /// The last ground in the first `count` children of `parent`.
    fn among(&self, parent: &Gd<Node>, count: i32, depth: u32) -> Option<Shelf> {
        let children = (0..count.min(parent.get_child_count()).min(MOST_CHILDREN))
            .rev()
            .filter_map(|index| parent.get_child(index));
        children.filter(|child| !child.is_class("CollisionObject2D") || child.is_class("StaticBody2D")).find_map(
            |child| {
                let item = child.clone().try_cast::<CanvasItem>().ok();
                if item
                    .as_ref()
                    .map_or(child.get_class() != "Node", |item| !item.is_visible() || item.get_canvas() != self.canvas)
                {
                    return None;
                }
                let inside = || (depth < DEEPEST).then(|| self.among(&child, i32::MAX, depth + 1)).flatten();
                let is_ground = |item: &Gd<CanvasItem>| self.is_ground(item) || self.is_floor_of_sprites(item);
                inside().or_else(|| {
                    item.filter(is_ground)
                        .map(|item| self.on(&item, item.get_child_count() >= TILES || is_tile_map(&item)))
                })
            },
        )
    }

    fn on(&self, item: &Gd<CanvasItem>, is_last: bool) -> Shelf {
        Shelf { parent: Some(id_of(item)), z_index: self.z_index, is_last }
    }

    fn is_flat(&self, item: &Gd<CanvasItem>) -> bool {
        !item.is_y_sort_enabled() && z_index_of(item) == self.z_index && item.get_modulate().a > 0.0
    }

    fn is_ground(&self, item: &Gd<CanvasItem>) -> bool {
        let is_large = |rect: Rect2| vec2((item.get_global_transform() * rect).size).max_element() >= self.large;
        let draws_itself = || item.has_method("_draw") && !item.is_class("CollisionObject2D");
        self.is_flat(item) && (is_tile_map(item) || parts::drawn_rect(item).map_or_else(draws_itself, is_large))
    }

    fn is_floor_of_sprites(&self, item: &Gd<CanvasItem>) -> bool {
        let is_tile = |index| {
            item.get_child(index).is_some_and(|child| child.get_class() == "Sprite2D" && child.get_script().is_none())
        };
        item.get_child_count() >= TILES && self.is_flat(item) && (0..TILES).all(is_tile)
    }
}

fn is_tile_map(item: &Gd<CanvasItem>) -> bool {
    item.is_class("TileMapLayer") || item.is_class("TileMap")
}
