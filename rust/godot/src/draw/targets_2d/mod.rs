//! Lays each 2D target's totals over its canvas items.

mod afterimage;
mod bones;
pub mod copies;
pub mod grid;
mod lingerer;
pub mod materials;
mod mirror;
pub mod outlines;
pub mod overlay;
mod paint;
mod pictures;
pub mod shards;
mod siblings;
mod skeletons;

use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_core::totals::{NodeTotals, Totals};

use crate::convert::{id_of, inverse};
use crate::direct::{CHUNK, Chunk, ItemQuery, ItemState};
use crate::draw::items::{Item, Items};
use crate::draw::owned::Owned;
use crate::effects::game::drawn::Drawn;
use crate::scene::Scene;
use crate::scene::item_kind::{ItemKind, control_rect};
use crate::scene::measures::Measures;
use crate::scene::parts::{self, NO_FLASH_GROUP, Part2D};
use grid::Grid;
use materials::FlashMaterials;
use overlay::{needs_global_transform, node_overlay};
use paint::{keep_own_material, paint};
use skeletons::Skeletons;

struct Target<'a> {
    totals: &'a NodeTotals,
    /// The target's measures, only if it moves.
    measures: Option<Measures>,
    /// The target's index in [`Items`].
    index: usize,
}

#[derive(Default)]
pub struct Targets2D {
    skeletons: Skeletons,
    pub bones: bones::Bones,
    /// The flashes of this frame's items that clip their children.
    covers: Vec<Owned>,
    /// The notifiers that move with a target on this frame.
    pub moved_notifiers: Vec<NodeId>,
    /// The parts of the target that is being drawn. The list is a field only to reuse its memory.
    parts: Vec<Part2D>,
}

impl Targets2D {
    /// Starts a frame with the transforms and tints that `ImpactProperty` effects change. Other effects apply on top.
    pub fn begin_frame(&mut self, drawn: &[Drawn], items: &mut Items) {
        self.covers.clear();
        self.moved_notifiers.clear();
        self.skeletons.begin_frame();
        for one in drawn.iter().filter(|one| one.node.is_instance_valid()) {
            let Ok(node) = one.node.clone().try_cast::<CanvasItem>() else { continue };
            let wanted = items.of(&node).wanted.rare();
            (wanted.modulate, wanted.self_modulate) = (one.tint("modulate"), one.tint("self_modulate"));
            let Some(transform) = one.transform_2d(&node) else { continue };
            wanted.instead = Some(transform.translated(-node.get_transform().origin));
            self.parts.clear();
            parts::collect(&node, &mut self.parts);
            for part in self.parts.iter().map(|part| &part.item) {
                follow(part, ItemKind::of(part), &mut self.skeletons, &mut self.moved_notifiers);
            }
        }
    }

    /// Says what is wanted of each item. `items.commit` then applies it.
    pub fn draw(
        &mut self,
        totals: &Totals,
        scene: &mut Scene,
        items: &mut Items,
        materials: &mut FlashMaterials,
        is_interpolating: bool,
    ) {
        self.bones.draw(&totals.bones, scene, items);
        let burning = paint::note_burns(totals, scene, items);
        for rows in totals.nodes.rows().chunks(CHUNK) {
            let mut targets = Chunk::new();
            // Measuring may run a scripted texture, which may free a node. So it comes before the nodes are read.
            for (id, totals) in rows.iter().filter(|(_, totals)| !totals.is_3d) {
                let measures = totals.moves().then(|| *scene.measures(*id));
                if let Some(index) = items.index_of(*id, &mut scene.known) {
                    targets.push(Target { totals, measures, index });
                }
            }
            let states = items.read(targets.iter().map(|target| (target.index, query(target))));
            for (target, state) in targets.iter().zip(&states) {
                if let Some(state) = state {
                    self.draw_target(target, state, items, materials);
                }
            }
        }
        for (node, totals) in burning.iter().filter(|(node, _)| node.is_instance_valid()) {
            let item = items.of(node);
            if item.wanted.material.is_none() {
                paint(item, totals, Rgba::ZERO, materials, &mut self.covers);
            }
        }
        self.skeletons.draw(items, is_interpolating);
    }

    pub fn note_physics_tick(&mut self) {
        self.skeletons.note_physics_tick();
    }

