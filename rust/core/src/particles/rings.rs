//! Rings, from the frame's totals to the records of `rings.gdshaderinc`.

use glam::{Vec2, Vec3};

use super::launch::{Landing, Launch};
use super::record::record;
use crate::Rgba;

/// A ring that grows and thins. Lengths are in pixels before the world scale.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub color: Rgba,
    pub radius: f32,
    pub start_radius: f32,
    pub width: f32,
    /// 0 is a circle, and toward 1 the ring lies flat on the ground. In 3D, any value above 0 lays it at the target's
    /// feet.
    pub flatten: f32,
}

pub struct RingSpawn {
    pub launch: Launch,
    pub ring: Ring,
    /// The normal of the surface that a flat ring lies on, or zero for the ground.
    pub normal: Vec3,
}

record! {
    /// Lengths are in the units of the canvas or the world.
    RingBody {
        color: Rgba,
        start_radius: f32,
        end_radius: f32,
        width: f32,
        /// The ring's height as a fraction of its width.
        roundness: f32,
        /// On a canvas, the size of a screen pixel.
        pixel: f32,
        /// In a world, how far in front of its origin the ring must be to clear the target.
        target_radius: f32,
        unused: Vec2,
        normal: Vec3,
        unused_too: f32,
    }
}

impl RingSpawn {
    pub fn body(&self, landing: &Landing) -> RingBody {
        RingBody {
            color: self.ring.color,
            start_radius: self.ring.start_radius * landing.scale,
            end_radius: self.ring.radius * landing.scale,
            width: self.ring.width * landing.scale,
            roundness: 1.0 - self.ring.flatten,
            pixel: landing.pixel,
            target_radius: self.launch.place.in_world.map_or(0.0, |world| world.radius),
            normal: self.normal.normalize_or(Vec3::Y),
            ..RingBody::default()
        }
    }
}
