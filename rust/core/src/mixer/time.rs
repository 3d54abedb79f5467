//! Shares out stops and slow motion.
//!
//! Seconds are drawn from a store that refills steadily. Common stops must leave most of it, so a rare strong one
//! finds its seconds there. The amounts below are multiples of `max_share` seconds. A full store and ten seconds of
//! refill come to just under ten, which keeps the promise for any ten seconds.

use rustc_hash::FxHashMap;

use super::history::History;

const STORE: f32 = 3.2;
const REFILL: f32 = 2.0 / 3.0;
/// The most that a whole stop after a calm leaves the store overdrawn by.
const MAX_DEBT: f32 = 1.0;
/// What a stop must leave in the store: one of the strongest lately, a common one, and a weak one.
const LEFT_BY_STRONG: f32 = 0.9;
const LEFT_BY_COMMON: f32 = 2.0;
const LEFT_BY_WEAK: f32 = 2.4;

/// A stop that would get less than this part of its length, or than these seconds, is skipped. It would be a stutter.
const SHORTEST_PART: f32 = 0.6;
const SHORTEST_SECONDS: f32 = 0.15;

/// The seconds with no stop that make a calm.
const CALM: f32 = 1.0;
/// Plays that come less often than this many a second are no sustained play.
const SPARSE_RATE: f32 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimeKind {
    Stop,
    Slow,
}

#[derive(Clone, Copy)]
pub struct TimeAsk {
    pub kind: TimeKind,
    pub seconds: f32,
    /// A factor on its claim against others.
    pub weight: f32,
    pub is_after_calm: bool,
}

#[derive(Default)]
pub struct TimeShare {
    /// The seconds that the store lacks.
    spent: f32,
    /// By kind: the seconds that are paid for from now on, and what has been asked.
    paid: [f32; 2],
    asks: [History; 2],
    /// The seconds until there is a calm.
    restless_for: f32,
    /// Recent plays, less those that a sparse game would have had.
    plays: f32,
    is_calm: bool,
    frame: f32,
    /// By run of a custom effect: the seconds for which it may still slow time, and for which it still runs.
    scripts: FxHashMap<u64, (f32, f32)>,
}

impl TimeShare {
    pub(super) fn advance(&mut self, seconds: f32, moments: usize, share: f32) {
        self.frame = seconds;
        self.spent = (self.spent - seconds * share * REFILL).max(0.0);
        self.paid = self.paid.map(|left| (left - seconds).max(0.0));
        self.asks.iter_mut().for_each(|asks| asks.advance(moments));
        self.restless_for -= seconds;
        self.plays = (self.plays - seconds * SPARSE_RATE).max(0.0);
        self.is_calm = self.restless_for <= 0.0 && (self.spent == 0.0 || self.plays <= 2.0);
        if self.is_calm {
            self.spent = 0.0;
        }
        self.scripts.retain(|_, (allowed, left)| {
            (*allowed, *left) = (*allowed - seconds, *left - seconds);
            *left > -CALM
        });
    }

    pub(super) fn budget(&self, share: f32) -> f32 {
        (1.0 - self.spent / (STORE * share).max(1e-6)).max(0.0)
    }

    pub(super) fn is_new(&self) -> bool {
        self.plays == 0.0 && self.asks.iter().all(|asks| asks.busy() == 0)
    }

    /// Counts a new play, and returns whether it comes after a calm.
    pub(super) fn note_play(&mut self) -> bool {
        self.plays = (self.plays + 1.0).min(SPARSE_RATE + 1.0);
        self.is_calm
    }

    /// The seconds that `ask` gets.
    pub(super) fn grant(&mut self, ask: TimeAsk, share: f32) -> f32 {
        let (kind, claim) = (ask.kind as usize, ask.seconds * ask.weight);
        let mut granted = ask.seconds;
        if !(self.is_calm || ask.is_after_calm) {
            let spare = (STORE - self.must_leave(ask.kind, claim)) * share - self.spent;
            granted = granted.min(self.in_frames(self.paid[kind] + spare.max(0.0), f32::floor));
            if granted < (ask.seconds * SHORTEST_PART).min(SHORTEST_SECONDS) {
                granted = 0.0;
            }
        }
        let until = self.in_frames(granted, f32::ceil).max(self.paid[kind]);
        self.spent = (self.spent + until - self.paid[kind]).min((STORE + MAX_DEBT) * share);
        self.paid[kind] = until;
        self.asks[kind].note(claim);
        self.restless_for = self.restless_for.max(granted + CALM);
        granted
    }

    /// For a custom effect, which asks frame by frame: what it has left, once its first ask has been answered.
    pub(super) fn left_for_script(&self, run: u64) -> Option<f32> {
        self.scripts.get(&run).map(|&(allowed, _)| allowed)
    }

    pub(super) fn note_script(&mut self, run: u64, granted: f32, asked: f32) {
        self.scripts.insert(run, (if granted < asked { granted } else { f32::INFINITY }, asked));
    }

    fn must_leave(&self, kind: TimeKind, claim: f32) -> f32 {
        let asks = &self.asks[kind as usize];
        let part = match asks.rivals(claim) {
            _ if asks.has_larger(claim) => LEFT_BY_WEAK,
            0 if kind == TimeKind::Stop => 0.0,
            0..=3 => LEFT_BY_STRONG,
            _ => LEFT_BY_COMMON,
        };
        // A short fight needs no reserve.
        let busy = self.asks[0].busy().max(self.asks[1].busy());
        part * (busy as f32 / 5.0).min(1.0)
    }

    /// A stop lasts a whole number of frames.
    fn in_frames(&self, seconds: f32, round: fn(f32) -> f32) -> f32 {
        let frame = self.frame.max(1e-3);
        round(((seconds / frame) * 1e3).round() / 1e3) * frame
    }
}
