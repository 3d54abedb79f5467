//! The clocks that effects run on.

/// The most seconds that a single slow frame counts for, so that a hitch can't skip a whole effect.
pub const MAX_STEP: f32 = 1.0 / 15.0;

/// Time scales below this are a full stop: physics turns unstable on such short steps.
pub const FULL_STOP_BELOW: f32 = 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeMode {
    /// Runs on through hit-stops and slow motion.
    #[default]
    Real,
    /// Follows the time scale.
    Game,
}

/// The seconds that one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub real: f32,
    pub game: f32,
    pub paused: bool,
}

/// One of the four clocks: real or game time, each either stopped by a pause or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock(u8);

impl Clock {
    pub fn new(mode: TimeMode, ignore_pause: bool) -> Self {
        Self(u8::from(mode == TimeMode::Game) + 2 * u8::from(ignore_pause))
    }

    pub fn is_held_by_pause(self) -> bool {
        self.0 < 2
    }

    pub fn index(self) -> usize {
        usize::from(self.0 & 3)
    }
}

impl Step {
    /// The seconds by which each [`Clock`] advances, by its index.
    pub fn per_clock(self) -> [f32; 4] {
        let held = if self.paused { 0.0 } else { 1.0 };
        [self.real * held, self.game * held, self.real, self.game]
    }
}

/// Caps the length of a hitch, but not of the frames of a game that always runs slowly. After two long frames in a row,
/// the next counts in full.
#[derive(Default)]
pub struct HitchFilter {
    recent: [f32; 2],
}

impl HitchFilter {
    pub fn steady(seconds: f32) -> Self {
        Self { recent: [seconds; 2] }
    }

    /// Records a frame of `seconds`, and returns the seconds by which effects should advance.
    pub fn count(&mut self, seconds: f32) -> f32 {
        let [before, last] = self.recent;
        self.recent = [last, seconds];
        seconds.min(MAX_STEP.max(before.min(last) * 1.5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hitch_is_cut_short_and_a_slow_game_is_not() {
        let mut pace = HitchFilter::steady(0.01);
        assert_eq!([0.3, 0.3, 0.3, 0.01, 1.0].map(|step| pace.count(step)), [MAX_STEP, MAX_STEP, 0.3, 0.01, MAX_STEP]);
    }
}
