//! Estimates of how much of a view particles cover, for the mixer and the flash guard.

use glam::Vec2;

use crate::Rgba;
use crate::hit::HitInView;

/// The estimated screen coverage of a burst of particles, in a recipe's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    /// The largest area that the particles cover if none overlap, times their opacity.
    pub area: f32,
    /// How far the particles travel from the hit.
    pub reach: f32,
}

/// The areas between which a burst goes from small to large: about 1% and 3% of a view.
const SMALL: f32 = 6_000.0;
const LARGE: f32 = 20_000.0;

/// The opacity of a large bright burst with flashes off. It still has to show where the explosion is.
const DIMMEST: f32 = 0.15;

impl Ink {
    /// Combines two bursts. The areas add up, and the reach is their average, weighted by area.
    pub fn merge(self, other: Self) -> Self {
        let area = self.area + other.area;
        Self { area, reach: (self.reach * self.area + other.reach * other.area) / area.max(1e-6) }
    }

    /// The factor on the burst's opacity for the player's `flashes` setting. Only large, bright bursts are dimmed.
    pub fn dimming(self, color: Rgba, flashes: f32) -> f32 {
        let large = ((self.area - SMALL) / (LARGE - SMALL)).clamp(0.0, 1.0);
        let bright = (color.truncate().max_element() * 4.0 - 2.2).clamp(0.0, 1.0);
        1.0 - (1.0 - DIMMEST) * (1.0 - flashes) * large * bright
    }
}

/// How large a hit's particles appear, and how far off screen they are, in the views that show them best.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    /// The fraction of a view that one square pixel of a recipe covers.
    pixel_area: f32,
    /// The distance from the hit to the edge of the nearest view, in a recipe's pixels. It is negative inside a view.
    outside: f32,
}

impl Exposure {
    pub fn new(in_views: &[HitInView]) -> Self {
        let of_view = |in_view: &HitInView| {
            let beyond = in_view.focus.abs() - Vec2::new(in_view.aspect, 1.0) / 2.0;
            Self { pixel_area: in_view.pixel.powi(2) / in_view.aspect, outside: beyond.max_element() / in_view.pixel }
        };
        let most =
            |a: Self, b: Self| Self { pixel_area: a.pixel_area.max(b.pixel_area), outside: a.outside.min(b.outside) };
        in_views.iter().map(of_view).reduce(most).unwrap_or_else(|| of_view(&HitInView::default()))
    }

    /// The fraction of the view that `ink` may cover. It is 0 if the particles can't reach any view.
    pub fn cover(self, ink: Ink) -> f32 {
        if self.outside > ink.reach { 0.0 } else { ink.area * self.pixel_area }
    }
}
