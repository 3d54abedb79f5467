//! `max_per_frame` and `cooldown`: which of a frame's starts go ahead.

use rustc_hash::FxHashMap;

use super::journal::Cause;
use super::run::LimitKey;
use crate::effect::{Common, Rank};
use crate::ids::PlayId;

/// An effect that asks to start on this frame.
pub(super) struct Start {
    key: LimitKey,
    rank: Rank,
    pub play: PlayId,
    /// The run's index among the play's runs.
    pub run: usize,
    max_per_frame: u32,
    cooldown: f32,
}

impl Start {
    pub fn new(key: LimitKey, rank: Rank, play: PlayId, run: usize, common: &Common) -> Self {
        Self { key, rank, play, run, max_per_frame: common.max_per_frame, cooldown: common.cooldown }
    }
}

#[derive(Default)]
pub(super) struct Limits {
    starts: Vec<Start>,
    /// For each running cooldown: the seconds left, and the rank that a start must exceed to go ahead anyway.
    cooling: FxHashMap<LimitKey, (f32, Rank)>,
    /// How many starts have gone ahead on this frame. Child plays ask later in the frame, and share this count.
    admitted: FxHashMap<LimitKey, u32>,
}

impl Limits {
    pub fn advance(&mut self, seconds: f32) {
        self.starts.clear();
        self.admitted.clear();
        self.cooling.retain(|_, (left, _)| {
            *left -= seconds;
            *left > 1e-5
        });
    }

    pub fn ask(&mut self, start: Start) {
        self.starts.push(start);
    }

    /// Calls `refuse` with each start that loses. Among equals the first wins.
    pub fn decide(&mut self, mut refuse: impl FnMut(&Start, Cause)) {
        self.starts.sort_unstable_by(|a, b| {
            let stronger = b.rank.0.total_cmp(&a.rank.0).then(b.rank.1.total_cmp(&a.rank.1));
            a.key.cmp(&b.key).then(stronger).then((a.play, a.run).cmp(&(b.play, b.run)))
        });
        for rivals in self.starts.chunk_by(|a, b| a.key == b.key) {
            let best = &rivals[0];
            let to_beat = self.cooling.get(&best.key).map(|&(_, rank)| rank);
            let beats = |start: &Start| to_beat.is_none_or(|rank| start.rank > rank);
            let admitted = self.admitted.entry(best.key).or_default();
            for start in rivals {
                if (start.max_per_frame == 0 || *admitted < start.max_per_frame) && beats(start) {
                    *admitted += 1;
                } else {
                    refuse(start, if beats(start) { Cause::MaxPerFrame } else { Cause::Cooldown });
                }
            }
            if best.cooldown > 0.0 && beats(best) {
                self.cooling.insert(best.key, (best.cooldown, best.rank));
            }
        }
        self.starts.clear();
    }
}
