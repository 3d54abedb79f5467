//! Finds the parts of a 3D target, and their bounds.

use std::rc::Rc;

use godot::classes::base_material_3d::BillboardMode;
use godot::classes::{Camera3D, CollisionShape3D, MeshInstance3D, Skeleton3D, SpriteBase3D};
use godot::prelude::*;

use super::known::{KnownNodes, KnownSpatial};
use super::parts::IGNORE_GROUP;
use super::spatial_kind::SpatialKind;
use super::textures::OpaqueRegions;
use crate::convert::{id_of, inverse_3d};
use crate::direct;

/// A target, or a node under it.
pub struct Part3D {
    pub known: Rc<KnownSpatial>,
    /// How many levels the node is below the target.
    pub depth: u32,
    /// Whether the node is under a current camera in the target, like a first-person weapon. It stays with the view.
    pub is_on_camera: bool,
}

/// Adds `target` and the visible nodes that are placed relative to it, parents first. Nodes in the ignore group are
/// left out, unless `takes_ignored` is set.
pub fn collect(target: &Rc<KnownSpatial>, takes_ignored: bool, known: &mut KnownNodes, parts: &mut Vec<Part3D>) {
    let group = (!takes_ignored).then(|| StringName::from(IGNORE_GROUP));
    add(Part3D { known: target.clone(), depth: 0, is_on_camera: false }, group.as_ref(), known, parts);
}

fn add(part: Part3D, ignored: Option<&StringName>, known: &mut KnownNodes, parts: &mut Vec<Part3D>) {
    let (parent, depth) = (part.known.clone(), part.depth + 1);
    let is_view = || parent.kind == SpatialKind::Camera && parent.spatial.clone().cast::<Camera3D>().is_current();
    let is_on_camera = part.is_on_camera || (part.depth > 0 && is_view());
    parts.push(part);
    for index in 0..parent.node.get_child_count() {
        let Some(child) = parent.node.get_child(index).and_then(|child| known.spatial(id_of(&child))) else { continue };
        let is_skipped = !child.spatial.is_visible()
            || child.spatial.is_set_as_top_level()
            || ignored.is_some_and(|group| child.node.is_in_group(group));
        if !is_skipped {
            add(Part3D { known: child, depth, is_on_camera }, ignored, known, parts);
        }
    }
}

/// What `parts` draw, in the space of a target with this `global` transform. Collision shapes stand in for a body
/// that draws nothing, as in first person.
pub fn bounds(global: Transform3D, parts: &[Part3D]) -> Aabb {
    union(global, parts, drawn_box).or_else(|| union(global, parts, shape_box)).unwrap_or_default()
}

/// [`bounds`] without the transparent padding of sprites.
pub fn visible_bounds(global: Transform3D, parts: &[Part3D], visible: &mut OpaqueRegions) -> Aabb {
    let trimmed = |known: &KnownSpatial| {
        let sprite =
            known.spatial.clone().try_cast::<SpriteBase3D>().ok().filter(|sprite| sprite.get_axis() == Vector3Axis::Z);
        let Some((sprite, part)) = sprite.and_then(|sprite| Some((sprite, visible.of_sprite(&known.node)?))) else {
            return drawn_box(known);
        };
        let (frame, pixel) = (sprite.get_item_rect(), sprite.get_pixel_size());
        let (low, size) = (
            (frame.position + Vector2::new(part.position.x, 1.0 - part.end().y) * frame.size) * pixel,
            part.size * frame.size * pixel,
        );
        // A billboard turns, so it is as deep as it is wide.
        let depth = if sprite.get_billboard_mode() == BillboardMode::DISABLED { 0.0 } else { size.x };
        Some(Aabb::new(Vector3::new(low.x, low.y, -depth / 2.0), Vector3::new(size.x, size.y, depth)))
    };
    union(global, parts, trimmed).unwrap_or_else(|| bounds(global, parts))
}

/// Merges the boxes that `box_of` gives for the parts that are not on a camera, in the target's space.
fn union(global: Transform3D, parts: &[Part3D], mut box_of: impl FnMut(&KnownSpatial) -> Option<Aabb>) -> Option<Aabb> {
    let to_target = inverse_3d(global)?;
    let in_target = |part: &Part3D| {
        let own = box_of(&part.known).filter(|own| own.is_finite() && own.size != Vector3::ZERO)?;
        Some(if part.depth == 0 {
            own
        } else {
            to_target * direct::read_spatial(&part.known.spatial, false)?.transform * own
        })
    };
    let boxes = parts.iter().filter(|part| !part.is_on_camera).filter_map(in_target);
    boxes.map(Aabb::abs).reduce(Aabb::merge).filter(|bounds| bounds.is_finite())
}

fn drawn_box(known: &KnownSpatial) -> Option<Aabb> {
    // A shape under the root of a CSG tree may only subtract, so only the root's box counts.
    if known.kind == SpatialKind::Csg && !known.node.clone().call("is_root_shape", &[]).booleanize() {
        return None;
    }
    let own = known.geometry.as_ref().filter(|_| known.kind.is_solid() || known.kind == SpatialKind::Label)?.get_aabb();
    let skinning = known.mesh.as_ref().and_then(skinning_at_rest);
    Some(skinning.map_or(own, |skinning| skinning * own))
}

/// The transform that a skin's first bone gives the mesh at rest. An imported skin often scales and turns its whole
/// mesh, and the mesh's own box doesn't show that.
fn skinning_at_rest(mesh: &Gd<MeshInstance3D>) -> Option<Transform3D> {
    let skin = mesh.get_skin_reference()?.get_skin().filter(|skin| skin.get_bind_count() > 0)?;
    let skeleton = mesh.get_node_or_null(&mesh.get_skeleton_path())?.try_cast::<Skeleton3D>().ok()?;
    let name = GString::from(&skin.get_bind_name(0));
    let bone = if name.is_empty() { skin.get_bind_bone(0) } else { skeleton.find_bone(&name) };
    (0..skeleton.get_bone_count()).contains(&bone).then(|| skeleton.get_bone_global_rest(bone) * skin.get_bind_pose(0))
}

fn shape_box(known: &KnownSpatial) -> Option<Aabb> {
    let node = (known.kind == SpatialKind::Shape).then(|| known.spatial.clone().cast::<CollisionShape3D>())?;
    Some(node.get_shape()?.get_debug_mesh()?.get_aabb())
}
