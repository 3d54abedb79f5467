//! Puts flashes and burns on canvas items, by replacing their materials.

use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::totals::{Burn, NodeTotals, Totals};

use super::grid::Grid;
use super::materials::{FlashMaterials, cover, material_in_use};
use crate::convert::{lifted, vec2};
use crate::draw::items::{Item, Items};
use crate::draw::mask::Mask;
use crate::draw::owned::Owned;
use crate::scene::Scene;
use crate::scene::item_kind::{ItemKind, control_rect};
use crate::scene::parts;

/// Notes the mask of each item that burns, and returns those items with their targets' totals. Their materials are made later, because another
/// target may flash them.
pub fn note_burns<'a>(
    totals: &'a Totals,
    scene: &mut Scene,
    items: &mut Items,
) -> Vec<(Gd<CanvasItem>, &'a NodeTotals)> {
    let (mut burning, mut parts) = (Vec::new(), Vec::new());
    for (id, burn) in totals.burns.entries() {
        let Some(of_target) = totals.nodes.get(*id).filter(|node| node.is_burning) else { continue };
        let known = scene.known.item(*id).filter(|known| known.item.is_instance_valid());
        let Some(target) = known.as_ref().map(|known| &known.item).filter(|target| target.is_inside_tree()) else {
            continue;
        };
        let mask = mask_of(burn, target);
        parts.clear();
        parts::collect(target, &mut parts);
        parts.iter().filter(|part| part.ignored).for_each(|part| keep_own_material(items.of(&part.item)));
        for node in parts.iter().filter(|part| !part.ignored).map(|part| &part.item).chain([target]) {
            let wanted = &mut items.of(node).wanted.rare().mask;
            if wanted.is_none_or(|other| other.amount() < mask.amount()) {
                *wanted = Some(mask.for_part(lifted(node.get_global_transform())));
            }
            burning.push((node.clone(), of_target));
        }
    }
    burning
}

/// The mask of `burn` on the canvas, for `target` as it is now.
pub fn mask_of(burn: &Burn, target: &Gd<CanvasItem>) -> Mask {
    // A container may give a Control its size after the call, or change it at any time.
    let (global, control) = (target.get_global_transform(), target.clone().try_cast::<Control>().ok());
    match control.map(|control| global * control_rect(&control)).filter(|rect| rect.has_area()) {
        Some(rect) => {
            let burn =
                Burn { origin_to_middle: Default::default(), radius: vec2(rect.size).max_element() / 2.0, ..*burn };
            Mask::of_burn(&burn, vec2(rect.center()).extend(0.0))
        }
        None => Mask::of_burn(burn, lifted(global).translation.into()),
    }
}

/// Flashes and masks one item. An item that clips its children gets a cover for its flash. An item whose material must
/// stay fades as its mask would cut it away.
pub fn paint(
    item: &mut Item,
    totals: &NodeTotals,
    color: Rgba,
    materials: &mut FlashMaterials,
    covers: &mut Vec<Owned>,
) {
    let mask = item.wanted.mask().copied();
    let grid = Grid::of(totals, item.backend.kind == ItemKind::Sprite);
    if color.w == 0.0 && mask.is_none() && !Grid::resamples(grid) {
        return;
    }
    // The engine clips with a material of its own, which has to stay.
    let (node, clipping) = (&item.backend.node, item.backend.node.get_clip_children_mode());
    let keeps_material = item.backend.kind == ItemKind::Unflashable || clipping != ClipChildrenMode::DISABLED;
    if let Some(mask) = mask.filter(|_| keeps_material && !node.is_class("CanvasGroup")) {
        item.wanted.self_alpha = Some(1.0 - mask.amount());
    }
    match clipping {
        _ if item.backend.kind == ItemKind::Unflashable => {}
        ClipChildrenMode::DISABLED => {
            item.wanted.material = Some(materials.flash(material_in_use(node), color, mask.as_ref(), grid))
        }
        ClipChildrenMode::AND_DRAW if color.w > 0.0 => {
            let rect = parts::drawn_rect(node).unwrap_or(Rect2::new(Vector2::splat(-1e4), Vector2::splat(2e4)));
            covers.push(cover(item.backend.rid, rect, materials.cover(color)));
        }
        _ => {}
    }
}

/// Keeps an item that uses its parent's material from using its parent's flash or mask.
pub fn keep_own_material(item: &mut Item) {
    if item.backend.node.get_use_parent_material() && item.wanted.mask().is_none() {
        item.wanted.material =
            Some(material_in_use(&item.backend.node).map_or(Rid::Invalid, |material| material.get_rid()));
    }
}
