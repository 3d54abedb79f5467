//! A 3D target's squash, recoil, jitter and pose as one transform.

use impact_core::glam::{Affine3A, Mat3A, Quat, Vec3A};
use impact_core::totals::NodeTotals;

use crate::convert::vec3;
use crate::scene::measures_3d::Measures3D;

/// The transform that the totals apply to a target, in world space. `None` if the target doesn't move.
#[inline(always)]
pub fn node_overlay(totals: &NodeTotals, measures: &Measures3D, global: Affine3A) -> Option<Affine3A> {
    if measures.is_own_body || !totals.moves() || !global.matrix3.determinant().is_normal() {
        return None;
    }
    let (upright, stretch) = (upright(global.matrix3), Mat3A::from(totals.own_stretch.matrix_3d()));
    // A turn about y doesn't change a stretch that is the same in all horizontal directions.
    let is_round = upright.y_axis == Vec3A::Y && totals.own_stretch.is_round_about_y();
    let mut matrix = if is_round { stretch } else { upright * stretch * upright.transpose() };
    let mut shift = Vec3A::ZERO;
    if totals.moves_in_world() {
        let turn = Mat3A::from_quat(Quat::from_scaled_axis(totals.rotation()));
        matrix = Mat3A::from(totals.world_stretch.matrix_3d()) * turn * matrix;
        shift = Vec3A::from(totals.offset()) * measures.recipe_pixel;
    }
    let mut pivot = global.transform_point3a(vec3(measures.bounds.center()).into());
    if let Some(pose) = &totals.pose {
        let scale = upright * Mat3A::from_diagonal(pose.safe_scale()) * upright.transpose();
        matrix = Mat3A::from_quat(Quat::from_scaled_axis(pose.turn)) * scale * matrix;
        shift += Vec3A::from(pose.shift(pivot.into(), measures.recipe_pixel));
    }
    if totals.on_feet {
        let (up, half_size) = (upright.y_axis, Vec3A::from(vec3(measures.bounds.size)) / 2.0);
        pivot -= up * (global.matrix3.transpose() * up).abs().dot(half_size);
    }
    Some(Affine3A { matrix3: matrix, translation: pivot - matrix * pivot + shift })
}

/// A rotation whose y is the axis of `basis` that points most nearly up. A model is often turned to stand upright.
fn upright(basis: Mat3A) -> Mat3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = basis;
    // The fast path, for the usual node that is turned only about y.
    if y.x == 0.0 && y.z == 0.0 && x.y == 0.0 {
        let side = x.normalize();
        return Mat3A::from_cols(side, Vec3A::Y, side.cross(Vec3A::Y));
    }
    let rise = |axis: Vec3A| axis.y * axis.y / axis.length_squared();
    let (up, side) = match rise(y) {
        most if most > 0.33 => (y, x),
        _ if rise(z) > rise(x) => (z, x),
        _ => (x, y),
    };
    let up = up.normalize() * up.y.signum();
    let side = side.reject_from_normalized(up).normalize();
    Mat3A::from_cols(side, up, side.cross(up))
}
