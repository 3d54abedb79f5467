//! Finds the place in a canvas's order of drawing that is over the ground and under the actors.
//!
//! A canvas has no floor, only items that are drawn one after another. The ground is taken to be the last large
//! picture or tile map that is drawn before the target.

use std::ops::RangeInclusive;

use godot::classes::CanvasItem;
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::parts::{self, ancestry};
use super::spaces::Canvas;
use crate::convert::{id_of, node_of, object_in, vec2};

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

/// A place in the order of drawing: among the children of an item, or of the canvas, at an absolute z-index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shelf {
    pub parent: Option<NodeId>,
    pub z_index: i32,
    /// The draw index among those children.
    pub index: i32,
}

impl Shelf {
    /// Right over `item` and its children, or with `None` over all that has this z-index.
    pub fn over(item: Option<&Gd<CanvasItem>>, z_index: i32) -> Self {
        Self { parent: item.map(id_of), z_index, index: i32::MAX }
    }

    fn is_shown(&self) -> bool {
        self.parent.is_none_or(|id| node_of::<CanvasItem>(id).is_some_and(|item| item.is_visible_in_tree()))
    }
}

#[derive(Default)]
pub struct Grounds {
    /// By the actor's parent and z-index, or by the canvas's root.
    found: FxHashMap<(NodeId, Option<i32>), Shelf>,
    age: u32,
}

impl Grounds {
    pub(super) fn begin_frame(&mut self) {
        self.age += 1;
        if self.age >= KEPT_FOR {
            *self = Self::default();
        }
    }

    /// The place under `actor` on `canvas`. With no actor, the place under the canvas's first character.
    pub fn under(&mut self, actor: Option<&Gd<CanvasItem>>, canvas: &Canvas) -> Option<Shelf> {
        let root = canvas.root()?;
        let key = (id_of(&actor.and_then(|actor| actor.get_parent()).unwrap_or(root.clone())), actor.map(z_index_of));
        if let Some(shelf) = self.found.get(&key).copied().filter(Shelf::is_shown) {
            return Some(shelf);
        }
        let on_canvas = |class: &str| {
            let all = root.find_children_ex("*").type_(class).owned(false).done();
            let mut items = all.iter_shared().filter_map(|node| node.try_cast::<CanvasItem>().ok());
            // A layer of numbers is over everything, so it says nothing about the actors' z-index.
            items.find(|item| {
                item.is_visible_in_tree() && item.get_canvas() == canvas.canvas && !item.is_class("DamageNumberLayer")
            })
        };
        let actor = actor.cloned().or_else(|| on_canvas("CharacterBody2D"));
        let z_index = actor.clone().or_else(|| on_canvas("CanvasItem")).map_or(0, |item| z_index_of(&item));
        let search = |z_indexes| Search { canvas: canvas.canvas, z_indexes, large: LARGE * canvas.units.recipe_pixel };
        let (parent, index) =
            (actor.as_ref().and_then(|actor| actor.get_parent()), actor.map(|actor| actor.get_index()));
        let beside = search(z_index..=z_index).before(parent.unwrap_or(root.clone()), index);
        // A ground with a lower z-index is under the shelf anyway, but the shelf should go when that ground goes.
        let below = || search(i32::MIN..=z_index - 1).among(&root, i32::MAX, 0);
        let shelf = beside.or_else(below).unwrap_or(Shelf { parent: None, z_index, index: i32::MIN });
        Some(*self.found.entry(key).insert_entry(shelf).get())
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
    /// The z-indexes that a ground may have. The shelf gets the highest.
    z_indexes: RangeInclusive<i32>,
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
                .map(|item| self.on(item, i32::MIN))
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
                let inside = || (depth < DEEPEST).then(|| self.among(&child, i32::MAX, depth + 1)).flatten();
                let Ok(item) = child.clone().try_cast::<CanvasItem>() else {
                    return (child.get_class() == "Node").then(inside).flatten();
                };
                if !item.is_visible() || item.get_canvas() != self.canvas {
                    return None;
                }
                if item.is_class("Parallax2D") {
                    // A parallax layer repeats its children, so the shelf is its next sibling.
                    let parent = ancestry(&item).nth(1).map(|parent| id_of(&parent));
                    return inside().map(|shelf| Shelf { parent, index: item.get_index(), ..shelf });
                }
                let is_whole_floor = self.is_floor_of_sprites(&item)
                    || self.is_sorted_floor(&item)
                    || (is_tile_map(&item) && self.is_ground(&item));
                inside().or_else(|| {
                    (is_whole_floor || self.is_ground(&item))
                        .then(|| self.on(&item, if is_whole_floor { i32::MAX } else { i32::MIN }))
                })
            },
        )
    }

    fn on(&self, item: &Gd<CanvasItem>, index: i32) -> Shelf {
        Shelf { parent: Some(id_of(item)), z_index: *self.z_indexes.end(), index }
    }

    /// Whether `item` has a ground's z-index, and is no veil such as fog.
    fn is_solid(&self, item: &Gd<CanvasItem>) -> bool {
        let own_color = item.get("color").try_to::<Color>().unwrap_or(Color::WHITE);
        self.z_indexes.contains(&z_index_of(item))
            && (item.get_modulate() * item.get_self_modulate() * own_color).a > 0.9
    }

    fn is_ground(&self, item: &Gd<CanvasItem>) -> bool {
        let is_large = |rect: Rect2| vec2((item.get_global_transform() * rect).size).max_element() >= self.large;
        let draws_itself = || item.has_method("_draw") && !item.is_class("CollisionObject2D");
        let is_flat = !item.is_y_sort_enabled() && self.is_solid(item);
        is_flat && (is_tile_map(item) || size_of(item).map_or_else(draws_itself, is_large))
    }

    /// Whether `item` is a tile map that sorts only its own tiles, as an isometric floor does.
    fn is_sorted_floor(&self, item: &Gd<CanvasItem>) -> bool {
        let sorts_with_others =
            item.get_child_count() > 0 || ancestry(item).nth(1).is_some_and(|parent| parent.is_y_sort_enabled());
        is_tile_map(item) && item.is_y_sort_enabled() && !sorts_with_others && self.is_solid(item)
    }

    fn is_floor_of_sprites(&self, item: &Gd<CanvasItem>) -> bool {
        let is_tile = |index| {
            item.get_child(index).is_some_and(|child| child.get_class() == "Sprite2D" && child.get_script().is_none())
        };
        item.get_child_count() >= TILES && !item.is_y_sort_enabled() && self.is_solid(item) && (0..TILES).all(is_tile)
    }
}

/// What `item` draws on. A scripted texture counts as small, because asking for its size runs the game's code.
fn size_of(item: &Gd<CanvasItem>) -> Option<Rect2> {
    let is_scripted = object_in::<Object>(&item.get("texture")).is_some_and(|texture| texture.get_script().is_some());
    if is_scripted { Some(Rect2::default()) } else { parts::drawn_rect(item) }
}

fn is_tile_map(item: &Gd<CanvasItem>) -> bool {
    item.is_class("TileMapLayer") || item.is_class("TileMap")
}
