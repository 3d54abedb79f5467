//! Where and when a burst of particles starts.

use glam::{Vec3, Vec4};

use crate::hit::Place;
use crate::ids::{PlayId, ViewSet};
use crate::time::Clock;

/// What all kinds of particle start with.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub play: PlayId,
    /// Names this launch among all others.
    pub tag: u64,
    pub place: Place,
    pub views: ViewSet,
    pub clock: Clock,
    pub life: f32,
    /// The part of the view that it may cover.
    pub cover: f32,
    /// Whether a protected node has dealt the blow. It then keeps only that node's middle clear.
    pub is_heros_blow: bool,
    /// The easing's progress at the squares of 0.2, 0.4, 0.6 and 0.8: closest where it changes most.
    pub(crate) easing: Vec4,
}

/// Where a launch is drawn, on a canvas or in a 3D world.
#[derive(Clone, Copy, Debug, Default)]
pub struct Landing {
    pub position: Vec3,
    /// The units that one pixel of a recipe stands for.
    pub scale: f32,
    /// The canvas units that one pixel of the screen covers. In a world the shader works it out.
    pub pixel: f32,
}
