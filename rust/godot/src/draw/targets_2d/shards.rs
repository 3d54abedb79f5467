//! The copies that are the pieces of a shattered 2D target.

use godot::classes::RenderingServer;
use godot::classes::rendering_server::CanvasGroupMode;
use godot::prelude::*;
use impact_core::glam::{Affine3A, Vec3};
use impact_core::ids::NodeId;
use impact_core::totals::NodeTotals;

use super::grid::Grid;
use super::lingerer::visible;
use super::materials::FlashMaterials;
use super::mirror::{Mirror, Role};
use crate::convert::{flattened, inverse, lifted};
use crate::draw::mask::Mask;
use crate::draw::shatters::{Copies, affordable};
use crate::scene::Scene;

pub struct Shards2D {
    mirrors: Vec<Mirror>,
    /// The global transform of each piece of a mirror, when the target was whole.
    places: Vec<Transform2D>,
    recipe_pixel: f32,
}

impl Copies for Shards2D {
    const IS_3D: bool = false;
    type Materials = FlashMaterials;

    fn take(target: NodeId, count: usize, scene: &mut Scene) -> Option<Self> {
        let (recipe_pixel, mut server) = (scene.measures(target).recipe_pixel, RenderingServer::singleton());
        let canvas = visible(target)?.get_canvas();
        let mut mirrors = vec![Mirror::of(&visible(target)?, true)];
        for _ in 1..affordable(count, mirrors[0].pieces.len() - mirrors[0].target) {
            mirrors.push(Mirror::of(&visible(target)?, true));
        }
        for mirror in &mirrors {
            let root = mirror.pieces[0].item.0;
            server.canvas_item_set_parent(root, canvas);
            server.canvas_item_set_draw_index(root, i32::MAX);
            server.canvas_item_set_visible(root, false);
            for piece in &mirror.pieces[mirror.target..] {
                // A shadow doesn't break. An item that clips by its picture can't be masked, so its pieces don't clip.
                server.canvas_item_set_visible(
                    piece.item.0,
                    piece.parent.is_some() && (piece.flashes || piece.original == target),
                );
                if matches!(piece.role, Role::Group(_)) {
                    server.canvas_item_set_canvas_group_mode(piece.item.0, CanvasGroupMode::DISABLED);
                }
            }
        }
        let places = mirrors.first()?.places(Transform2D::IDENTITY);
        mirrors.iter().all(|mirror| mirror.pieces.len() == places.len()).then_some(Self {
            mirrors,
            places,
            recipe_pixel,
        })
    }

    fn count(&self) -> usize {
        self.mirrors.len()
    }

    fn origin(&self) -> (Vec3, f32) {
        (lifted(self.places[self.mirrors[0].target]).translation.into(), self.recipe_pixel)
    }

    fn floor(&self, _: Vec3, half_height: f32) -> f32 {
        half_height
    }

    fn draw(
        &mut self,
        index: usize,
        motion: Affine3A,
        (mask, totals): (Mask, &NodeTotals),
        materials: &mut FlashMaterials,
    ) {
        let (mut server, Mirror { pieces, target, .. }) = (RenderingServer::singleton(), &self.mirrors[index]);
        let to_parent =
            pieces[*target].parent.and_then(|parent| inverse(self.places[parent])).unwrap_or(Transform2D::IDENTITY);
        server.canvas_item_set_visible(pieces[0].item.0, true);
        server.canvas_item_set_transform(pieces[*target].item.0, to_parent * flattened(motion) * self.places[*target]);
        for (piece, &place) in
            pieces.iter().zip(&self.places).skip(*target).filter(|(piece, _)| piece.picture.is_some())
        {
            let (mask, grid) = (mask.for_part(lifted(place)), Grid::new(totals.grid, piece.is_sprite, true));
            let material = materials.flash(piece.material.clone(), totals.flash.color(), Some(&mask), grid);
            server.canvas_item_set_material(piece.item.0, material);
        }
    }
}
