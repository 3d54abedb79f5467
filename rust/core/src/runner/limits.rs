//! `max_per_frame` and `cooldown`: which of a frame's starts go ahead.

use rustc_hash::FxHashMap;

use crate::effect::{Common, Rank};
use crate::ids::ViewId;

/// An effect resource, and the viewport for a camera or screen effect.
pub(super) type Gate = (i64, Option<ViewId>);

struct Bid {
    gate: Gate,
    rank: Rank,
    run: usize,
    max_per_frame: u32,
    cooldown: f32,
}

#[derive(Default)]
pub(super) struct Limits {
    bids: Vec<Bid>,
    /// The seconds left of each cooldown, and the rank that it takes to beat it.
    cooling: FxHashMap<Gate, (f32, Rank)>,
}

impl Limits {
    pub fn advance(&mut self, seconds: f32) {
        self.cooling.retain(|_, (left, _)| {
            *left -= seconds;
            *left > 1e-5
        });
    }

    pub fn bid(&mut self, gate: Gate, rank: Rank, run: usize, common: &Common) {
        self.bids.push(Bid { gate, rank, run, max_per_frame: common.max_per_frame, cooldown: common.cooldown });
    }

    /// Calls `refuse` with each run that loses. Among equals the first wins.
    pub fn decide(&mut self, mut refuse: impl FnMut(usize)) {
        self.bids.sort_unstable_by(|a, b| {
            let stronger = b.rank.0.total_cmp(&a.rank.0).then(b.rank.1.total_cmp(&a.rank.1));
            a.gate.cmp(&b.gate).then(stronger).then(a.run.cmp(&b.run))
        });
        for rivals in self.bids.chunk_by(|a, b| a.gate == b.gate) {
            let best = &rivals[0];
            let to_beat = self.cooling.get(&best.gate).map(|&(_, rank)| rank);
            let beats = |bid: &Bid| to_beat.is_none_or(|rank| bid.rank > rank);
            for (place, bid) in rivals.iter().enumerate() {
                let fits = bid.max_per_frame == 0 || place < bid.max_per_frame as usize;
                if !(fits && beats(bid)) {
                    refuse(bid.run);
                }
            }
            if best.cooldown > 0.0 && beats(best) {
                self.cooling.insert(best.gate, (best.cooldown, best.rank));
            }
        }
        self.bids.clear();
    }
}
