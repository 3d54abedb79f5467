//! A copy of one mesh of a target, which can be shown after the target has moved or gone.

use godot::classes::rendering_server::{ShadowCastingSetting, VisibilityRangeFadeMode};
use godot::classes::{GeometryInstance3D, MeshInstance3D, MultiMeshInstance3D, RenderingServer, SkinReference};
use godot::prelude::*;

use super::sprite;
use super::surfaces::{Surface, Surfaces, mesh_of};
use crate::direct;
use crate::draw::owned::Owned;
use crate::scene::known::KnownSpatial;
use crate::scene::spatial_kind::SpatialKind;

/// It has the original's shape and place, and no materials yet.
pub struct Piece {
    pub instance: Owned,
    pub surfaces: Surfaces,
    pub transform: Transform3D,
    pub transparency: f32,
    /// The server's skeleton lives, in its last pose, for as long as this does.
    skin: Option<Gd<SkinReference>>,
    own_skeleton: Option<Owned>,
    _base: Gd<Resource>,
}

impl Piece {
    pub fn of(known: &KnownSpatial, scenario: Rid, is_interpolating: bool) -> Option<Self> {
        let node = known.geometry.as_ref().filter(|node| known.kind.is_solid() && node.is_instance_valid())?;
        let transform = direct::read_spatial(&known.spatial, is_interpolating)?.transform;
        let mut surfaces = Surfaces::of(node, known);
        if let [Surface::Sprite(sprite)] = surfaces.each.as_slice() {
            surfaces.each = vec![Surface::Material(Some(sprite::material(sprite)))];
        }
        let base: Gd<Resource> = match known.kind {
            SpatialKind::MultiMesh => node.clone().cast::<MultiMeshInstance3D>().get_multimesh()?.upcast(),
            SpatialKind::Sprite => sprite::mesh(&node.clone().cast())?.upcast(),
            _ => mesh_of(known)?.upcast(),
        };
        let instance = Owned::instance(base.get_rid(), scenario);
        direct::set_instance_transform(instance.0, transform);
        copy_settings(node, instance.0);
        let skin = (known.kind == SpatialKind::Mesh).then(|| copy_pose(&node.clone().cast(), instance.0)).flatten();
        Some(Self {
            instance,
            surfaces,
            transform,
            transparency: node.get_transparency(),
            skin,
            own_skeleton: None,
            _base: base,
        })
    }

    /// Stops following the original's bones.
    pub fn hold_pose(&mut self) {
        let Some(skin) = self.skin.take() else { return };
        let mut server = RenderingServer::singleton();
        let (original, own) = (skin.get_skeleton(), Owned(server.skeleton_create()));
        let count = server.skeleton_get_bone_count(original);
        server.skeleton_allocate_data(own.0, count);
        for bone in 0..count {
            let pose = server.skeleton_bone_get_transform(original, bone);
            server.skeleton_bone_set_transform(own.0, bone, pose);
        }
        server.instance_attach_skeleton(self.instance.0, own.0);
        self.own_skeleton = Some(own);
    }

    /// Gives each of its surfaces a material.
    pub fn set_materials(&self, materials: impl Iterator<Item = Rid>) {
        let mut server = RenderingServer::singleton();
        for (index, material) in (0..).zip(materials) {
            if self.surfaces.are_separate {
                server.instance_set_surface_override_material(self.instance.0, index, material);
            } else if index == 0 {
                server.instance_geometry_set_material_override(self.instance.0, material);
            }
        }
    }

    /// Whether it has several materials that can only come from its mesh.
    pub fn has_fixed_materials(&self) -> bool {
        !self.surfaces.are_separate && self.surfaces.each.len() > 1
    }
}

fn copy_settings(node: &Gd<GeometryInstance3D>, instance: Rid) {
    let mut server = RenderingServer::singleton();
    server.instance_set_layer_mask(instance, node.get_layer_mask());
    server.instance_geometry_set_cast_shadows_setting(
        instance,
        ShadowCastingSetting::from_ord(node.get_cast_shadows_setting().ord()),
    );
    let (begin, end) = (node.get_visibility_range_begin(), node.get_visibility_range_end());
    server.instance_geometry_set_visibility_range(instance, begin, end, 0.0, 0.0, VisibilityRangeFadeMode::DISABLED);
    for uniform in server.instance_geometry_get_shader_parameter_list(node.get_instance()).iter_shared() {
        let name: StringName = uniform.get("name").and_then(|name| name.try_to_relaxed().ok()).unwrap_or_default();
        server.instance_geometry_set_shader_parameter(instance, &name, &node.get_instance_shader_parameter(&name));
    }
}

fn copy_pose(node: &Gd<MeshInstance3D>, instance: Rid) -> Option<Gd<SkinReference>> {
    let (mut server, skin) = (RenderingServer::singleton(), node.get_skin_reference());
    if let Some(skin) = &skin {
        server.instance_attach_skeleton(instance, skin.get_skeleton());
    }
    for shape in 0..node.get_blend_shape_count() {
        server.instance_set_blend_shape_weight(instance, shape, node.get_blend_shape_value(shape));
    }
    skin
}
