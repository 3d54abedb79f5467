//! A view's trauma, and the shake that it causes.

use glam::Vec2;

use crate::time::Step;
use crate::wobble::wobble;

/// How one camera shakes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShakeTuning {
    /// In view heights.
    pub max_offset: Vec2,
    /// In radians.
    pub max_roll: f32,
    /// Trauma lost per second.
    pub decay: f32,
    /// The speed of the noise, in changes of direction per second.
    pub frequency: f32,
    pub strength: f32,
}

impl Default for ShakeTuning {
    fn default() -> Self {
        Self {
            max_offset: Vec2::splat(0.06),
            max_roll: 2.0_f32.to_radians(),
            decay: 1.5,
            frequency: 22.0,
            strength: 1.0,
        }
    }
}

/// One view's trauma, from 0 to 1. Each array has two entries: trauma that a pause stops, and trauma that ignores it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trauma {
    levels: [f32; 2],
    kept: [f32; 2],
    /// The position in the noise.
    time: f64,
}

impl Trauma {
    pub fn total(&self) -> f32 {
        (self.levels[0] + self.levels[1]).min(1.0)
    }

    /// Adds up to `amount` without passing `cap`, and returns what it added.
    pub fn add(&mut self, amount: f32, cap: f32, ignore_pause: bool) -> f32 {
        let level = &mut self.levels[usize::from(ignore_pause)];
        let added = amount.min(cap.min(1.0) - *level).max(0.0);
        *level += added;
        added
    }

    pub fn remove(&mut self, amount: f32, ignore_pause: bool) {
        let level = &mut self.levels[usize::from(ignore_pause)];
        *level = if *level - amount < 1e-4 { 0.0 } else { *level - amount };
    }

    /// Raises or lowers the total to `trauma`.
    pub fn set(&mut self, trauma: f32, ignore_pause: bool) {
        let (present, wanted) = (self.levels[0] + self.levels[1], trauma.clamp(0.0, 1.0));
        if wanted < present {
            self.levels = self.levels.map(|level| level / present * wanted);
        } else {
            self.add(wanted - present, 1.0, ignore_pause);
        }
    }

    pub fn clear(&mut self) {
        self.levels = [0.0; 2];
    }

    /// Starts the noise over, so that a seeded run repeats.
    pub fn rewind(&mut self) {
        self.time = 0.0;
    }

    /// The fraction of the trauma that survived the last step.
    pub fn kept(&self, ignore_pause: bool) -> f32 {
        self.kept[usize::from(ignore_pause)]
    }

    pub fn advance(&mut self, step: Step, tuning: &ShakeTuning) {
        let seconds = [if step.paused { 0.0 } else { step.real }, step.real];
        for ((level, kept), seconds) in self.levels.iter_mut().zip(&mut self.kept).zip(seconds) {
            let left = (*level - tuning.decay * seconds).max(0.0);
            *kept = if *level > 0.0 { left / *level } else { 0.0 };
            *level = left;
        }
        if self.shown(step.paused) > 0.0 {
            self.time += f64::from(step.real * tuning.frequency);
        }
    }

    /// The trauma that shakes the view. In a pause, only trauma that ignores the pause does.
    fn shown(&self, paused: bool) -> f32 {
        if paused { self.levels[1] } else { self.total() }
    }

    /// The shake's amplitude, as a factor on the maximum offset and roll.
    pub fn size(&self, tuning: &ShakeTuning, paused: bool) -> f32 {
        self.shown(paused).powi(2) * tuning.strength
    }

    /// The view's offset and roll: trauma² × the maximum × noise.
    pub fn shake(&self, tuning: &ShakeTuning, seed: u64, paused: bool) -> (Vec2, f32) {
        let size = self.size(tuning, paused);
        if size == 0.0 {
            return (Vec2::ZERO, 0.0);
        }
        let [x, y, roll] = [0, 1, 2].map(|axis| wobble(seed, axis, self.time) * size);
        (Vec2::new(x, y) * tuning.max_offset, roll * tuning.max_roll)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_moves_by_trauma_squared() {
        let offset = |amount| {
            let mut trauma = Trauma::default();
            trauma.add(amount, 1.0, false);
            trauma.shake(&ShakeTuning::default(), 1, false).0
        };
        assert_ne!(offset(1.0), Vec2::ZERO);
        assert_eq!(offset(0.5) * 4.0, offset(1.0));
        assert_eq!(offset(300.0), offset(1.0));
    }

    #[test]
    fn a_pause_holds_and_hides_it() {
        let (mut trauma, tuning) = (Trauma::default(), ShakeTuning::default());
        trauma.add(0.8, 1.0, false);
        trauma.advance(Step { paused: true, ..Step::even(1.0) }, &tuning);
        assert_eq!(trauma.total(), 0.8);
        assert_eq!(trauma.shake(&tuning, 1, true), (Vec2::ZERO, 0.0));
    }
}
