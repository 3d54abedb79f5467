//! Draws one bone of a 2D target in a pose: the nodes under it, and the polygons that its skeleton bends.

use godot::classes::{Bone2D, RenderingServer, Skeleton2D};
use godot::prelude::*;
use impact_core::glam::{Mat2, Vec3};
use impact_core::totals::BonePose;

use crate::convert::{about, inverse, vector2, with_descendants};
use crate::draw::items::Items;
use crate::effects::game::find::{Bone, bone_of};
use crate::handles;
use crate::request::Request;
use crate::scene::Scene;

/// The bones that are changed in the server for one draw, each with its own transform.
#[derive(Default)]
pub struct Bones(Vec<(Gd<Skeleton2D>, i32, Transform2D)>);

impl Bones {
    pub fn draw(&mut self, poses: &[BonePose], scene: &mut Scene, items: &mut Items) {
        self.restore();
        poses.iter().for_each(|pose| _ = self.bend(pose, scene, items));
    }

    fn bend(
        &mut self,
        BonePose { target, bone, request, pose }: &BonePose,
        scene: &mut Scene,
        items: &mut Items,
    ) -> Option<()> {
        let (known, recipe_pixel) = (scene.known.item(*target)?, scene.measures(*target).recipe_pixel);
        let node = Some(&known.node).filter(|node| node.is_instance_valid() && node.is_inside_tree())?;
        let found =
            bone_of(node, handles::open(bone)).inspect_err(|fault| Request::report(request, "ImpactPose", fault));
        let Bone::Node(node) = found.ok()? else { return None };
        let bone = node.clone().try_cast::<Node2D>().ok()?;
        let (global, shift) = (bone.get_global_transform(), vector2(pose.shift(Vec3::ZERO, recipe_pixel).truncate()));
        let motion =
            about(global.origin, Mat2::from_scale_angle(pose.safe_scale().truncate(), pose.turn.z)).translated(shift);
        let within = |space: Transform2D| Some(inverse(space)? * motion * space);
        let in_parent = within(global * inverse(bone.get_transform())?)?;
        let outer = &mut items.of(&bone.clone().upcast()).wanted.rare().outer;
        *outer = Some(in_parent * outer.unwrap_or(Transform2D::IDENTITY));

        let mut above = std::iter::successors(node.get_parent(), |one| one.get_parent());
        let skeleton = above.find(|one| !one.is_class("Bone2D"))?.try_cast::<Skeleton2D>().ok()?;
        let (mut server, in_skeleton) = (RenderingServer::singleton(), within(skeleton.get_global_transform())?);
        let (rid, count) = (skeleton.get_skeleton(), server.skeleton_get_bone_count(skeleton.get_skeleton()));
        for one in with_descendants(&node).into_iter().filter_map(|one| one.try_cast::<Bone2D>().ok()) {
            if let Some(index) = Some(one.get_index_in_skeleton()).filter(|index| (0..count).contains(index)) {
                let own = server.skeleton_bone_get_transform_2d(rid, index);
                server.skeleton_bone_set_transform_2d(rid, index, in_skeleton * own);
                self.0.push((skeleton.clone(), index, own));
            }
        }
        Some(())
    }

    pub fn restore(&mut self) {
        for (skeleton, index, own) in self.0.drain(..).rev().filter(|(skeleton, ..)| skeleton.is_instance_valid()) {
            RenderingServer::singleton().skeleton_bone_set_transform_2d(skeleton.get_skeleton(), index, own);
        }
    }
}
