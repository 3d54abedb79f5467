//! The copy of a 2D target that lingers after a killing blow. It is shown once the target's main picture is gone.

use godot::classes::{CanvasItem, CanvasLayer, RenderingServer};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::{NodeId, SpaceId};
use impact_core::totals::{Burn, NodeTotals};

use super::grid::Grid;
use super::materials::FlashMaterials;
use super::materials::cover;
use super::mirror::{Mirror, Role};
use super::overlay::node_overlay;
use super::siblings::{DrawOrder, SortGroup};
use crate::convert::{id_of, lifted, node_of};
use crate::draw::copies::RESPAWN;
use crate::draw::mask::Mask;
use crate::draw::owned::Owned;
use crate::scene::measures::Measures;

pub struct Lingerer {
    pub space: SpaceId,
    canvas: Rid,
    mirror: Mirror,
    measures: Measures,
    /// By piece: whether the piece is shown in place of its original.
    is_shown: Vec<bool>,
    /// This frame's flash rectangles, for the pieces whose material can't be replaced.
    covers: Vec<Owned>,
    /// The target's CanvasLayer, whose hiding hides the copy. `None` if it was already hidden when the target went.
    layer: Option<NodeId>,
    /// The frames since the copy was taken.
    pub age: u32,
}

impl Lingerer {
    pub fn new(target: &Gd<CanvasItem>, space: SpaceId, measures: Measures) -> Self {
        let layer = target.get_canvas_layer_node().map(|layer| id_of(&layer));
        let (canvas, mirror) = (target.get_canvas(), Mirror::of(target, true));
        Self {
            space,
            canvas,
            is_shown: vec![false; mirror.pieces.len()],
            mirror,
            measures,
            covers: Vec::new(),
            layer,
            age: 0,
        }
    }

    /// Whether the game shows the target again, as when it reuses a node from a pool.
    pub fn has_returned(&self) -> bool {
        let has_jumped = || {
            let (target, last) = (self.mirror.target, self.mirror.places(Transform2D::IDENTITY));
            // A container places a Control, and a scroll moves it far.
            let now = node_of::<Node2D>(self.mirror.pieces[target].original).filter(|node| node.is_inside_tree());
            now.is_some_and(|now| {
                now.get_global_position().distance_to(last[target].origin) > RESPAWN * self.measures.recipe_pixel
            })
        };
        self.is_original_shown() && (self.is_shown[self.mirror.main] || has_jumped())
    }

    /// The item that is shown in place of the target, if any, and its global transform.
    pub fn stand_in(&self) -> Option<(Rid, Transform2D)> {
        let target = Some(self.mirror.target).filter(|&target| self.is_shown[target])?;
        Some((self.mirror.pieces[target].item.0, self.mirror.places(Transform2D::IDENTITY)[target]))
    }

    fn is_original_shown(&self) -> bool {
        visible(self.mirror.pieces[self.mirror.main].original).is_some()
    }

    /// Takes the copy again, if the target is still visible. Returns whether it did.
    pub fn renew(&mut self) -> bool {
        let is_due = self.is_original_shown() && !self.is_shown[self.mirror.main] && !self.mirror.takes_snapshots;
        let target = visible(self.mirror.pieces[self.mirror.target].original)
            .filter(|target| is_due && target.get_canvas() == self.canvas);
        target.map(|target| *self = Self::new(&target, self.space, self.measures)).is_some()
    }

