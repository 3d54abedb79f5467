//! Draws outlines. An outline is a copy of its target in one colour, which the engine repeats on a small grid behind
//! the target. So it goes around all parts as one, and reaches beyond the edge of any texture. A Control that is a box,
//! such as a button, gets a frame instead, because its panel is often translucent.

use godot::classes::rendering_server::CanvasGroupMode;
use godot::classes::{CanvasItem, Control, RenderingServer, StyleBoxFlat};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::totals::Totals;
use rustc_hash::FxHashMap;

use super::copies::Backend2D;
use super::grid::Grid;
use super::lingerer::visible;
use super::materials::FlashMaterials;
use super::mirror::{Mirror, Piece, Role};
use super::paint::mask_of;
use crate::convert::{color, id_of, inverse, lifted, node_of};
use crate::draw::copies::Copies;
use crate::draw::mask::Mask;
use crate::draw::owned::{Owned, TOP};
use crate::scene::Scene;
use crate::scene::grounds::z_index_of;
use crate::scene::item_kind::{control_rect, control_transform};
use crate::scene::parts::{self, ancestry};

/// An outline that is wider than this many recipe pixels has a grid of 5 × 5 copies, and not 3 × 3. Otherwise thin
/// parts would show three times.
const WIDE: f32 = 4.0;

/// The names by which themes give a Control its panel.
const PANELS: [&str; 3] = ["normal", "panel", "background"];

/// The transforms of the items that effects move on this frame.
pub type Moved = FxHashMap<NodeId, Transform2D>;

struct Drawn {
    /// The item that has the outline's place in the order of drawing. `body` is its child.
    holder: Owned,
    /// An item in the target's own space.
    body: Owned,
    shape: Shape,
}

enum Shape {
    /// The rectangle, and the radius of its corners.
    Frame(Rect2, i32),
    /// The copy, and the parts that the target had when it was taken.
    Silhouette(Mirror, Vec<NodeId>),
}

#[derive(Default)]
pub struct Outlines {
    /// By target, and by the index of the stroke.
    drawn: FxHashMap<(NodeId, i32), Drawn>,
    frame: Option<Gd<StyleBoxFlat>>,
}

impl Outlines {
    pub fn draw(
        &mut self,
        totals: &Totals,
        scene: &mut Scene,
        (moved, lingering): (&Moved, &Copies<Backend2D>),
        materials: &mut FlashMaterials,
    ) {
        let mut before = std::mem::take(&mut self.drawn);
        let strokes = totals
            .outlines
            .entries()
            .iter()
            .flat_map(|(id, outline)| (0..).zip(outline.strokes()).map(move |stroke| (id, stroke)));
        for (id, (layer, outline)) in strokes {
            let Some(node) = totals.nodes.get(*id).filter(|node| node.is_outlined && !node.is_3d) else { continue };
            let (width, old) = (outline.width * scene.measures(*id).recipe_pixel, before.remove(&(*id, layer)));
            let width = if node.grid > 0.0 { (width / node.grid).round().max(1.0) * node.grid } else { width };
            // Copying may run a scripted texture, which may free the target.
            let Some(drawn) = (if let Some(target) = visible(*id) { Drawn::of(&target, old) } else { old }) else {
                continue;
            };
            let burn = totals.burns.get(*id).filter(|_| node.is_burning);
            let (global, mask) = if let Some(target) = visible(*id) {
                drawn.put_behind(&target, moved, layer);
                (target.get_global_transform(), burn.map(|burn| mask_of(burn, &target)))
            } else if let Some((item, global)) = lingering.lingerers.get(id).and_then(|(_, copy)| copy.stand_in()) {
                drawn.put_under(item, layer);
                (global, burn.map(|burn| Mask::of_burn(burn, lifted(global).translation.into())))
            } else {
                continue;
            };
            let in_own_space = |width: f32| {
                Vector2::splat(width)
                    / Vector2::new(global.a.length(), global.b.length()).coord_max(Vector2::splat(1e-6))
            };
            let mut server = RenderingServer::singleton();
            match &drawn.shape {
                Shape::Frame(rect, corner) => {
                    let (frame, width) = (self.frame.get_or_insert_default(), in_own_space(width).x.round().min(1e3));
                    frame.set_draw_center(false);
                    frame.set_border_color(color(outline.color));
                    frame.set_border_width_all(width as i32);
                    frame.set_corner_radius_all(if *corner > 0 { corner + width as i32 } else { 0 });
                    server.canvas_item_clear(drawn.body.0);
                    frame.draw(drawn.body.0, rect.grow(width));
                    let mask = mask.map(|mask| mask.for_part(lifted(global)));
                    server.canvas_item_set_material(
                        drawn.body.0,
                        materials.flash(None, Default::default(), mask.as_ref(), Grid::of(node, false)),
                    );
                }
                Shape::Silhouette(mirror, _) => {
                    let above = global * inverse(mirror.pieces[0].transform).unwrap_or(Transform2D::IDENTITY);
                    for (piece, place) in
                        mirror.pieces.iter().zip(mirror.places(above)).filter(|(piece, _)| piece.picture.is_some())
                    {
                        let mask = mask.map(|mask| mask.for_part(lifted(place)));
                        server.canvas_item_set_material(
                            piece.item.0,
                            materials.outline(
                                piece.material.clone(),
                                outline.color,
                                mask.as_ref(),
                                Grid::of(node, piece.is_sprite),
                            ),
                        );
                    }
                    lay_flat(mirror, moved);
                    // The grid's corners reach further than its sides, so the sides are a little short of the width.
                    let (width, steps) = if node.grid > 0.0 {
                        (width, (width / node.grid).round().min(4.0) as i32)
                    } else {
                        (width * 0.9, if outline.width > WIDE { 2 } else { 1 })
                    };
                    server.canvas_set_item_repeat(drawn.body.0, in_own_space(width) / steps as f32, 2 * steps);
                }
            }
            self.drawn.insert((*id, layer), drawn);
        }
    }
}

