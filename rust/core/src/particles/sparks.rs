//! Sparks, from the frame's totals to the records of `sparks.gdshaderinc`.

use glam::{Vec2, Vec3};

use super::launch::{Landing, Launch};
use super::record::record;
use crate::Rgba;
use crate::contact::in_ball;
use crate::handle::{Handle, kind};
use crate::ids::NodeId;
pub use crate::kinds::SparkShape;

/// How many sparks one record stands for. The shader scatters them from a seed.
pub const SPARKS_PER_RECORD: u32 = 12;

/// How many different points the sparks of one burst start at, where they start all over a body.
const MOST_STARTS: u32 = 16;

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
    /// The fraction of its speed that a chip keeps in a bounce.
    pub bounce: f32,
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
    /// Half the size of the body that the sparks start all over, or zero if they start at one point.
    pub scatter: Vec3,
    /// For chips: how far the target's feet are below the start.
    pub height: f32,
    pub target: Option<NodeId>,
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
        /// Three whole numbers: the index of this record's first spark in its burst, plus 1,024 times the burst's
        /// count, plus 1,024² times the record's count.
        counts: f32,
        /// A [`SparkShape`], plus 16 times the texture's frames.
        look: f32,
        /// How far the floor is below the start, and the fraction of its speed that a chip keeps in a bounce.
        height: f32,
        bounce: f32,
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
    /// The shader records of the burst, each with its landing and the number of sparks that it holds. `height` is how
    /// far the floor is below `landing`.
    pub fn bodies(&self, landing: &Landing, height: f32) -> impl Iterator<Item = (Landing, SparksBody, u32)> {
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
            counts: 0.0,
            look: (sparks.shape as u32 + 16 * sparks.frames) as f32,
            height,
            bounce: sparks.bounce,
        };
        let is_scattered = self.scatter != Vec3::ZERO;
        // A record has one start, so scattered sparks need many records.
        let most =
            if is_scattered { sparks.count.div_ceil(MOST_STARTS).min(SPARKS_PER_RECORD) } else { SPARKS_PER_RECORD };
        let mut rng = fastrand::Rng::with_seed(self.launch.tag);
        (0..sparks.count).step_by(most.max(1) as usize).map(move |first| {
            let (count, shift) = (
                most.min(sparks.count - first),
                if is_scattered { in_ball(&mut rng) * self.scatter } else { Vec3::ZERO },
            );
            let counts = (first + (sparks.count << 10) + (count << 20)) as f32;
            let height = height + if world.is_some() { shift.y } else { -shift.y };
            (Landing { position: landing.position + shift, ..*landing }, SparksBody { counts, height, ..body }, count)
        })
    }
}
