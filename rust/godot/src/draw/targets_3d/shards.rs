//! The copies that are the pieces of a shattered 3D target.

use godot::classes::RenderingServer;
use godot::prelude::*;
use impact_core::glam::{Affine3A, Vec3};
use impact_core::ids::{NodeId, SpaceId};
use impact_core::totals::NodeTotals;

use super::copies::{is_shown, pieces_of};
use super::piece::Piece;
use super::silhouettes::Silhouettes;
use super::skins::Skin;
use crate::convert::{affine, transform_3d, vec3};
use crate::direct;
use crate::draw::mask::Mask;
use crate::draw::shatters::{Copies, affordable};
use crate::scene::spatial_kind::SpatialKind;
use crate::scene::textures::owns_viewport;
use crate::scene::{Scene, floors};

pub struct Shards3D {
    /// For each piece, a copy of each mesh, and whether that mesh turns to the camera.
    copies: Vec<Vec<(Piece, bool)>>,
    target: NodeId,
    space: SpaceId,
    origin: Vec3,
    recipe_pixel: f32,
}

impl Copies for Shards3D {
    const IS_3D: bool = true;
    type Materials = Silhouettes;

    fn take(target: NodeId, count: usize, scene: &mut Scene) -> Option<Self> {
        let measures = Some(*scene.measures_3d(target)).filter(|measures| !measures.is_own_body)?;
        let known = scene.known.spatial(target).filter(|known| is_shown(known))?;
        let (origin, space) = (vec3(known.spatial.get_global_position()), scene.spaces.world_of(&known.spatial)?.id);
        let takes_snapshots = owns_viewport(&known.node);
        let mut copy = || {
            let pieces = pieces_of(&known, scene, false).into_iter();
            let breaks = pieces.filter(|(piece, original)| original.kind != SpatialKind::Label && piece.flashes);
            let pieces = breaks.map(|(mut piece, original)| {
                piece.freeze_pose();
                if takes_snapshots {
                    piece.take_snapshots();
                }
                RenderingServer::singleton().instance_set_visible(piece.instance.0, false);
                (piece, original.node.get("billboard").booleanize())
            });
            pieces.collect::<Vec<_>>()
        };
        let mut copies = vec![copy()];
        let count = affordable(count, copies[0].len());
        copies.resize_with(count, copy);
        Some(Self { copies, target, space, origin, recipe_pixel: measures.recipe_pixel })
    }

    fn count(&self) -> usize {
        self.copies.len()
    }

    fn origin(&self) -> (Vec3, f32) {
        (self.origin, self.recipe_pixel)
    }

    fn floor(&self, middle: Vec3, _: f32) -> f32 {
        floors::drop_from(self.space, middle, Some(self.target))
    }

    fn draw(
        &mut self,
        index: usize,
        motion: Affine3A,
        (mask, totals): (Mask, &NodeTotals),
        silhouettes: &mut Silhouettes,
    ) {
        for (piece, is_billboard) in &self.copies[index] {
            let (instance, whole) = (piece.instance.0, affine(piece.transform));
            // A billboard can't tumble, so it only goes where its piece's middle goes.
            let upright = || {
                let (middle, size) = (mask.middle(), motion.matrix3.x_axis.length());
                Affine3A::from_scale_rotation_translation(
                    Vec3::splat(size),
                    Default::default(),
                    motion.transform_point3(middle) - middle * size,
                )
            };
            RenderingServer::singleton().instance_set_visible(instance, true);
            direct::set_instance_transform(
                instance,
                transform_3d(if *is_billboard { upright() } else { motion } * whole),
            );
            silhouettes.paint_skin(
                instance,
                &piece.surfaces,
                &Skin {
                    mask: Some(if piece.is_multimesh { mask.for_multimesh(motion) } else { mask.for_part(whole) }),
                    outline: None,
                },
                totals.flash.color(),
            );
        }
    }
}