impl Drawn {
    /// The outline of `target` as it is now. The `old` copy will do if the target has the same parts, and all are sprites.
    fn of(target: &Gd<CanvasItem>, old: Option<Self>) -> Option<Self> {
        let (holder, body, old) = old.map_or_else(
            || {
                let holder = Owned::item(Rid::Invalid);
                let body = Owned::item(holder.0);
                (holder, body, None)
            },
            |old| (old.holder, old.body, Some(old.shape)),
        );
        if let Some(shape) = frame_of(target) {
            return Some(Self { holder, body, shape });
        }
        let mut parts = Vec::new();
        parts::collect(target, &mut parts);
        let parts: Vec<_> = parts.iter().map(|part| id_of(&part.item)).collect();
        let can_follow = |piece: &Piece| piece.is_sprite || piece.picture.is_none();
        let mirror = match old {
            Some(Shape::Silhouette(mut mirror, old_parts))
                if old_parts == parts && mirror.pieces.iter().all(can_follow) =>
            {
                for piece in &mut mirror.pieces {
                    piece.follow(&node_of(piece.original)?);
                }
                mirror
            }
            _ => Mirror::of(target, false),
        };
        RenderingServer::singleton().canvas_item_set_parent(mirror.pieces[0].item.0, body.0);
        Some(Self { holder, body, shape: Shape::Silhouette(mirror, parts) })
    }

