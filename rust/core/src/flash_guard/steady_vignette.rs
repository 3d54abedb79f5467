//! A vignette tells the player of damage. So a vignette that would pulse too often is held steady, and not dimmed away.

use crate::Rgba;
use crate::totals::ScreenTotals;

/// The fraction of its peak opacity at which the vignette is held.
const HELD: f32 = 0.6;
/// The opacity that a held vignette loses per second, once the hold has ended.
const FADE: f32 = 1.5;

#[derive(Clone, Copy, Default)]
pub struct SteadyVignette {
    color: Rgba,
    reach: f32,
    is_held: bool,
}

impl SteadyVignette {
    /// Holds the screen's vignette steady while the guard's `gain` for it is below 1. Returns whether a hold has just
    /// begun, which counts as one rise.
    pub fn apply(&mut self, screen: &mut ScreenTotals, gain: f32, seconds: f32) -> bool {
        let (wanted, was_held) = (screen.vignette.color(), std::mem::replace(&mut self.is_held, gain < 1.0));
        if self.is_held {
            let level = self.color.w.max(wanted.w * HELD);
            // The added opacity gets the new colour, and the held opacity keeps the old colour.
            self.color = wanted.lerp(self.color, self.color.w / level.max(1e-6)).with_w(level);
            self.reach = self.reach.max(screen.vignette_reach);
        } else {
            self.color.w -= FADE * seconds;
        }
        if self.color.w <= 0.0 {
            *self = Self::default();
            return false;
        }
        let pulse = wanted.w * gain * (1.0 - self.color.w);
        let level = self.color.w + pulse;
        screen.vignette.set(self.color.lerp(wanted, pulse / level).with_w(level));
        screen.vignette_reach = screen.vignette_reach.max(self.reach);
        self.is_held && !was_held
    }

    pub fn is_shown(&self) -> bool {
        self.color.w > 0.0
    }
}
