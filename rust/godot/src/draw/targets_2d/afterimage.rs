//! One fading copy that a moving 2D target leaves behind.

use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_formats::shader_patch::{FLASH_UNIFORM, PLACE_UNIFORM, Patch};

use super::grid::Grid;
use super::materials::FlashMaterials;
use super::mirror::{Mirror, Role};
use crate::convert::{color, id_of, inverse, lifted, node_of, transform_3d};
use crate::draw::copies::Fading;
use crate::draw::owned::never_cull;
use crate::scene::parts::ancestry;

pub struct Afterimage2D {
    mirror: Mirror,
    /// For a copy that isn't pinned: its parent node, and the global transform that the copy must keep.
    hangs_from: Option<(NodeId, Transform2D)>,
}

impl Afterimage2D {
    /// Copies `target`. The copy is a child of the target's canvas item, so that it is drawn right behind the target.
    /// It is pinned: its shaders use a fixed transform, so that it doesn't move with the target.
    pub fn new(target: &Gd<CanvasItem>, fading: &mut Fading, flashes: &mut FlashMaterials) -> Self {
        let (own_item, canvas, above) = (target.get_canvas_item(), target.get_canvas(), ancestry(target).nth(1));
        let above = above.map(|parent| (id_of(&parent), parent.get_canvas_item(), parent.get_global_transform()));
        let (index, mirror) = (target.get_index_ex().include_internal(true).done(), Mirror::of(target, false));
        let (mut server, root) = (RenderingServer::singleton(), &mirror.pieces[0]);
        let global = above.map_or(Transform2D::IDENTITY, |(.., global)| global) * root.transform;
        let parent = if root.role == Role::Plain {
            server.canvas_item_set_parent(root.item.0, own_item);
            server.canvas_item_set_draw_behind_parent(root.item.0, true);
            server.canvas_item_set_transform(root.item.0, Transform2D::IDENTITY);
            server.canvas_item_set_modulate(root.item.0, Color::WHITE);
            server.canvas_item_set_z_index(root.item.0, 0);
            server.canvas_item_set_z_as_relative_to_parent(root.item.0, true);
            Some(root.original)
        } else {
            // The target clips or groups its children, so the copy becomes its sibling.
            server.canvas_item_set_parent(root.item.0, above.map_or(canvas, |(_, item, _)| item));
            server.canvas_item_set_draw_index(root.item.0, index - 1);
            above.map(|(id, ..)| id)
        };
        // The engine clips by an item's real transform, not the shader's. So a copy that clips can't be pinned.
        let is_pinned = mirror.pieces.iter().all(|piece| piece.role == Role::Plain);
        let (wish, above) = (fading.wish, above.map_or(Transform2D::IDENTITY, |(.., global)| global));
        for (piece, place) in mirror.pieces.iter().zip(mirror.places(above)) {
            if piece.is_painted() {
                let grid = Grid::new(wish.grid, piece.is_sprite, false);
                let mut material = flashes.copy(
                    piece.material.as_ref(),
                    Patch {
                        unshaded: wish.solid >= 0.5,
                        pinned: is_pinned,
                        on_grid: grid.is_some(),
                        ..Patch::default()
                    },
                );
                grid.inspect(|grid| grid.set_uniform(&mut material));
                material.set_shader_parameter(FLASH_UNIFORM, &color(wish.color.with_w(wish.solid)).to_variant());
                material.set_shader_parameter(PLACE_UNIFORM, &transform_3d(lifted(place)).to_variant());
                server.canvas_item_set_material(piece.item.0, material.get_rid());
                fading.materials.push(material);
            }
            if is_pinned {
                never_cull(piece.item.0);
            }
        }
        Self { hangs_from: parent.filter(|_| !is_pinned).map(|parent| (parent, global)), mirror }
    }

    /// Tints the pieces that keep their own material, and holds an unpinned copy in place.
    /// The alpha of `tint` is the present opacity.
    pub fn draw(&self, tint: Rgba) {
        let mut server = RenderingServer::singleton();
        for piece in self.mirror.pieces.iter().filter(|piece| matches!(piece.role, Role::Group(Some(_)))) {
            server.canvas_item_set_self_modulate(piece.item.0, color(tint));
        }
        if let Some((parent, global)) = self.hangs_from
            && let Some(parent) = node_of::<CanvasItem>(parent).filter(|parent| parent.is_inside_tree())
            && let Some(to_parent) = inverse(parent.get_global_transform())
        {
            server.canvas_item_set_transform(self.mirror.pieces[0].item.0, to_parent * global);
        }
    }
}
