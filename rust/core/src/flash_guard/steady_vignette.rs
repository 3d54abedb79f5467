//! A vignette tells the player of a hurt, so one that comes too often to pulse is held steady instead.

use crate::Rgba;
use crate::totals::ScreenTotals;

/// The part of its peak at which it is held.
const HELD: f32 = 0.6;
/// The opacity that it loses in a second, once the hurts have ended.
const FADE: f32 = 1.5;

#[derive(Clone, Copy, Default)]
pub struct SteadyVignette {
    color: Rgba,
    reach: f32,
    is_held: bool,
}

impl SteadyVignette {
    /// `gain` is what the guard leaves of the pulses. Returns whether a hold begins, which is one rise.
    pub fn apply(&mut self, screen: &mut ScreenTotals, gain: f32, seconds: f32) -> bool {
        let (wanted, was_held) = (screen.vignette.color(), std::mem::replace(&mut self.is_held, gain < 1.0));
        if self.is_held {
            let level = self.color.w.max(wanted.w * HELD);
            // What is added comes in its own colour, and what is held keeps its.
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