    /// Puts the outline right behind all parts of `target`.
    fn put_behind(&self, target: &Gd<CanvasItem>, moved: &Moved, layer: i32) {
        let (mut server, holder) = (RenderingServer::singleton(), self.holder.0);
        self.put_under(target.get_canvas_item(), layer);
        let (mut lowest, mut clips) = (0, target.get("clip_contents").booleanize());
        if let Shape::Silhouette(mirror, _) = &self.shape {
            let shown = mirror.pieces.iter().filter(|piece| piece.picture.is_some() && piece.flashes);
            let z_indexes = shown.filter_map(|piece| node_of(piece.original)).map(|part| z_index_of(&part));
            (lowest, clips) = (
                z_indexes.min().map_or(0, |z_index| (z_index - z_index_of(target)).clamp(-TOP, TOP)),
                mirror.pieces[0].role != Role::Plain,
            );
            if target.is_y_sort_enabled() {
                // Sorted children are drawn from the top down, whatever their index.
                let places = mirror.places(inverse(mirror.pieces[0].transform).unwrap_or(Transform2D::IDENTITY));
                let top = Vector2::DOWN
                    * (places.iter().map(|place| place.origin.y).fold(0.0, f32::min) - 0.1 + 0.02 * layer as f32);
                server.canvas_item_set_transform(holder, Transform2D::IDENTITY.translated(top));
                server.canvas_item_set_transform(self.body.0, Transform2D::IDENTITY.translated(-top));
            }
        }
        server.canvas_item_set_z_index(holder, lowest);
        if clips {
            // The target clips or groups its children, so the outline becomes its sibling.
            let own = || {
                target
                    .clone()
                    .try_cast::<Control>()
                    .map_or(target.get_transform(), |control| control_transform(&control))
            };
            let parent = ancestry(target).nth(1);
            server
                .canvas_item_set_parent(holder, parent.map_or(target.get_canvas(), |parent| parent.get_canvas_item()));
            server.canvas_item_set_draw_behind_parent(holder, false);
            server.canvas_item_set_draw_index(holder, target.get_index_ex().include_internal(true).done() - 1);
            server.canvas_item_set_z_index(holder, (target.get_z_index() + lowest).clamp(-TOP, TOP));
            server.canvas_item_set_transform(holder, moved.get(&id_of(target)).copied().unwrap_or_else(own));
            server.canvas_item_set_transform(self.body.0, Transform2D::IDENTITY);
        }
    }

    /// Makes the outline one of the first children of `item`, drawn behind it. A higher `layer` is further in front.
    fn put_under(&self, item: Rid, layer: i32) {
        let (mut server, holder) = (RenderingServer::singleton(), self.holder.0);
        server.canvas_item_set_parent(holder, item);
        server.canvas_item_set_draw_behind_parent(holder, true);
        server.canvas_item_set_draw_index(holder, i32::MIN + layer);
        [holder, self.body.0]
            .into_iter()
            .for_each(|item| server.canvas_item_set_transform(item, Transform2D::IDENTITY));
    }
}

/// The frame of a Control that is a box. `None` for any other item.
fn frame_of(target: &Gd<CanvasItem>) -> Option<Shape> {
    let control = target.clone().try_cast::<Control>().ok()?;
    let panel = PANELS
        .iter()
        .find(|&&name| control.has_theme_stylebox(name))
        .and_then(|&name| control.get_theme_stylebox(name));
    let corner = panel.as_ref().and_then(|panel| panel.get("corner_radius_top_left").try_to().ok());
    (panel.is_some() || control.is_class("Container"))
        .then(|| Shape::Frame(control_rect(&control), corner.unwrap_or(0)))
}

/// Takes the sorting and the clipping out of a copy, hides what has no outline, and moves the parts that effects move.
fn lay_flat(mirror: &Mirror, moved: &Moved) {
    let (mut server, pieces) = (RenderingServer::singleton(), &mirror.pieces);
    let has_other_picture = |piece: &Piece| piece.picture.is_some() && !piece.is_caption;
    let skips_captions = pieces.iter().any(has_other_picture);
    for piece in pieces {
        let item = piece.item.0;
        server.canvas_item_set_sort_children_by_y(item, false);
        server.canvas_item_set_z_as_relative_to_parent(item, true);
        server.canvas_item_set_z_index(item, 0);
        if piece.role != Role::Plain {
            server.canvas_item_set_clip(item, false);
            server.canvas_item_set_canvas_group_mode(item, CanvasGroupMode::DISABLED);
        }
        let Some(parent) = piece.parent.map(|parent| &pieces[parent]) else {
            // The holder is in the target's space, and has its tint.
            server.canvas_item_set_transform(item, Transform2D::IDENTITY);
            server.canvas_item_set_modulate(item, Color::WHITE);
            continue;
        };
        // What a picture clips is within that picture's own silhouette.
        let is_clipped = parent.role != Role::Plain && parent.picture.is_some();
        server.canvas_item_set_visible(item, piece.flashes && !is_clipped && !(piece.is_caption && skips_captions));
        server.canvas_item_set_transform(item, moved.get(&piece.original).copied().unwrap_or(piece.transform));
    }
}
