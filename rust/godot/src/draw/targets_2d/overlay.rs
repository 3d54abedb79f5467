//! A target's squash, recoil, jitter and pose as one transform.

use godot::prelude::*;
use impact_core::glam::{Mat2, Vec2};
use impact_core::totals::NodeTotals;

use crate::convert::{about, vec2, vector2};
use crate::scene::measures::Measures;

/// The transform that the totals apply to a node, in the node's own space. `global` gives the node's global transform.
#[inline]
pub fn node_overlay(totals: &NodeTotals, measures: &Measures, global: impl FnOnce() -> Transform2D) -> Transform2D {
    let (mut matrix, mut shift) = (totals.own_stretch.matrix(), Vec2::ZERO);
    if needs_global_transform(totals, measures) {
        let (offset, turn) = (totals.offset().truncate(), totals.rotation().z);
        let global = global();
        let to_world = Mat2::from_cols(vec2(global.a), vec2(global.b));
        if to_world.determinant().is_normal() {
            let to_own = to_world.inverse();
            let turned = if turn == 0.0 { Mat2::IDENTITY } else { Mat2::from_angle(turn) };
            matrix = to_own * totals.world_stretch.matrix() * turned * to_world * matrix;
            shift = to_own * offset * measures.recipe_pixel;
            if let Some(pose) = &totals.pose {
                let (center, flip) = (vec2(global * measures.bounds.center()), to_world.determinant().signum());
                matrix = Mat2::from_scale_angle(pose.safe_scale().truncate(), pose.turn.z * flip) * matrix;
                shift += to_own * pose.shift(center.extend(0.0), measures.recipe_pixel).truncate();
            }
            if totals.grid > 0.0 {
                if measures.is_control {
                    shift.y -= hop_in_place_of(&mut matrix) * measures.bounds.size.y;
                }
                shift = to_own * (to_world * shift / totals.grid).round() * totals.grid;
            }
        }
    }
    let (bounds, height) = (measures.bounds, if totals.on_feet { 1.0 } else { 0.5 });
    about(bounds.position + bounds.size * Vector2::new(0.5, height), matrix).translated(vector2(shift))
}

/// Whether [`node_overlay`] calls its `global`.
#[inline]
pub fn needs_global_transform(totals: &NodeTotals, measures: &Measures) -> bool {
    totals.moves_in_world() || totals.pose.is_some() || (totals.grid > 0.0 && measures.is_control)
}

/// Takes the scale and the turn out of `matrix`, because they would make a pixel font uneven. Returns how far the
/// Control rises instead, as a fraction of its height. A Control that has shrunk to under half its size isn't drawn.
fn hop_in_place_of(matrix: &mut Mat2) -> f32 {
    let scale = Vec2::new(matrix.x_axis.length(), matrix.y_axis.length());
    *matrix = if scale.max_element() < 0.5 { Mat2::ZERO } else { Mat2::IDENTITY };
    (scale.y - 1.0).clamp(-0.5, 0.5)
}