    fn draw_target(&mut self, target: &Target, state: &ItemState, items: &mut Items, materials: &mut FlashMaterials) {
        let (totals, item) = (target.totals, items.at(target.index, state));
        self.parts.clear();
        if state.has_children {
            parts::collect(&item.backend.node, &mut self.parts);
        }
        let overlay = target.measures.map(|mut measures| {
            let node = &item.backend.node;
            if item.backend.kind == ItemKind::Control {
                // A container may resize a Control at any time.
                measures.bounds = control_rect(&node.clone().cast::<Control>());
            }
            node_overlay(totals, &measures, || state.global_transform)
        });
        item.wanted.inner = overlay;
        if let Some(pose) = totals.pose.as_ref().filter(|pose| pose.in_front > 0.0) {
            item.wanted.bring_to_front(state.z_index, pose.in_front);
        }
        if state.is_plain && item.wanted.mask().is_none() && item.backend.kind != ItemKind::Unflashable {
            let grid = Grid::of(totals, item.backend.kind == ItemKind::Sprite);
            if totals.flash.amount() > 0.0 || Grid::resamples(grid) {
                item.wanted.material = Some(materials.plain(totals.flash.color(), grid));
            }
        } else if totals.flash.amount() > 0.0 || totals.grid > 0.0 {
            paint(item, totals, totals.flash.color(), materials, &mut self.covers);
        }
        if !self.parts.is_empty() || totals.hidden > 0.0 {
            let node = item.backend.node.clone();
            self.draw_parts(totals, overlay, items, materials);
            self.fade(&node, 1.0 - totals.hidden, items);
        }
    }

    /// Flashes the target's parts, and keeps its ignored parts from moving and flashing with it.
    fn draw_parts(
        &mut self,
        totals: &NodeTotals,
        overlay: Option<Transform2D>,
        items: &mut Items,
        materials: &mut FlashMaterials,
    ) {
        let color = totals.flash.color();
        let group = (color.w > 0.0).then(|| StringName::from(NO_FLASH_GROUP));
        for part in &self.parts {
            let item = items.of(&part.item);
            if part.ignored {
                leave_out(item, part, overlay, color.w > 0.0);
                continue;
            }
            if group.as_ref().is_some_and(|group| part.item.is_in_group(group)) {
                keep_own_material(item);
                paint(item, totals, Rgba::ZERO, materials, &mut self.covers);
            } else if color.w > 0.0 || totals.grid > 0.0 {
                paint(item, totals, color, materials, &mut self.covers);
            }
            if overlay.is_some() {
                follow(&item.backend.node, item.backend.kind, &mut self.skeletons, &mut self.moved_notifiers);
            }
        }
    }

    /// Fades a target and its parts to `alpha`. If there is an ignored part or a notifier, each item fades by itself:
    /// fading the target as a whole would fade the ignored parts too, and at 0 would tell a notifier that it has left
    /// the screen.
    fn fade(&self, target: &Gd<CanvasItem>, alpha: f32, items: &mut Items) {
        if alpha >= 1.0 {
            return;
        }
        let nodes = || self.parts.iter().filter(|part| !part.ignored).map(|part| &part.item).chain([target]);
        let has_notifier = nodes().any(|node| items.of(node).backend.kind == ItemKind::Notifier);
        if has_notifier || self.parts.iter().any(|part| part.ignored) {
            nodes().for_each(|node| items.of(node).wanted.self_alpha = Some(alpha));
        } else {
            items.of(target).wanted.alpha = Some(alpha);
        }
    }
}

/// What has to be read of a target.
fn query(Target { totals, measures, .. }: &Target) -> ItemQuery {
    ItemQuery {
        is_plain: totals.flash.amount() > 0.0 || totals.grid > 0.0,
        global_transform: measures.as_ref().is_some_and(|measures| needs_global_transform(totals, measures)),
        z_index: totals.pose.as_ref().is_some_and(|pose| pose.in_front > 0.0),
    }
}

/// Notes a part that needs extra work when its target moves: a polygon that may have a skeleton, or a notifier.
fn follow(part: &Gd<CanvasItem>, kind: ItemKind, skeletons: &mut Skeletons, notifiers: &mut Vec<NodeId>) {
    match kind {
        ItemKind::Polygon => skeletons.follow(part),
        ItemKind::Notifier => notifiers.push(id_of(part)),
        _ => {}
    }
}

/// Keeps a part that effects skip from moving and flashing with its target.
fn leave_out(item: &mut Item, part: &Part2D, overlay: Option<Transform2D>, is_flashing: bool) {
    if let Some(undo) = overlay.and_then(|overlay| inverse(overlay * part.parent_to_target)) {
        let outer = &mut item.wanted.rare().outer;
        *outer = Some(undo * part.parent_to_target * outer.unwrap_or(Transform2D::IDENTITY));
    }
    if is_flashing {
        keep_own_material(item);
    }
}
