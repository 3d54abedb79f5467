//! What effects do to a target's own picture, beyond a flash: burn it away, outline it, break it, or bend one bone.

use glam::Vec3;

use super::pose::PoseTotals;
use crate::Rgba;
use crate::handle::{Handle, kind};
use crate::ids::{NodeId, PlayId};
use crate::shards::Burst;

/// A front that burns a target away. Its points are in body space: along the axes of the canvas or the world, from the
/// middle of the body, and in units of `radius`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Burn {
    /// 0 leaves the target whole, and 1 leaves nothing.
    pub amount: f32,
    /// The colours of the edge, from the side that has burnt.
    pub bands: [Rgba; 3],
    /// Whether the bands blend into each other.
    pub is_soft: bool,
    /// The width of the bright edge, as a fraction of the front's whole way.
    pub edge: f32,
    /// How many holes fit across the body, roughly.
    pub grain: f32,
    /// The front is a sphere about `start`, whose radius grows from the first value of `reach` to the second.
    pub start: Vec3,
    pub reach: [f32; 2],
    pub origin_to_middle: Vec3,
    pub radius: f32,
    pub seed: f32,
    /// Whether the flash guard counts the burn. It leaves alone the end of a target that the game removes.
    pub may_flash: bool,
}

impl Burn {
    /// A burn that leaves nothing.
    pub fn all() -> Self {
        Self { amount: 1.0, reach: [0.0, 1.0], radius: 1.0, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    pub line: Stroke,
    /// A wider stroke behind the line, such as a glow. Its width is 0 if there is none.
    pub rim: Stroke,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stroke {
    /// A stroke is made of many copies of its target. Each has this colour, so their alphas add up near the target.
    pub color: Rgba,
    /// In a recipe's pixels.
    pub width: f32,
}

impl Outline {
    /// The strokes that have a width, from the back.
    pub fn strokes(&self) -> impl Iterator<Item = Stroke> + use<> {
        [self.rim, self.line].into_iter().filter(|stroke| stroke.width > 0.0)
    }
}

/// The pieces of a target that should be shown on this frame.
#[derive(Clone, Copy)]
pub struct Shattering {
    /// The run's `Frame::id`.
    pub id: u64,
    pub play: PlayId,
    pub target: NodeId,
    pub burst: Burst,
    pub is_first: bool,
    /// The seconds since the target broke.
    pub age: f32,
    /// The factor on each piece's size, which falls to 0 at the end.
    pub size: f32,
    /// The colour of the broken edges. Its alpha is their width, from 0 to 1.
    pub edge: Rgba,
}

/// A pose of one bone and its children.
#[derive(Clone)]
pub struct BonePose {
    pub target: NodeId,
    pub bone: Handle<kind::BoneName>,
    pub request: Option<Handle<kind::Request>>,
    pub pose: PoseTotals,
}
