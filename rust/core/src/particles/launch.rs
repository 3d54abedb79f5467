//! Where and when a burst of particles starts.

use glam::{Vec3, Vec4};

use crate::brush::Brush;
use crate::hit::Place;
use crate::ids::{PlayId, ViewSet};
use crate::time::Clock;

/// The start values that all kinds of particles have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct Launch {
    pub play: PlayId,
    /// A unique id for this launch.
    pub tag: u64,
    pub place: Place,
    pub views: ViewSet,
    pub clock: Clock,
    pub life: f32,
    pub brush: Brush,
    /// The style's factor on all lengths.
    pub size: f32,
    /// The fraction of the view that the particles may cover.
    pub cover: f32,
    /// Whether the hit's source is protected. The particles then keep only the middle of protected nodes clear.
    pub is_heros_blow: bool,
    /// The easing's progress at the squares of 0.2, 0.4, 0.6 and 0.8. The samples are densest at the start, where an
    /// easing changes most.
    pub(crate) easing: Vec4,
}

impl Launch {
    /// `landing`, with the style's size and pixels.
    #[inline]
    pub fn styled(&self, landing: Landing) -> Landing {
        let pixel = if self.brush.grid > 0.0 { self.brush.grid.max(landing.pixel) } else { landing.pixel };
        Landing { scale: landing.scale * self.size, pixel, ..landing }
    }

    /// The same launch, for a particle that lives for only this fraction of its life.
    pub fn lasting(self, fraction: f32) -> Self {
        Self { life: self.life * fraction, ..self }
    }
}

/// Where a launch is drawn, on a canvas or in a 3D world.
#[derive(Clone, Copy, Debug, Default)]
pub struct Landing {
    pub position: Vec3,
    /// The canvas or world units that one pixel of a recipe covers.
    pub scale: f32,
    /// The canvas units that one screen pixel covers. In 3D the shader computes this itself.
    pub pixel: f32,
}
