//! A copy of one mesh of a target, which can be shown after the target has moved or gone.

use godot::classes::geometry_instance_3d::GiMode;
use godot::classes::rendering_server::{InstanceFlags, ShadowCastingSetting, VisibilityRangeFadeMode};
use godot::classes::{GeometryInstance3D, MeshInstance3D, MultiMeshInstance3D, RenderingServer, SkinReference};
use godot::prelude::*;

use super::label::{self, Glyphs};
use super::sprite;
use super::surfaces::{Surface, Surfaces, mesh_of};
use crate::direct;
use crate::draw::owned::Owned;
use crate::scene::known::KnownSpatial;
use crate::scene::parts::NO_FLASH_GROUP;
use crate::scene::spatial_kind::SpatialKind;
use crate::scene::textures::with_snapshots;

/// An instance with the original's mesh and transform. The caller gives it materials.
pub struct Piece {
    pub instance: Owned,
    pub surfaces: Surfaces,
    pub transform: Transform3D,
    pub transparency: f32,
    /// False for a part in the group `impact_no_flash`.
    pub flashes: bool,
    pub is_multimesh: bool,
    /// Set only for a Label3D that has no material override.
    pub glyphs: Option<Glyphs>,
    /// Keeps the original's skeleton alive in the server, in its last pose.
    skin: Option<Gd<SkinReference>>,
    own_skeleton: Option<Owned>,
    _base: Gd<Resource>,
}

impl Piece {
    pub fn of(known: &KnownSpatial, scenario: Rid, is_interpolating: bool) -> Option<Self> {
        let node = known
            .geometry
            .as_ref()
            .filter(|node| (known.kind.is_solid() || known.kind == SpatialKind::Label) && node.is_instance_valid())?;
        let transform = direct::read_spatial(&known.spatial, is_interpolating)?.transform;
        let mut surfaces = Surfaces::of(node, known);
        if let [Surface::Sprite(sprite)] = surfaces.each.as_slice() {
            surfaces.each = vec![Surface::Material(Some(sprite::material(sprite)))];
        }
        let base: Gd<Resource> = match known.kind {
            SpatialKind::MultiMesh => node.clone().cast::<MultiMeshInstance3D>().get_multimesh()?.upcast(),
            SpatialKind::Sprite => sprite::mesh(&node.clone().cast())?.upcast(),
            SpatialKind::Label => label::mesh(&node.clone().cast()).upcast(),
            _ => mesh_of(known)?.upcast(),
        };
        let is_label = known.kind == SpatialKind::Label && node.get_material_override().is_none();
        let glyphs = is_label.then(|| Glyphs::of(&node.clone().cast(), base.get_rid()));
        let instance = Owned::instance(base.get_rid(), scenario);
        direct::set_instance_transform(instance.0, transform);
        copy_settings(node, instance.0);
        let skin = (known.kind == SpatialKind::Mesh).then(|| copy_pose(&node.clone().cast(), instance.0)).flatten();
        Some(Self {
            instance,
            surfaces,
            transform,
            transparency: node.get_transparency(),
            flashes: !node.is_in_group(NO_FLASH_GROUP),
            is_multimesh: known.kind == SpatialKind::MultiMesh,
            glyphs,
            skin,
            own_skeleton: None,
            _base: base,
        })
    }

    /// Replaces viewport textures by snapshots, so that the piece can outlive those viewports.
    pub fn take_snapshots(&mut self) {
        for surface in &mut self.surfaces.each {
            *surface = Surface::Material(surface.material().cloned().map(with_snapshots));
        }
        self.surfaces.overlay = self.surfaces.overlay.take().map(with_snapshots);
    }

    /// Freezes the pose: gives the piece its own copy of the skeleton, which no longer follows the original's bones.
    pub fn freeze_pose(&mut self) {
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

    /// Sets the material of each surface, in order. If the surfaces can't have separate materials, all get the first.
    pub fn set_materials(&self, materials: impl Iterator<Item = Rid>) {
        let mut server = RenderingServer::singleton();
        for index in 0..self.glyphs.as_ref().map_or(0, |glyphs| server.mesh_get_surface_count(glyphs.mesh)) {
            server.instance_set_surface_override_material(self.instance.0, index, Rid::Invalid);
        }
        for (index, material) in (0..).zip(materials) {
            if self.surfaces.are_separate {
                server.instance_set_surface_override_material(self.instance.0, index, material);
            } else if index == 0 {
                server.instance_geometry_set_material_override(self.instance.0, material);
            }
        }
    }

    /// Whether the piece has several materials that can't be set one by one, as on a MultiMesh.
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
    let (near, far) = (node.get_visibility_range_begin_margin(), node.get_visibility_range_end_margin());
    let fade = VisibilityRangeFadeMode::from_ord(node.get_visibility_range_fade_mode().ord());
    server.instance_geometry_set_visibility_range(instance, begin, end, near, far, fade);
    server.instance_set_pivot_data(instance, node.get_sorting_offset(), node.is_sorting_use_aabb_center());
    server.instance_geometry_set_lod_bias(instance, node.get_lod_bias());
    server.instance_set_extra_visibility_margin(instance, node.get_extra_cull_margin());
    let own_box = Some(node.get_custom_aabb()).filter(|own| own.size != Vector3::ZERO);
    // A sprite's or a label's box is that of its mesh, which may turn to the camera.
    server.instance_set_custom_aabb(
        instance,
        own_box.unwrap_or(if node.get("billboard").booleanize() { node.get_aabb() } else { Aabb::default() }),
    );
    let flags = [
        (InstanceFlags::USE_BAKED_LIGHT, node.get_gi_mode() == GiMode::STATIC),
        (InstanceFlags::USE_DYNAMIC_GI, node.get_gi_mode() == GiMode::DYNAMIC),
        (InstanceFlags::IGNORE_OCCLUSION_CULLING, node.get("ignore_occlusion_culling").booleanize()),
    ];
    flags.into_iter().for_each(|(flag, is_on)| server.instance_geometry_set_flag(instance, flag, is_on));
    for uniform in server.instance_geometry_get_shader_parameter_list(node.get_instance()).iter_shared() {
        let name: StringName = uniform.get("name").and_then(|name| name.try_to_relaxed().ok()).unwrap_or_default();
        server.instance_geometry_set_shader_parameter(instance, &name, &node.get_instance_shader_parameter(&name));
    }
}

/// Gives `instance` the node's skeleton and blend shape weights. Returns the skin, which keeps the skeleton alive.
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
