//! Counts the quick repeats of each sound.

use rustc_hash::FxHashMap;

/// How a sound's pitch climbs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Combo {
    /// The semitones for each repeat.
    pub step: f32,
    pub max_steps: u32,
    /// The longest gap, in seconds, after which a play is a repeat.
    pub time: f32,
}

impl Combo {
    /// The factor on the pitch after this many repeats.
    pub(crate) fn pitch(&self, repeats: f32) -> f32 {
        libm::exp2f((repeats * self.step / 12.0).clamp(-4.0, 4.0))
    }
}

/// By effect: the repeats so far, and the seconds until they are forgotten.
#[derive(Default)]
pub struct Combos(FxHashMap<i64, (u32, f32)>);

impl Combos {
    pub(crate) fn advance(&mut self, seconds: f32) {
        self.0.retain(|_, (_, left)| {
            *left -= seconds;
            *left > 0.0
        });
    }

    /// Counts a play of `effect`, and returns how many repeats have come before it.
    pub(crate) fn climb(&mut self, effect: i64, combo: Combo) -> u32 {
        if combo.step == 0.0 {
            return 0;
        }
        let repeats = self.0.get(&effect).map_or(0, |(repeats, _)| (repeats + 1).min(combo.max_steps));
        self.0.insert(effect, (repeats, combo.time));
        repeats
    }
}
