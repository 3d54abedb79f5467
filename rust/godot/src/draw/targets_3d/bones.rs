//! Draws one bone of a 3D target in a pose: the meshes that its skeleton bends, and the nodes that hang on it.

use godot::classes::{BoneAttachment3D, MeshInstance3D, RenderingServer, Skeleton3D, SkinReference};
use godot::prelude::*;
use impact_core::glam::{Affine3A, Quat, Vec3};
use impact_core::totals::BonePose;

use crate::convert::{id_of, inverse_3d, transform_3d, vec3, with_descendants};
use crate::effects::game::find::{Bone, bone_of};
use crate::handles;
use crate::request::Request;
use crate::scene::Scene;

/// The bones that are changed in the server for one draw, each with its own transform.
#[derive(Default)]
pub struct Bones(Vec<(Gd<SkinReference>, i32, Transform3D)>);

impl Bones {
    /// Bends the skins. Returns the nodes that must move too, and their motion in the world.
    pub fn bend(
        &mut self,
        BonePose { target, bone, request, pose }: &BonePose,
        scene: &mut Scene,
    ) -> Option<(Vec<Gd<Node>>, Affine3A)> {
        let (known, recipe_pixel) = (scene.known.spatial(*target)?, scene.measures_3d(*target).recipe_pixel);
        let target = Some(&known.node).filter(|node| node.is_instance_valid() && node.is_inside_tree())?;
        let about = |joint: Vector3| {
            let posed = Affine3A::from_scale_rotation_translation(
                pose.safe_scale(),
                Quat::from_scaled_axis(pose.turn),
                vec3(joint) + pose.shift(Vec3::ZERO, recipe_pixel),
            );
            posed * Affine3A::from_translation(-vec3(joint))
        };
        match bone_of(target, handles::open(bone))
            .inspect_err(|fault| Request::report(request, "ImpactPose", fault))
            .ok()?
        {
            Bone::Node(node) => {
                let joint = node.clone().try_cast::<Node3D>().ok()?.get_global_transform_interpolated().origin;
                Some((vec![node], about(joint)))
            }
            Bone::InSkeleton(mut skeleton, bone) => {
                let motion =
                    about(skeleton.get_global_transform_interpolated() * skeleton.get_bone_global_pose(bone).origin);
                let (mut nodes, mut bent) = (with_descendants(target), Vec::new());
                for mesh in nodes.iter().filter_map(|node| node.clone().try_cast::<MeshInstance3D>().ok()) {
                    // Meshes with the same skin share their bones in the server.
                    if let Some(skin) = mesh.get_skin_reference().filter(|skin| !bent.contains(&id_of(skin))) {
                        bent.push(id_of(&skin));
                        self.bend_skin((mesh, skin), (&skeleton, bone), transform_3d(motion));
                    }
                }
                nodes.retain(|node| {
                    let attachment = node.clone().try_cast::<BoneAttachment3D>().ok();
                    attachment.is_some_and(|one| {
                        is_below(&skeleton, one.get_bone_idx(), bone) && skeleton.is_ancestor_of(node)
                    })
                });
                Some((nodes, motion))
            }
        }
    }

    fn bend_skin(
        &mut self,
        (mut mesh, reference): (Gd<MeshInstance3D>, Gd<SkinReference>),
        (skeleton, bone): (&Gd<Skeleton3D>, i32),
        motion: Transform3D,
    ) -> Option<()> {
        mesh.get_node_or_null(&mesh.get_skeleton_path()).filter(|own| id_of(own) == id_of(skeleton))?;
        let (mut server, skin, global) =
            (RenderingServer::singleton(), reference.get_skin()?, mesh.get_global_transform_interpolated());
        let (rid, in_mesh) = (reference.get_skeleton(), inverse_3d(global)? * motion * global);
        for bind in 0..skin.get_bind_count().min(server.skeleton_get_bone_count(rid)) {
            let name = GString::from(&skin.get_bind_name(bind));
            if is_below(
                skeleton,
                if name.is_empty() { skin.get_bind_bone(bind) } else { skeleton.find_bone(&name) },
                bone,
            ) {
                let own = server.skeleton_bone_get_transform(rid, bind);
                server.skeleton_bone_set_transform(rid, bind, in_mesh * own);
                self.0.push((reference.clone(), bind, own));
            }
        }
        Some(())
    }

    pub fn restore(&mut self) {
        for (reference, bind, own) in self.0.drain(..).rev() {
            RenderingServer::singleton().skeleton_bone_set_transform(reference.get_skeleton(), bind, own);
        }
    }
}

/// Whether `bone` is `top`, or hangs from it.
fn is_below(skeleton: &Gd<Skeleton3D>, bone: i32, top: i32) -> bool {
    let valid = |bone: i32| Some(bone).filter(|bone| (0..skeleton.get_bone_count()).contains(bone));
    std::iter::successors(valid(bone), |&bone| valid(skeleton.get_bone_parent(bone))).any(|bone| bone == top)
}
