//! Limits the time that hit-stops and slow motion take.
//!
//! Each one spends seconds from a budget, the store, which refills steadily. Frequent stops must leave most of the
//! store, so that a rare strong stop still finds its seconds. The store's amounts below are multiples of `max_share`
//! seconds. A full store plus ten seconds of refill is just under ten, so any ten seconds stay within `max_share`.

use rustc_hash::FxHashMap;

use super::history::History;

/// The size of a full store.
const STORE: f32 = 3.2;
/// What the store regains each second.
const REFILL: f32 = 2.0 / 3.0;
/// How far the store may be overdrawn. A stop after a calm period is granted in full, even beyond the store.
const MAX_DEBT: f32 = 1.0;
/// The reserve that a stop must leave in the store: if it is among the strongest recent stops, if many were as strong,
/// and if some were clearly stronger.
const LEFT_BY_STRONG: f32 = 0.9;
const LEFT_BY_COMMON: f32 = 2.0;
const LEFT_BY_WEAK: f32 = 2.4;

/// A shortened stop is skipped if it would get both less than this fraction of its length and less than
/// `SHORTEST_SECONDS`. It would look like a stutter.
const SHORTEST_FRACTION: f32 = 0.6;
const SHORTEST_SECONDS: f32 = 0.15;

/// A calm period can begin after this many seconds without a stop.
const CALM: f32 = 1.0;
/// Fewer plays a second than this don't count as sustained hits.
const SPARSE_RATE: f32 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimeKind {
    Stop,
    Slow,
}

/// A request for seconds of hit-stop or slow motion.
#[derive(Clone, Copy)]
pub struct TimeAsk {
    pub kind: TimeKind,
    pub seconds: f32,
    /// The priority factor against other requests.
    pub weight: f32,
    pub is_after_calm: bool,
}

/// The budget for hit-stop and slow motion, with the history of recent requests.
#[derive(Default)]
pub struct TimeShare {
    /// The seconds that have been taken from the store and not yet refilled.
    spent: f32,
    /// By [`TimeKind`]: the coming seconds that are already paid for. Overlapping stops don't pay twice.
    paid: [f32; 2],
    /// By [`TimeKind`]: the sizes of recent requests.
    asks: [History; 2],
    /// The seconds until a calm period can begin.
    restless_for: f32,
    /// The count of recent plays. It drains at `SPARSE_RATE`, so it builds up only during sustained hits.
    plays: f32,
    is_calm: bool,
    /// The length of the latest frame, in seconds.
    frame: f32,
    /// By run of a custom effect: the seconds for which it may still slow time, and the seconds until it ends.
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

    /// The fraction of the store that is left. `share` is the project's `max_share`.
    pub(super) fn budget(&self, share: f32) -> f32 {
        (1.0 - self.spent / (STORE * share).max(1e-6)).max(0.0)
    }

    /// Whether there is no recent play or request on record.
    pub(super) fn is_new(&self) -> bool {
        self.plays == 0.0 && self.asks.iter().all(|asks| asks.busy() == 0)
    }

    /// Counts a new play, and returns whether it starts in a calm period.
    pub(super) fn note_play(&mut self) -> bool {
        self.plays = (self.plays + 1.0).min(SPARSE_RATE + 1.0);
        self.is_calm
    }

    /// Returns the seconds that `ask` gets, and takes them from the store.
    pub(super) fn grant(&mut self, ask: TimeAsk, share: f32) -> f32 {
        let (kind, claim) = (ask.kind as usize, ask.seconds * ask.weight);
        let mut granted = ask.seconds;
        if !(self.is_calm || ask.is_after_calm) {
            let spare = (STORE - self.must_leave(ask.kind, claim)) * share - self.spent;
            granted = granted.min(self.in_frames(self.paid[kind] + spare.max(0.0), f32::floor));
            if granted < (ask.seconds * SHORTEST_FRACTION).min(SHORTEST_SECONDS) {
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

    /// The seconds for which a custom effect may still slow time. `None` before its first request.
    pub(super) fn left_for_script(&self, run: u64) -> Option<f32> {
        self.scripts.get(&run).map(|&(allowed, _)| allowed)
    }

    pub(super) fn note_script(&mut self, run: u64, granted: f32, asked: f32) {
        self.scripts.insert(run, (if granted < asked { granted } else { f32::INFINITY }, asked));
    }

    /// The reserve that a request of size `claim` must leave in the store. The more it stands out from recent requests,
    /// the smaller the reserve.
    fn must_leave(&self, kind: TimeKind, claim: f32) -> f32 {
        let asks = &self.asks[kind as usize];
        let fraction = match asks.rivals(claim) {
            _ if asks.has_larger(claim) => LEFT_BY_WEAK,
            0 if kind == TimeKind::Stop => 0.0,
            0..=3 => LEFT_BY_STRONG,
            _ => LEFT_BY_COMMON,
        };
        // A short fight needs no reserve.
        let busy = self.asks[0].busy().max(self.asks[1].busy());
        fraction * (busy as f32 / 5.0).min(1.0)
    }

    /// Rounds `seconds` to a whole number of frames, because a stop can only last whole frames.
    fn in_frames(&self, seconds: f32, round: fn(f32) -> f32) -> f32 {
        let frame = self.frame.max(1e-3);
        round(((seconds / frame) * 1e3).round() / 1e3) * frame
    }
}
