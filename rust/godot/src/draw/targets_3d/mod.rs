//! Lays each 3D target's totals over the instances that it draws.

pub mod copies;
mod instances;
mod opacity;
mod piece;
mod silhouettes;
mod sprite;
mod standard;
mod surfaces;

use std::rc::Rc;

use godot::prelude::*;
use impact_core::glam::{Affine3A, Mat3, Quat, Vec3};
use impact_core::totals::{NodeTotals, Totals};

pub use silhouettes::Silhouettes;
pub use surfaces::Surface;

use crate::convert::{affine, transform_3d, vec3};
use crate::direct;
use crate::report::warn;
use crate::scene::Scene;
use crate::scene::known::KnownSpatial;
use crate::scene::measures_3d::Measures3D;
use crate::scene::parts_3d::{self, Part3D};
use crate::scene::spatial_kind::SpatialKind;
use instances::Instances;
use opacity::Appearance;

#[derive(Default)]
pub struct Targets3D {
    instances: Instances,
    /// Kept for its memory.
    parts: Vec<Part3D>,
}

impl Targets3D {
    pub fn begin_frame(&mut self) {
        self.instances.begin_frame();
    }

    /// Moves all that hangs from a `camera` by `overlay`, which keeps it at its place in a shaken view.
    pub fn carry(&mut self, camera: &Rc<KnownSpatial>, overlay: Transform3D, scene: &mut Scene) {
        self.parts.clear();
        parts_3d::collect(camera, true, &mut scene.known, &mut self.parts);
        for part in self.parts.iter().filter(|part| can_move(&part.known)) {
            self.instances.of(&part.known).add_overlay(overlay, u32::MAX);
        }
    }

    pub fn draw(&mut self, totals: &Totals, scene: &mut Scene, silhouettes: &mut Silhouettes, is_interpolating: bool) {
        for (id, totals) in totals.nodes.rows().iter().filter(|(_, totals)| totals.is_3d) {
            let measures = totals.moves().then(|| scene.measures_3d(*id));
            let Some(target) = scene.known.spatial(*id) else { continue };
            let Some(state) = direct::read_spatial(&target.spatial, is_interpolating) else { continue };
            let overlay = measures.and_then(|measures| node_overlay(totals, &measures, state.transform));
            self.parts.clear();
            if state.has_children {
                parts_3d::collect(&target, false, &mut scene.known, &mut self.parts);
            } else {
                self.parts.push(Part3D { known: target, depth: 0, is_on_camera: false });
            }
            let appearance = Appearance::of(totals);
            for part in &self.parts {
                warn_of_skips(part, totals);
                let (moves, kind) = (overlay.filter(|_| !part.is_on_camera && can_move(&part.known)), part.known.kind);
                if moves.is_none() && !kind.is_solid() && kind != SpatialKind::Label {
                    continue;
                }
                let wanted = self.instances.of(&part.known);
                wanted.plain = wanted.plain.or((part.depth == 0).then_some(state.transform));
                if let Some(overlay) = moves {
                    wanted.add_overlay(overlay, part.depth);
                }
                wanted.appearance = match kind {
                    SpatialKind::Label => {
                        wanted.appearance.strongest(Appearance { flash: Default::default(), ..appearance })
                    }
                    _ if kind.is_solid() => wanted.appearance.strongest(appearance),
                    _ => wanted.appearance,
                };
            }
        }
        self.instances.commit(silhouettes, is_interpolating);
    }
}

/// Particles in the world's space would be dragged along, and notifiers and probes are not seen.
fn can_move(known: &KnownSpatial) -> bool {
    match known.kind {
        SpatialKind::Particles => known.node.get("local_coords").booleanize(),
        kind => kind.is_solid() || matches!(kind, SpatialKind::Label | SpatialKind::Attachment),
    }
}

fn warn_of_skips(part: &Part3D, totals: &NodeTotals) {
    let node = &part.known.node;
    let (fault, remedy) = match part.known.kind {
        SpatialKind::Label if totals.flash.amount() > 0.0 => {
            ("can't flash", "To leave it as it is, add it to the group impact_ignore")
        }
        SpatialKind::GridMap => {
            ("can't show effects on a target", "Play them on a MeshInstance3D, or add it to the group impact_ignore")
        }
        SpatialKind::Csg if part.depth == 0 && !node.clone().call("is_root_shape", &[]).booleanize() => {
            ("is drawn by the root of its CSG tree", "Play on that root")
        }
        _ => return,
    };
    // Each unnamed node of a crowd has a number of its own, and one message is enough.
    let name = Some(node.get_name().to_string()).filter(|name| !name.starts_with('@'));
    let name =
        name.map_or_else(|| format!("a {}", node.get_class()), |name| format!("the {} \"{name}\"", node.get_class()));
    warn!("{name} {fault}, so it is skipped. {remedy}.");
}

/// A target's squash, recoil and jitter as one transform in the world's space. `None` where it doesn't move.
pub fn node_overlay(totals: &NodeTotals, measures: &Measures3D, global: Transform3D) -> Option<Transform3D> {
    let global = affine(global);
    let to_world = Mat3::from(global.matrix3);
    if measures.is_own_body || !totals.moves() || !to_world.determinant().is_normal() {
        return None;
    }
    // A model is often turned to stand upright, so its own axes count as the world's that they are nearest to.
    let upright = upright(to_world);
    let mut matrix = upright * totals.own_stretch.matrix_3d() * upright.transpose();
    if totals.moves_in_world() {
        matrix = totals.world_stretch.matrix_3d() * Mat3::from_quat(Quat::from_scaled_axis(totals.rotation())) * matrix;
    }
    let mut pivot = global.transform_point3(vec3(measures.bounds.center()));
    if totals.on_feet {
        let (up, half_size) = (upright.y_axis, vec3(measures.bounds.size) / 2.0);
        pivot -= up * (to_world.transpose() * up).abs().dot(half_size);
    }
    let shift = pivot - matrix * pivot + totals.offset() * measures.recipe_pixel;
    Some(transform_3d(Affine3A::from_mat3_translation(matrix, shift)))
}

/// A rotation whose y is the axis of `basis` that points most nearly up.
fn upright(basis: Mat3) -> Mat3 {
    let axes = [basis.y_axis, basis.z_axis, basis.x_axis].map(Vec3::normalize);
    let index =
        (1..3).fold(0, |best, index| if axes[index].y.abs() > axes[best].y.abs() + 0.01 { index } else { best });
    let up = axes[index] * axes[index].y.signum();
    let side =
        axes[if index == 2 { 0 } else { 2 }].reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    Mat3::from_cols(side, up, side.cross(up))
}
