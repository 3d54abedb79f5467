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
    /// Runs on through hit-stops, and slows with a slow motion.
    Slowed,
}

impl TimeMode {
    pub const ALL: [Self; 3] = [Self::Real, Self::Game, Self::Slowed];
}

/// How many clocks there are: two for each [`TimeMode`].
pub const CLOCKS: usize = 6;

/// The seconds that one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub real: f32,
    pub game: f32,
    pub slowed: f32,
    pub paused: bool,
}

/// The clock of one [`TimeMode`], which a pause either stops or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock(u8);

impl Clock {
    /// Real time, which nothing stops.
    pub const WALL: Self = Self::new(TimeMode::Real, true);

    pub const fn new(mode: TimeMode, ignore_pause: bool) -> Self {
        Self(mode as u8 + 3 * ignore_pause as u8)
    }

    pub fn is_held_by_pause(self) -> bool {
        self.0 < 3
    }

    pub fn index(self) -> usize {
        usize::from(self.0).min(CLOCKS - 1)
    }
}

impl Step {
    /// A frame in which all clocks run alike.
    pub const fn even(seconds: f32) -> Self {
        Self { real: seconds, game: seconds, slowed: seconds, paused: false }
    }

    /// The seconds by which each [`Clock`] advances, by its index.
    pub fn per_clock(self) -> [f32; CLOCKS] {
        let held = if self.paused { 0.0 } else { 1.0 };
        [self.real * held, self.game * held, self.slowed * held, self.real, self.game, self.slowed]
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
