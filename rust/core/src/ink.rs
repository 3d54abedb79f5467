//! Estimates of how much of a view particles cover, for the mixer and the flash guard.

use glam::Vec2;

use crate::Rgba;
use crate::hit::HitInView;

/// In a recipe's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    /// What is covered at the most, if nothing overlaps, times the opacity.
    pub area: f32,
    /// How far from the hit it gets.
    pub reach: f32,
}

/// The areas between which a burst goes from small to large: about 1% and 3% of a view.
const SMALL: f32 = 6_000.0;
const LARGE: f32 = 20_000.0;

/// The opacity of a large bright burst with flashes off. It still has to show where the explosion is.
const DIMMEST: f32 = 0.15;

impl Ink {
    pub fn merge(self, other: Self) -> Self {
        let area = self.area + other.area;
        Self { area, reach: (self.reach * self.area + other.reach * other.area) / area.max(1e-6) }
    }

    /// The factor on its opacity, by the player's setting for flashes.
    pub fn dimming(self, color: Rgba, flashes: f32) -> f32 {
        let large = ((self.area - SMALL) / (LARGE - SMALL)).clamp(0.0, 1.0);
        let bright = (color.truncate().max_element() * 4.0 - 2.2).clamp(0.0, 1.0);
        1.0 - (1.0 - DIMMEST) * (1.0 - flashes) * large * bright
    }
}

/// How a hit shows in the view that shows it most.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    /// The part of a view that a recipe's square pixel covers.
    pixel_area: f32,
    /// How far outside of every view it is, in a recipe's pixels.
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

    /// The part of the view that `ink` may cover.
    pub fn cover(self, ink: Ink) -> f32 {
        if self.outside > ink.reach { 0.0 } else { ink.area * self.pixel_area }
    }
}
