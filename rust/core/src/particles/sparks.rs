//! Sparks, from the frame's totals to the records of `sparks.gdshaderinc`.

use glam::{Vec2, Vec3};

use super::launch::{Landing, Launch};
use super::record::record;
use crate::Rgba;
use crate::handle::{Handle, kind};

/// How many sparks one record stands for. The shader scatters them from a seed.
pub const SPARKS_PER_RECORD: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SparkShape {
    Streak,
    Square,
    Dust,
}

/// A burst of sparks. Each travels `speed × (1 − e^(−drag × t)) / drag`, and falls by `gravity × t² / 2`.
#[derive(Clone)]
pub struct Sparks {
    pub count: u32,
    pub shape: SparkShape,
    pub color: Rgba,
    pub end_color: Rgba,
    pub size: f32,
    pub speed: f32,
    /// The cone's whole angle.
    pub spread: f32,
    /// Used where the play has no direction. With neither, sparks fly all round.
    pub direction: Vec2,
    pub reverse: bool,
    pub drag: f32,
    pub gravity: f32,
    /// A texture that replaces the shape.
    pub texture: Option<Handle<kind::Texture>>,
    /// How many animation frames lie side by side in the texture.
    pub frames: u32,
}

pub struct SparkSpawn {
    pub launch: Launch,
    pub sparks: Sparks,
    /// The middle of the cone, on the canvas or in the world.
    pub direction: Vec3,
}

record! {
    /// Lengths are in the units of the canvas or the world.
    SparksBody {
        color: Rgba,
        end_color: Rgba,
        /// The direction of the cone's middle, in the plane of x and y.
        angle: f32,
        /// The cone's whole angle.
        cone: f32,
        drag: f32,
        /// On a canvas, the size of a screen pixel. In a world, the z of the cone's direction.
        pixel_or_z: f32,
        size: f32,
        speed: f32,
        gravity: f32,
        /// In a world, how far in front of their origin the sparks must be to clear the target.
        target_radius: f32,
        /// The index of this record's first spark in its burst, and how many sparks the whole burst has.
        first: f32,
        count: f32,
        /// A [`SparkShape`].
        shape: f32,
        frames: f32,
    }
}

impl Sparks {
    /// Reduces the sparks' screen coverage to `fraction`. Streaks fade, and other sparks shrink.
    pub(crate) fn lessen(&mut self, fraction: f32) {
        if self.shape == SparkShape::Streak && self.texture.is_none() {
            self.fade(fraction);
        } else {
            self.size *= fraction.sqrt();
        }
    }

    pub(crate) fn fade(&mut self, opacity: f32) {
        self.color.w *= opacity;
        self.end_color.w *= opacity;
    }
}

impl SparkSpawn {
    /// The shader records of the burst, each with the number of sparks that it holds.
    pub fn bodies(&self, landing: &Landing) -> impl Iterator<Item = (SparksBody, u32)> {
        let (sparks, world) = (&self.sparks, self.launch.place.in_world);
        let body = SparksBody {
            color: sparks.color,
            end_color: sparks.end_color,
            angle: self.direction.truncate().to_angle(),
            cone: sparks.spread,
            drag: sparks.drag,
            pixel_or_z: if world.is_some() { self.direction.z } else { landing.pixel },
            size: sparks.size * landing.scale,
            speed: sparks.speed * landing.scale,
            gravity: sparks.gravity * landing.scale,
            target_radius: world.map_or(0.0, |world| world.radius),
            first: 0.0,
            count: sparks.count as f32,
            shape: f32::from(sparks.shape as u8),
            frames: sparks.frames as f32,
        };
        let firsts = (0..sparks.count).step_by(SPARKS_PER_RECORD as usize);
        firsts
            .map(move |first| (SparksBody { first: first as f32, ..body }, SPARKS_PER_RECORD.min(sparks.count - first)))
    }
}
