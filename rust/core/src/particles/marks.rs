//! Marks, from the frame's totals to the records of `marks.gdshaderinc`.

use glam::{Affine3A, Vec3};

use super::launch::{Landing, Launch};
use super::record::{Record, record};
use crate::Rgba;
use crate::ids::NodeId;
pub use crate::kinds::MarkKind;

/// A mark that stays on the ground, or on the surface that was hit.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub kind: MarkKind,
    pub color: Rgba,
    /// The width, in a recipe's pixels.
    pub size: f32,
    /// On a canvas, how much a mark on the ground is squashed, as a ring's `flatten`.
    pub flatten: f32,
}

pub struct MarkSpawn {
    pub launch: Launch,
    pub mark: Mark,
    pub target: Option<NodeId>,
    pub direction: Vec3,
    /// The normal of the surface that the mark lies on. Zero puts the mark on the ground below the launch.
    pub normal: Vec3,
    /// How far the target's feet are below the launch.
    pub height: f32,
}

record! {
    MarkBody {
        color: Rgba,
        /// The mark's two half axes, on the canvas or in the world. The first points along the blow.
        along: Vec3,
        /// A [`MarkKind`].
        kind: f32,
        across: Vec3,
        /// A random number, which makes each mark different.
        luck: f32,
    }
}

impl MarkSpawn {
    /// The mark's record, on a surface with this `normal`. On a canvas the normal is ignored.
    pub fn body(&self, landing: &Landing, normal: Vec3) -> MarkBody {
        let (mut rng, is_3d) = (fastrand::Rng::with_seed(self.launch.tag), self.launch.place.in_world.is_some());
        let normal = if is_3d { normal } else { Vec3::Z };
        let (one, other) = normal.any_orthonormal_pair();
        let (sin, cos) = libm::sincosf(rng.f32() * std::f32::consts::TAU);
        let along = (self.direction.reject_from_normalized(normal) + (one * cos + other * sin) * 0.3).normalize_or(one);
        let is_flat = !is_3d && self.normal == Vec3::ZERO;
        let squash = Vec3::new(1.0, if is_flat { 1.0 - self.mark.flatten } else { 1.0 }, 1.0);
        let half = squash * self.mark.size * landing.scale * (0.425 + 0.15 * rng.f32());
        let (kind, luck) = (f32::from(self.mark.kind as u8), rng.u16(..) as f32);
        MarkBody { color: self.mark.color, along: along * half, kind, across: normal.cross(along) * half, luck }
    }
}

/// Moves a mark's record with the surface that it is on.
pub fn carry(record: &mut Record, motion: Affine3A) {
    record.head.origin = motion.transform_point3(record.head.origin);
    let body = record.body_mut::<MarkBody>();
    (body.along, body.across) = (motion.transform_vector3(body.along), motion.transform_vector3(body.across));
}