    /// Shows the pieces whose originals are gone, with the effects in `totals`.
    /// With no `totals`, all pieces are hidden.
    pub fn draw(
        &mut self,
        totals: Option<NodeTotals>,
        burn: Option<&Burn>,
        materials: &mut FlashMaterials,
        seating: &mut DrawOrder,
    ) {
        self.follow_originals();
        self.age += 1;
        let totals =
            totals.filter(|_| self.layer.and_then(node_of::<CanvasLayer>).is_none_or(|layer| layer.is_visible()));
        let burn = burn.filter(|_| totals.is_some_and(|totals| totals.is_burning));
        let totals = totals.filter(|_| burn.is_none_or(|burn| burn.amount < 1.0));
        let masks = burn.map(|burn| {
            let places = self.mirror.places(Transform2D::IDENTITY);
            (Mask::of_burn(burn, lifted(places[self.mirror.target]).translation.into()), places)
        });
        self.covers.clear();
        let (mut server, pieces) = (RenderingServer::singleton(), &self.mirror.pieces);
        for (index, piece) in pieces.iter().enumerate() {
            let (item, totals) = (piece.item.0, totals.as_ref().filter(|_| self.is_shown[index]));
            server.canvas_item_set_visible(item, totals.is_some());
            let Some(totals) = totals else { continue };
            match piece.parent {
                Some(parent) if self.is_shown[parent] => server.canvas_item_set_parent(item, pieces[parent].item.0),
                Some(parent) => {
                    let Some(parent) = node_of::<CanvasItem>(pieces[parent].original) else { continue };
                    server.canvas_item_set_parent(item, parent.get_canvas_item());
                    seating.add(SortGroup::ChildrenOf(id_of(&parent)), &piece.seat, item);
                }
                None => {
                    server.canvas_item_set_parent(item, self.canvas);
                    seating.add(SortGroup::RootsOf(self.canvas), &piece.seat, item);
                }
            }
            if index == self.mirror.target {
                let global = || self.mirror.places(Transform2D::IDENTITY)[index];
                server.canvas_item_set_transform(item, piece.transform * node_overlay(totals, &self.measures, global));
                server.canvas_item_set_modulate(
                    item,
                    piece.modulate.with_alpha(piece.modulate.a * (1.0 - totals.hidden)),
                );
            }
            let flash = if piece.flashes { totals.flash.color() } else { Rgba::ZERO };
            let mask = masks.as_ref().map(|(mask, places)| mask.for_part(lifted(places[index])));
            let grid = Grid::of(totals, piece.is_sprite);
            if piece.is_painted() {
                let own = || piece.material.as_ref().map_or(Rid::Invalid, |own| own.get_rid());
                server.canvas_item_set_material(
                    item,
                    if flash.w > 0.0 || mask.is_some() || Grid::resamples(grid) {
                        materials.flash(piece.material.clone(), flash, mask.as_ref(), grid)
                    } else {
                        own()
                    },
                );
            } else if let Role::Group(Some(rect)) = piece.role {
                self.covers.extend((flash.w > 0.0).then(|| cover(item, rect, materials.cover(flash))));
                // The engine's own material must stay on an item that clips, so that item fades.
                mask.inspect(|mask| {
                    server.canvas_item_set_self_modulate(item, Color::WHITE.with_alpha(1.0 - mask.amount()))
                });
            }
        }
    }

    /// Decides which pieces are shown, and updates the others from their originals.
    fn follow_originals(&mut self) {
        let (had_target_gone, has_gone) = (self.is_shown[self.mirror.main], !self.is_original_shown());
        if has_gone && !had_target_gone {
            self.layer = self.layer.filter(|&id| node_of::<CanvasLayer>(id).is_some_and(|layer| layer.is_visible()));
        }
        for (index, (piece, is_shown)) in self.mirror.pieces.iter_mut().zip(&mut self.is_shown).enumerate() {
            let original = node_of::<CanvasItem>(piece.original).filter(|node| node.is_inside_tree());
            // An ancestor that is hidden after the target has gone is not replaced, so it hides the copy.
            // For example, closing a panel hides a card that lingers in it.
            let is_only_closed = index < self.mirror.target && had_target_gone && !*is_shown;
            let original = original.filter(|node| is_only_closed || node.is_visible_in_tree());
            *is_shown = has_gone && original.is_none();
            original.inspect(|original| piece.follow(original));
        }
    }
}

pub fn visible(id: NodeId) -> Option<Gd<CanvasItem>> {
    node_of::<CanvasItem>(id).filter(|item| item.is_visible_in_tree())
}
