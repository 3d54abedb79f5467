//! Draws outlines. An outline is a copy of its target in one colour, which the engine repeats on a small grid behind
//! the target. So it goes around all parts as one, and reaches beyond the edge of any texture.

use godot::classes::rendering_server::CanvasGroupMode;
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::totals::{NodeTotals, Outline, Totals};
use rustc_hash::FxHashMap;

use super::copies::Backend2D;
use super::lingerer::visible;
use super::materials::FlashMaterials;
use super::mirror::{Mirror, Role};
use super::overlay::node_overlay;
use crate::convert::{id_of, inverse, lifted, node_of};
use crate::draw::copies::Copies;
use crate::draw::mask::Mask;
use crate::project::is_pixel_art;
use crate::scene::Scene;
use crate::scene::grounds::z_index_of;
use crate::scene::measures::Measures;
use crate::scene::parts::{self, ancestry};

/// An outline that is wider than this many recipe pixels has a grid of 5 × 5 copies, and not 3 × 3. Otherwise thin parts
/// would show three times.
const WIDE: f32 = 4.0;

struct Silhouette {
    mirror: Mirror,
    /// The parts that the target had when it was copied.
    parts: Vec<NodeId>,
}

#[derive(Default)]
pub struct Outlines(FxHashMap<NodeId, Silhouette>);

impl Outlines {
    pub fn draw(
        &mut self,
        totals: &Totals,
        scene: &mut Scene,
        lingering: &Copies<Backend2D>,
        materials: &mut FlashMaterials,
    ) {
        let mut before = std::mem::take(&mut self.0);
        for (id, outline) in totals.outlines.entries() {
            let Some(node) = totals.nodes.get(*id).filter(|node| node.is_outlined && !node.is_3d) else { continue };
            let (measures, old) = (*scene.measures(*id), before.remove(id));
            let placed = match visible(*id) {
                Some(target) => Silhouette::of(&target, old)
                    .and_then(|copy| Some((copy.put_behind(&visible(*id)?, node, &measures), copy))),
                None => old.zip(lingering.lingerers.get(id).and_then(|(_, copy)| copy.stand_in())).map(
                    |(copy, (item, global))| {
                        copy.put_under(item);
                        (global, copy)
                    },
                ),
            };
            let Some((global, copy)) = placed else { continue };
            let mask = totals
                .burns
                .get(*id)
                .filter(|_| node.is_burning)
                .map(|burn| Mask::of_burn(burn, lifted(global).translation.into()));
            copy.paint(outline, (global, measures.recipe_pixel), mask, materials);
            self.0.insert(*id, copy);
        }
    }
}

impl Silhouette {
    /// A copy of `target` as it is now. The `old` one will do if the target has the same parts, and all are sprites.
    fn of(target: &Gd<CanvasItem>, old: Option<Self>) -> Option<Self> {
        let mut parts = Vec::new();
        parts::collect(target, &mut parts);
        let parts: Vec<_> = parts.iter().map(|part| id_of(&part.item)).collect();
        let can_follow = |old: &Self| {
            old.parts == parts && old.mirror.pieces.iter().all(|piece| piece.is_sprite || piece.picture.is_none())
        };
        let Some(mut copy) = old.filter(can_follow) else {
            return Some(Self { mirror: Mirror::of(target, false), parts });
        };
        for piece in &mut copy.mirror.pieces {
            piece.follow(&node_of(piece.original)?);
        }
        Some(copy)
    }

    /// Puts the copy right behind all parts of `target`, and returns the target's global transform.
    fn put_behind(&self, target: &Gd<CanvasItem>, totals: &NodeTotals, measures: &Measures) -> Transform2D {
        let (mut server, root) = (RenderingServer::singleton(), &self.mirror.pieces[0]);
        let originals = self
            .mirror
            .pieces
            .iter()
            .filter(|piece| piece.picture.is_some() && piece.flashes)
            .filter_map(|piece| node_of(piece.original));
        let lowest = originals.map(|part| z_index_of(&part)).min().unwrap_or_default() - z_index_of(target);
        self.put_under(target.get_canvas_item());
        server.canvas_item_set_z_index(root.item.0, lowest);
        if root.role != Role::Plain {
            // The target clips or groups its children, so the copy becomes its sibling.
            let parent = ancestry(target).nth(1);
            let overlay = node_overlay(totals, measures, || target.get_global_transform());
            server.canvas_item_set_parent(
                root.item.0,
                parent.map_or(target.get_canvas(), |parent| parent.get_canvas_item()),
            );
            server.canvas_item_set_draw_behind_parent(root.item.0, false);
            server.canvas_item_set_draw_index(root.item.0, target.get_index_ex().include_internal(true).done() - 1);
            server.canvas_item_set_z_index(root.item.0, target.get_z_index() + lowest);
            server.canvas_item_set_transform(root.item.0, root.transform * overlay);
        }
        target.get_global_transform()
    }

    /// Makes the copy the first child of `item`, drawn behind it.
    fn put_under(&self, item: Rid) {
        let (mut server, root) = (RenderingServer::singleton(), self.mirror.pieces[0].item.0);
        server.canvas_item_set_parent(root, item);
        server.canvas_item_set_draw_behind_parent(root, true);
        server.canvas_item_set_draw_index(root, i32::MIN);
        server.canvas_item_set_z_as_relative_to_parent(root, true);
        server.canvas_item_set_transform(root, Transform2D::IDENTITY);
        server.canvas_item_set_modulate(root, Color::WHITE);
    }

    /// Colours the copy and repeats it. `global` is the target's transform.
    fn paint(
        &self,
        outline: &Outline,
        (global, recipe_pixel): (Transform2D, f32),
        mask: Option<Mask>,
        materials: &mut FlashMaterials,
    ) {
        let (mut server, pieces) = (RenderingServer::singleton(), &self.mirror.pieces);
        let above = global * inverse(pieces[0].transform).unwrap_or(Transform2D::IDENTITY);
        for (piece, place) in pieces.iter().zip(self.mirror.places(above)) {
            let (item, mask) = (piece.item.0, mask.map(|mask| mask.for_part(lifted(place))));
            // What a picture clips is within that picture's own silhouette.
            let is_clipped = piece
                .parent
                .is_some_and(|parent| pieces[parent].role != Role::Plain && pieces[parent].picture.is_some());
            server.canvas_item_set_visible(item, !is_clipped && (piece.flashes || piece.parent.is_none()));
            server.canvas_item_set_sort_children_by_y(item, false);
            if piece.parent.is_some() {
                server.canvas_item_set_z_as_relative_to_parent(item, true);
                server.canvas_item_set_z_index(item, 0);
            }
            if piece.role != Role::Plain {
                server.canvas_item_set_clip(item, false);
                server.canvas_item_set_canvas_group_mode(item, CanvasGroupMode::DISABLED);
            }
            if piece.picture.is_some() {
                server.canvas_item_set_material(
                    item,
                    materials.outline(piece.material.clone(), outline.color, mask.as_ref()),
                );
            }
        }
        // The grid's corners reach further than its sides, so the sides are a little short of the width.
        let (width, steps) = (outline.width * recipe_pixel * 0.9, if outline.width > WIDE { 2 } else { 1 });
        let width = if is_pixel_art() { width.round() } else { width };
        let step =
            Vector2::new(width / global.a.length().max(1e-6), width / global.b.length().max(1e-6)) / steps as f32;
        server.canvas_set_item_repeat(pieces[0].item.0, step, 2 * steps);
    }
}
