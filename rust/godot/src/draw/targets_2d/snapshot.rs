//! A target's picture as it is now, as canvas items that can be shown after the target has moved or gone.

use godot::classes::canvas_item::{TextureFilter, TextureRepeat};
use godot::classes::rendering_server::{CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{CanvasItem, Material, RenderingServer};
use godot::prelude::*;
use impact_core::ids::NodeId;

use super::materials::material_in_use;
use super::pictures::Picture;
use crate::convert::id_of;
use crate::draw::owned::Owned;
use crate::scene::parts::{self, ancestry};

/// The copy of one item of the target.
pub struct Piece {
    pub item: Owned,
    pub original: NodeId,
    pub to_target: Transform2D,
    /// The original's, for the caller to make the piece's own from.
    pub material: Option<Gd<Material>>,
    _picture: Picture,
}

/// Draws each item of `target` as a child of `parent`, in the target's space and in the order that they are drawn.
pub fn snapshot(target: &Gd<CanvasItem>, parent: Rid) -> Vec<Piece> {
    let mut below = Vec::new();
    parts::collect(target, &mut below);
    let below = below.iter().filter(|part| !part.ignored).map(|part| (&part.item, part.to_target()));
    let mut originals: Vec<_> = std::iter::once((target, Transform2D::IDENTITY)).chain(below).collect();
    originals.sort_by_cached_key(|(item, _)| {
        up_to(item, target)
            .map(|one| 2 * one.get_z_index() - i32::from(one.is_draw_behind_parent_enabled()))
            .sum::<i32>()
    });
    let piece = |(order, (original, to_target)): (i32, (&Gd<CanvasItem>, Transform2D))| {
        let item = Owned::item(parent);
        dress(item.0, original, target);
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_draw_index(item.0, order);
        server.canvas_item_set_transform(item.0, to_target);
        let material = material_in_use(original);
        Some(Piece { _picture: Picture::of(original, item.0)?, item, original: id_of(original), to_target, material })
    };
    (0..).zip(originals).filter_map(piece).collect()
}

/// Gives `item` the colour, the filter and the lights of `original`.
fn dress(item: Rid, original: &Gd<CanvasItem>, target: &Gd<CanvasItem>) {
    let mut server = RenderingServer::singleton();
    let color = up_to(original, target).fold(original.get_self_modulate(), |color, one| color * one.get_modulate());
    server.canvas_item_set_self_modulate(item, color);
    server.canvas_item_set_light_mask(item, original.get_light_mask());
    if let Some(filter) =
        ancestry(original).map(|one| one.get_texture_filter()).find(|&one| one != TextureFilter::PARENT_NODE)
    {
        server.canvas_item_set_default_texture_filter(item, CanvasItemTextureFilter::from_ord(filter.ord()));
    }
    if let Some(repeat) =
        ancestry(original).map(|one| one.get_texture_repeat()).find(|&one| one != TextureRepeat::PARENT_NODE)
    {
        server.canvas_item_set_default_texture_repeat(item, CanvasItemTextureRepeat::from_ord(repeat.ord()));
    }
}

/// `item` and those above it, without `target`.
fn up_to(item: &Gd<CanvasItem>, target: &Gd<CanvasItem>) -> impl Iterator<Item = Gd<CanvasItem>> {
    ancestry(item).take_while(move |one| one != target)
}
